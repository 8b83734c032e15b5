"""The declaration of rule options, from which forms, serializers, records and rules pages are derived."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from functools import cache
from typing import Any, TypeVar, cast

from engine.translation import gettext as _

Value = bool | int | str
_V = TypeVar("_V", bool, int, str)


@dataclass(frozen=True)
class Option:
    """A rule option: its label, its allowed values, and its wording on the rules page."""

    label: str
    # The heading it stands under on a rules page.
    topic: str
    # The rule in force: a sentence for each value, or one with a {value} in it for a number.
    says: Mapping[Value, str] | str
    choices: Mapping[str, str] | None = None
    bounds: tuple[int, int] | None = None
    # Another option that must be on for this one to matter.
    needs: str = ""
    # Another option that, when on, leaves this one with nothing to change.
    unless: str = ""
    # Set where the default depends on the table: what leaving it out means.
    automatic: str = ""
    name: str = ""
    default: Value = False

    def accepts(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        if self.bounds:
            return self.bounds[0] <= cast(int, value) <= self.bounds[1]
        return self.choices is None or value in self.choices

    @property
    def allowed(self) -> str:
        """The allowed values in words, for an error message."""
        if self.bounds:
            return _("a whole number from {least} to {most}").format(least=self.bounds[0], most=self.bounds[1])
        return _("one of {choices}").format(choices=", ".join(self.choices)) if self.choices else _("true or false")

    def statement(self, value: Value) -> str:
        """Return the translated sentence that states the rule for this value, or "" if it has none."""
        if isinstance(self.says, str):
            return _(self.says).format(value=value)
        return _(self.says.get(value, ""))

    def in_force(self, rules: object) -> str:
        """Return the sentence that states this option under these rules, which may be empty."""
        if self.needs and not getattr(rules, self.needs):
            return ""
        return self.statement(
            self.default if self.unless and getattr(rules, self.unless) else getattr(rules, self.name)
        )


def option(default: _V, declared: Option) -> _V:
    """Declare a field of a rules dataclass as an option with this default."""
    return field(default=default, metadata={"option": declared})


def options_of(rules_class: type[Any]) -> Mapping[str, Option]:
    """Return the options that a rules class declares, by name."""
    return _declared(fields(rules_class))


@cache
def _declared(declared: tuple["Field[Any]", ...]) -> Mapping[str, Option]:
    return {each.name: replace(each.metadata["option"], name=each.name, default=each.default) for each in declared}
