"""The name that stands for an erased person: stored in English, and read in the reader's language.

It is translated as it is loaded, because from there names are joined into pairs, sentences, pictures and chat text.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Final

from django.db import models

from engine.translation import gettext as _

_PREFIX: Final = "Former member "
_as_stored: Final = ContextVar("as_stored", default=False)


class _Translated(str):
    """A translated name that remembers its stored form, so that saving its row never stores the translation."""

    stored: str


def former_name(player_id: int) -> str:
    """Return the name to store for an erased player."""
    return f"{_PREFIX}{player_id}"


def is_former(name: str) -> bool:
    """Return whether a stored name is one that `former_name` gives."""
    return name.startswith(_PREFIX) and name.removeprefix(_PREFIX).isdecimal()


def stored_form(name: Any) -> Any:
    """Return a name that was loaded from a `NameField` as it is stored."""
    return name.stored if isinstance(name, _Translated) else name


@contextmanager
def stored_names() -> Iterator[None]:
    """Load names as they are stored, whatever the language. Files and replies for programs need that."""
    token = _as_stored.set(True)
    try:
        yield
    finally:
        _as_stored.reset(token)


class NameField(models.CharField):
    """A person's name, which is translated on loading if it is a former member's."""

    def from_db_value(self, value: str | None, *args: object) -> str | None:
        if not (value and is_former(value)) or _as_stored.get():
            return value
        # Translators: in place of the name of someone who was erased.
        name = _Translated(_("Former member {number}").format(number=value.removeprefix(_PREFIX)))
        name.stored = value
        return name

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(stored_form(value))

    def deconstruct(self) -> Any:
        # Migrations must see names as they are stored.
        name, __, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs
