"""The forms for choosing a game and its options."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from engine.options import Option, Value, options_of
from engine.presets import PRESETS
from engine.rules import GAMES
from engine.translation import gettext as _
from games.length import Length, length_of
from games.variants import DEFAULT_GAME, variant_named
from tournaments.common.errors import Refused
from tournaments.tables.rules.checks import checked_rules


class RulesForm(forms.Form):
    """The form for one game's options, with a field for each that the engine declares."""

    def __init__(self, data: Any, game: str, options: Mapping[str, Value]) -> None:
        super().__init__(data, prefix=game, initial=dict(options))
        self.options, self.fixed_seats = options_of(GAMES[game]), variant_named(game).fixed_seats()
        self.fields.update((name, _option_field(option)) for name, option in self.options.items())

    def chosen(self) -> dict[str, Value]:
        """Return the submitted options that differ from the classic game."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "") and (self.options[name].automatic or value != self.options[name].default)
        }


def _option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": _(option.label), "required": False}
    if option.automatic:
        common["help_text"] = _("Left empty: {default}.").format(default=_(option.automatic))
    else:
        common["initial"] = option.default
    if option.bounds:
        least, most = option.bounds
        advice = _("Enter a whole number from {least} to {most}.").format(least=least, most=most)
        common["error_messages"] = dict.fromkeys(("invalid", "min_value", "max_value"), advice)
        return forms.IntegerField(min_value=least, max_value=most, **common)
    if option.choices:
        return forms.ChoiceField(choices=[(value, _(title)) for value, title in option.choices.items()], **common)
    return forms.BooleanField(help_text=option.statement(True), **common)


class GameForm(forms.Form):
    """The form for choosing a game, its table size and its rules. The page shows only the chosen game's options."""

    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=[(game, gettext_lazy(rules.title)) for game, rules in GAMES.items()],
        initial=DEFAULT_GAME,
        widget=forms.RadioSelect,
    )
    table_size = forms.TypedChoiceField(
        label=gettext_lazy("Players at a table"),
        choices=[(size, size) for size in sorted({size for rules in GAMES.values() for size in rules.seats})],
        coerce=int,
        initial=4,
        required=False,
    )

    def __init__(self, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        game, options = self.initial.get("game"), self.initial.get("options", {})
        self.rules = {each: RulesForm(data, each, options if each == game else {}) for each in GAMES}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "game" not in data:
            return data
        data["table_size"] = variant_named(data["game"]).fixed_seats() or data.get("table_size") or 4
        rules = self.rules[data["game"]]
        if rules.is_valid():
            try:
                checked_rules(data["game"], rules.chosen(), data["table_size"])
            except Refused as error:
                if error.code != "hand_too_big":
                    raise forms.ValidationError(str(error)) from None
                rules.add_error("max_hand", str(error))
        if rules.errors:
            raise forms.ValidationError([f"{field.label}: {field.errors[0]}" for field in rules if field.errors])
        return {**data, "options": rules.chosen()}

    def length(self) -> Length:
        """Estimate the length of one game with the chosen rules. The form must be valid."""
        game, options, seats = (self.cleaned_data[name] for name in ("game", "options", "table_size"))
        return length_of(checked_rules(game, options, seats), seats)

    def preset(self) -> str:
        """Return the title of the preset that the chosen rules match, or "". The form must be valid."""
        options = {name: value for name, value in self.cleaned_data["options"].items() if name != "partners"}
        chosen = self.cleaned_data["game"], options
        return next((_(each.title) for each in PRESETS.values() if (each.game, each.options) == chosen), "")
