from collections.abc import Mapping
from typing import Any

from django import forms

from engine.options import Option, Value, options_of
from engine.rules import GAMES, PlanowanieRules
from games.length import Length, length_of
from games.records.files import MAX_FILE_BYTES
from tournaments import limits
from tournaments.errors import Refused
from tournaments.services.setups import checked_rules


def name_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, widget=widget, **options)


class RulesForm(forms.Form):
    """One game's options, as the engine declares them."""

    def __init__(self, data: Any, game: str, options: Mapping[str, Value]) -> None:
        super().__init__(data, prefix=game, initial=dict(options))
        self.options = options_of(GAMES[game])
        self.fields.update((name, _option_field(option)) for name, option in self.options.items())

    def chosen(self) -> dict[str, Value]:
        """The options that differ from the classic game."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "") and (self.options[name].automatic or value != self.options[name].default)
        }


def _option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "required": False}
    if option.automatic:
        common["help_text"] = f"Left empty: {option.automatic}."
    else:
        common["initial"] = option.default
    if option.bounds:
        return forms.IntegerField(min_value=option.bounds[0], max_value=option.bounds[1], **common)
    if option.choices:
        return forms.ChoiceField(choices=option.choices.items(), **common)
    return forms.BooleanField(help_text=option.statement(True), **common)


class GameForm(forms.Form):
    """A game with its rules. The page shows only the chosen game's."""

    game = forms.ChoiceField(
        choices=[(game, rules.title) for game, rules in GAMES.items()], initial="trix", widget=forms.RadioSelect
    )
    table_size = forms.TypedChoiceField(
        label="Players at a table",
        choices=[(size, size) for size in PlanowanieRules.seats],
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
        if "game" in data:
            rules = self.rules[data["game"]]
            if not rules.is_valid():
                raise forms.ValidationError("Check the rules below.")
            data["options"] = rules.chosen()
            if data["game"] == "trix" or not data.get("table_size"):
                data["table_size"] = 4
        return data

    def length(self) -> Length | str:
        """Of one game as the form stands, or why there can be no such game."""
        if not self.is_valid() and "options" not in self.cleaned_data:
            return " ".join(
                f"{field.label}: {field.errors[0]}" for field in self.rules.get(self["game"].data, ()) if field.errors
            )
        game, options, seats = (self.cleaned_data[name] for name in ("game", "options", "table_size"))
        try:
            return length_of(checked_rules(game, options, seats), seats)
        except Refused as error:
            return str(error)


class FriendlyForm(GameForm):
    name = name_field("Your name")


class TournamentForm(GameForm):
    name = name_field("Name")
    round_count = forms.IntegerField(label="Rounds", min_value=1, max_value=limits.ROUNDS, initial=3)
    listed = forms.BooleanField(
        label="List it publicly", required=False, help_text="Otherwise outsiders see it only if you give them its link."
    )


class CopyForm(TournamentForm):
    same_entrants = forms.BooleanField(label="Enter the same players", required=False)


class RecordsForm(forms.Form):
    file = forms.FileField(
        label="A .json or .jsonl file",
        help_text=f"Up to {MAX_FILE_BYTES >> 20} MB.",
        widget=forms.FileInput({"data-most-bytes": MAX_FILE_BYTES}),
    )


class EntrantsForm(forms.Form):
    names = forms.CharField(widget=forms.Textarea({"rows": 8, "dir": "auto"}), strip=False)


class MemberForm(forms.Form):
    name = name_field("Name")


class ClubForm(forms.Form):
    name = name_field("Name")
    published = forms.BooleanField(
        label="Publish the club’s pages",
        required=False,
        help_text="Anyone can then see its ratings and listed tournaments. Otherwise only members can.",
    )


class JoinForm(forms.Form):
    club_name = name_field("Club name")


class WelcomeForm(JoinForm):
    username = forms.CharField(
        label="Your sign-in name",
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        strip=False, help_text="At least 8 characters.", widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
