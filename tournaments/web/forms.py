import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as lazily

from engine.options import Option, Value, options_of
from engine.presets import PRESETS
from engine.rules import GAMES, PlanowanieRules
from engine.words import say, say_as
from games.length import Length, length_of
from games.records.files import MAX_FILE_BYTES, TOO_LARGE
from tournaments import limits
from tournaments.errors import Refused
from tournaments.reading import grids
from tournaments.services.clubs import time_zones
from tournaments.services.practice import LEVELS
from tournaments.services.setups import checked_rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def name_field(label: "StrOrPromise", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, widget=widget, **options)


def title_field() -> forms.CharField:
    """Some languages have another word for a thing's name than for a person's."""
    return name_field(lazy(lambda: say_as("of a club, season or tournament", "Name"), str)())


def names_field(label: "StrOrPromise", rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": rows, "dir": "auto"}), strip=False, **options)


def username_field(label: "StrOrPromise") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, widget=widget)


def password_field(label: "StrOrPromise", kind: str = "current", **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{kind}-password"})
    return forms.CharField(label=label, strip=False, max_length=limits.PASSWORD_LENGTH, widget=widget, **options)


def new_password_field(label: "StrOrPromise") -> forms.CharField:
    return password_field(label, "new", help_text=lazily("At least 8 characters."))


class PlacePointsField(forms.RegexField):
    """Typed as text, and cleaned to a list of numbers."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            r"^[-−–]?\d{1,4}([\s,;،/−–-]+\d{1,4})*[\s,.]*$",
            label=lazily("Points for each place"),
            max_length=600,
            strip=True,
            help_text=lazily("From first down, like 4, 2, 1, 0."),
            error_messages={"invalid": lazily("Enter whole numbers with commas between them, like 4, 2, 1, 0.")},
            **options,
        )

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        """A dash is a minus sign, unless dashes are all that part the numbers, as in 4-2-1 or 4 - 2 - 1."""
        text = re.sub("[−–]", "-", super().clean(value))
        if re.fullmatch(r"\d+((-| - )\d+)+[\s,.]*", text):
            text = text.replace("-", " ")
        return [int(sign[:1] + digits) for sign, digits in re.findall(r"(-\s*)?(\d+)", text)]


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
    common: dict[str, Any] = {"label": say(option.label), "required": False}
    if option.automatic:
        common["help_text"] = say("Left empty: {default}.", default=say(option.automatic))
    else:
        common["initial"] = option.default
    if option.bounds:
        least, most = option.bounds
        advice = say("Enter a whole number from {least} to {most}.", least=least, most=most)
        common["error_messages"] = dict.fromkeys(("invalid", "min_value", "max_value"), advice)
        return forms.IntegerField(min_value=least, max_value=most, **common)
    if option.choices:
        return forms.ChoiceField(choices=[(value, say(title)) for value, title in option.choices.items()], **common)
    return forms.BooleanField(help_text=option.statement(True), **common)


class GameForm(forms.Form):
    """A game with its rules. The page shows only the chosen game's."""

    game = forms.ChoiceField(
        label=lazily("Game"),
        choices=[(game, lazily(rules.title)) for game, rules in GAMES.items()],
        initial="trix",
        widget=forms.RadioSelect,
    )
    table_size = forms.TypedChoiceField(
        label=lazily("Players at a table"),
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
        if "game" not in data:
            return data
        if data["game"] == "trix" or not data.get("table_size"):
            data["table_size"] = 4
        rules = self.rules[data["game"]]
        if rules.is_valid():
            try:
                checked_rules(data["game"], rules.chosen(), data["table_size"])
            except Refused as error:
                # Each option is in range by now, so only the hand size can fail to fit the table.
                rules.add_error("max_hand", str(error))
        if rules.errors:
            raise forms.ValidationError([f"{field.label}: {field.errors[0]}" for field in rules if field.errors])
        return {**data, "options": rules.chosen()}

    def length(self) -> Length:
        """Of one game, for a valid form."""
        game, options, seats = (self.cleaned_data[name] for name in ("game", "options", "table_size"))
        return length_of(checked_rules(game, options, seats), seats)

    def preset(self) -> str:
        """The title of the preset that a valid form matches, if any."""
        options = {name: value for name, value in self.cleaned_data["options"].items() if name != "partners"}
        chosen = self.cleaned_data["game"], options
        return next((say(each.title) for each in PRESETS.values() if (each.game, each.options) == chosen), "")


class PracticeForm(GameForm):
    level = forms.TypedChoiceField(label=lazily("The bots"), choices=LEVELS.items(), required=False, empty_value="easy")


class FriendlyForm(GameForm):
    name = name_field(lazily("Your name"))


class SittingForm(forms.Form):
    number = forms.IntegerField()
    name = name_field(lazily("Your name"), required=False)


class _NamedForm(GameForm):
    name = title_field()
    real_cards = forms.BooleanField(
        label=lazily("Played with real cards"),
        required=False,
        help_text=lazily(
            "Each table keeps score on a phone. Otherwise the cards are dealt online. Any table can be switched."
        ),
    )
    listed = forms.BooleanField(
        label=lazily("List it publicly"),
        required=False,
        help_text=lazily("Otherwise outsiders see it only if you give them its link."),
    )


class TournamentForm(_NamedForm):
    round_count = forms.IntegerField(
        label=lazily("Rounds"),
        min_value=1,
        max_value=limits.ROUNDS,
        initial=3,
        help_text=lazily("Once the names are in, you can change this, or choose Swiss, groups or a knockout."),
    )


class CopyForm(TournamentForm):
    same_entrants = forms.BooleanField(label=lazily("Enter the same players"), required=False)


def _number(label: "StrOrPromise", least: int, most: int, help_text: "StrOrPromise" = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, help_text=help_text)


class SettingsForm(_NamedForm):
    round_minutes = forms.IntegerField(
        label=lazily("Minutes a round"),
        min_value=1,
        max_value=limits.ROUND_MINUTES,
        required=False,
        help_text=lazily("Left empty: no clock."),
    )
    cap = forms.IntegerField(
        label=lazily("Most entrants"),
        min_value=1,
        max_value=limits.ENTRANTS,
        required=False,
        help_text=lazily("Anyone who registers beyond this joins a waiting list."),
    )
    check_in = forms.BooleanField(
        label=lazily("Players check in"),
        required=False,
        help_text=lazily("Only those who have, or whom you tick off, are drawn."),
    )
    fill_with_bots = forms.BooleanField(
        label=lazily("Fill up tables with bots"),
        required=False,
        help_text=lazily("Then nobody sits out. Games with bots are not rated."),
    )
    starts_at = forms.DateTimeField(
        label=lazily("Round 1 starts by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=lazily("In the club’s time zone. Left empty: you start it."),
    )
    grace_minutes = _number(lazily("Minutes to wait for those not checked in"), 0, limits.ROUND_MINUTES)
    break_seconds = _number(
        lazily("Seconds between rounds"),
        0,
        limits.MOVE_SECONDS,
        lazily("Later rounds then start, and the standings are published, by themselves. Left empty: you do that."),
    )
    move_seconds = _number(
        lazily("Seconds a move"),
        1,
        limits.MOVE_SECONDS,
        lazily("Left empty: no clock, and a table waits for a player who has gone."),
    )
    bank_seconds = _number(lazily("Seconds in each player’s bank, for a game"), 0, limits.MOVE_SECONDS)

    def clean(self) -> dict[str, Any]:
        """Where a number cannot be left out, an empty box means none."""
        data = super().clean()
        return {**data, **{name: data.get(name) or 0 for name in ("grace_minutes", "bank_seconds")}}


def _file_field(label: "StrOrPromise", most_bytes: int, too_large: "StrOrPromise", **options: Any) -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=format_lazy(lazily("Up to {size} MB."), size=most_bytes >> 20),
        widget=forms.FileInput({"data-most-bytes": most_bytes, "data-too-large": too_large}),
        **options,
    )


class RecordsForm(forms.Form):
    file = _file_field(lazily("A .json or .jsonl file"), MAX_FILE_BYTES, lazily(TOO_LARGE))


def sheet_field(**options: Any) -> forms.FileField:
    return _file_field(
        lazily("A CSV, Excel or OpenDocument file"),
        limits.SHEET_BYTES,
        lazy(grids.too_large, str)(),
        allow_empty_file=True,
        **options,
    )


class ClubForm(forms.Form):
    name = title_field()
    time_zone = forms.ChoiceField(
        label=lazily("Time zone"), choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()]
    )
    published = forms.BooleanField(
        label=lazily("Publish the club’s pages"),
        required=False,
        help_text=lazily("Anyone can then see its ratings and listed tournaments. Otherwise only members can."),
    )


class JoinForm(forms.Form):
    club_name = name_field(lazily("Club name"))
    # The page fills in the browser's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)


class ResetLinkForm(forms.Form):
    username = username_field(lazily("Sign-in name"))


class WelcomeForm(JoinForm):
    username = username_field(lazily("Your sign-in name"))
    password = new_password_field(lazily("Password"))
