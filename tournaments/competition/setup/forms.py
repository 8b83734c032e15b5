"""The forms for creating, copying and changing a tournament."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.common import limits
from tournaments.common.bounds import BOUNDS
from tournaments.common.web.forms import date_field, title_field
from tournaments.tables.rules.forms import GameForm

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _lines(label: "StrOrPromise", rows: int, most: int) -> forms.CharField:
    # The service counts the characters, since a browser sends each line break as two.
    widget = forms.Textarea({"rows": rows, "dir": "auto", "maxlength": most})
    return forms.CharField(label=label, required=False, widget=widget)


class _NamedForm(GameForm):
    name = title_field()
    starts_on = date_field(gettext_lazy("First day"), required=False)
    ends_on = date_field(gettext_lazy("Last day"), required=False)
    venue = forms.CharField(
        label=gettext_lazy("Venue"),
        required=False,
        max_length=limits.VENUE_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )
    description = _lines(gettext_lazy("Description"), 4, limits.DESCRIPTION_LENGTH)
    prizes = _lines(gettext_lazy("Prizes"), 2, limits.PRIZES_LENGTH)
    real_cards = forms.BooleanField(
        label=gettext_lazy("Played with real cards"),
        required=False,
        help_text=gettext_lazy(
            "Each table keeps score on a phone. Otherwise the cards are dealt online. Any table can be switched."
        ),
    )
    listed = forms.BooleanField(
        label=gettext_lazy("List it publicly"),
        required=False,
        help_text=gettext_lazy("Otherwise outsiders see it only if you give them its link."),
    )


class TournamentForm(_NamedForm):
    round_count = forms.IntegerField(
        label=gettext_lazy("Rounds"),
        min_value=1,
        max_value=limits.ROUNDS,
        initial=3,
        help_text=gettext_lazy("Once the names are in, you can change this, or choose Swiss, groups or a knockout."),
    )


class CopyForm(TournamentForm):
    same_entrants = forms.BooleanField(label=gettext_lazy("Enter the same players"), required=False)


def _number(name: str, label: "StrOrPromise", help_text: "StrOrPromise" = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, help_text=help_text, **BOUNDS[name])


class SettingsForm(_NamedForm):
    round_minutes = _number("round_minutes", gettext_lazy("Minutes a round"), gettext_lazy("Left empty: no clock."))
    cap = _number(
        "cap", gettext_lazy("Most entrants"), gettext_lazy("Anyone who registers beyond this joins a waiting list.")
    )
    check_in = forms.BooleanField(
        label=gettext_lazy("Players check in"),
        required=False,
        help_text=gettext_lazy("Only those who have, or whom you tick off, are drawn."),
    )
    fill_with_bots = forms.BooleanField(
        label=gettext_lazy("Fill up tables with bots"),
        required=False,
        help_text=gettext_lazy("Then nobody sits out. Games with bots are not rated."),
    )
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Round 1 starts by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=gettext_lazy("In the club’s time zone. Left empty: you start it."),
    )
    grace_minutes = _number("grace_minutes", gettext_lazy("Minutes to wait for those not checked in"))
    break_seconds = _number(
        "break_seconds",
        gettext_lazy("Seconds between rounds"),
        gettext_lazy(
            "Later rounds then start, and the standings are published, by themselves. Left empty: you do that."
        ),
    )
    move_seconds = _number(
        "move_seconds",
        gettext_lazy("Seconds a move"),
        gettext_lazy("Left empty: no clock, and a table waits for a player who has gone."),
    )
    bank_seconds = _number("bank_seconds", gettext_lazy("Seconds in each player’s bank, for a game"))

    def clean(self) -> dict[str, Any]:
        """Treat an empty grace period or time bank as 0, since those settings cannot be null."""
        data = super().clean()
        return {
            **data,
            **{name: data.get(name) or 0 for name in self.fields.keys() & {"grace_minutes", "bank_seconds"}},
        }
