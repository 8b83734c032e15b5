"""The form for keeping score: who is playing, and by which rules."""

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy

from engine.rules import GAMES
from engine.translation import gettext as _
from tournaments.common import limits
from tournaments.models import Club
from tournaments.tables.kitchen.selectors import identify
from tournaments.tables.rules.forms import GameForm

MOST_SEATS: Final = max(size for rules in GAMES.values() for size in rules.seats)


def names_in(data: Any) -> list[str]:
    """Return what has been typed for each seat, without the seats that were left empty."""
    return [name for each in data.getlist("player")[:MOST_SEATS] if (name := each.strip()[: limits.NAME_LENGTH + 1])]


class KeepScoreForm(GameForm):
    """A box for each player's name, which also gives the table's size. It cleans to `keep_score`'s arguments."""

    # It holds the errors of the boxes, which are all called `player`.
    players = forms.CharField(required=False)
    rated = forms.BooleanField(
        label=gettext_lazy("Count it for ratings"),
        required=False,
        initial=True,
        help_text=gettext_lazy("It counts once another side or an organizer has confirmed the result."),
    )

    def __init__(self, data: Any, club: Club | None, initial: dict[str, Any]) -> None:
        self.club, self.names = club, initial["names"] if data is None else names_in(data)
        if data is not None:
            data = data.copy()
            data["table_size"] = max(len(self.names), 2)
        super().__init__(data, initial=initial)
        if not (club and club.rated_games):
            del self.fields["rated"]

    @property
    def boxes(self) -> list[str]:
        """What each seat's box holds."""
        return [*self.names, *[""] * MOST_SEATS][:MOST_SEATS]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "options" not in data:
            return data
        if len(self.names) != data.pop("table_size"):
            self.add_error("players", _("Name one player for each seat."))
        players = identify(self.club, self.names)
        # The page has said, beside the box, that a guest makes it unrated.
        rated = data.get("rated", False) and all(isinstance(each, int) for each in players)
        return {**data, "players": players, "rated": rated}
