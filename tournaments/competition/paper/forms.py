"""The form in which a paper sheet's totals are typed."""

import re
from collections.abc import Sequence
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy

from engine.rules import Rules, by_side, resolve
from engine.translation import gettext as _
from engine.translation import ngettext
from games.totals import known_sums, side_penalties
from tournaments.common.bounds import SCORE
from tournaments.common.dates import today_in
from tournaments.common.web.forms import date_field
from tournaments.models import Club, Seat, Table
from tournaments.tables.kitchen.forms import KeepScoreForm

_DIRECTION_MARKS = "[\\s\u200e\u200f\u061c\u2066-\u2069]"


class TotalField(forms.IntegerField):
    """A score as phones type it: in any script's digits, with any dash for a minus, on either side of them."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> int | None:
        text = re.sub("[−–—‐]", "-", re.sub(_DIRECTION_MARKS, "", value or ""))
        return super().to_python(re.sub(r"^(\d+)-$", r"-\1", text))


class PastGameForm(KeepScoreForm):
    """Who played a past game, when and by which rules. Its totals are asked for next."""

    date = date_field(gettext_lazy("Played on"))

    def __init__(self, data: Any, club: Club, initial: dict[str, Any]) -> None:
        super().__init__(data, club, {**initial, "date": today_in(club.time_zone)})
        self.fields["date"].widget.attrs["max"] = self.initial["date"].isoformat()
        if "rated" in self.fields:
            self.fields["rated"].help_text = _("A player’s entry counts once another side or an organizer confirms it.")


class TotalsForm(forms.Form):
    """A box for each side's total. Where the rules fix their sum, any one box may be left empty."""

    def __init__(
        self,
        data: Any,
        *,
        names: Sequence[str],
        rules: Rules,
        deal_count: int,
        penalties: Sequence[Sequence[int]] = (),
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        self.deal_count = deal_count
        self.sums = known_sums(rules, len(names), deal_count)
        self.penalty = sum(side_penalties(penalties, len(names)))
        invalid = _("The total for {name} must be a whole number.")
        for side, name in enumerate(names):
            self.fields[f"total{side}"] = TotalField(
                label=name, required=False, error_messages={"invalid": invalid.format(name=name)}, **SCORE
            )
        self.boxes = [self[name] for name in self.fields]
        choices = [(deals, _after(deals, deal_count)) for deals in reversed(self.sums)]
        self.fields["deals"] = forms.TypedChoiceField(
            label=_("Deals played"), choices=choices, coerce=int, required=False
        )
        if any(side_penalties(penalties, len(names))):
            self.fields["penalties_included"] = forms.TypedChoiceField(
                label=_("This game has a penalty. Do these totals already include it?"),
                choices=[("", ""), ("yes", _("Yes, it is already taken off")), ("no", _("No, take it off them"))],
                coerce=lambda answer: answer == "yes",
                error_messages={"required": _("This game has a penalty. Say whether these totals already include it.")},
            )

    @classmethod
    def of_table(cls, table: Table, seats: Sequence[Seat], data: Any = None) -> Self:
        """Build the form for a table's result, with no query beyond the table's game and tournament."""
        game, tournament = table.started_game, table.tournament
        name, options = (
            (tournament.game, tournament.options) if tournament else (table.setup["game"], table.setup["options"])
        )
        rules, sides = resolve(name, options, len(seats)), by_side(seats, table.partners)
        initial: dict[str, int] = {"deals": game.deals_played} if game.totals_only else {}
        for number, side in enumerate(sides):
            # Whoever left a game that goes on without them has the score that they left with.
            if side[0].number in game.forfeited and not side[0].left_id and len(rules.seats) > 1:
                initial[f"total{number}"] = game.totals[number]
        return cls(
            data,
            names=[" / ".join(seat.name for seat in side) for side in sides],
            rules=rules,
            deal_count=game.deal_count,
            penalties=game.penalties,
            initial=initial,
            # What has been typed outlives a live update, but not a change of seats.
            auto_id=f"result-{table.pk}-{table.revision}-%s",
        )

    def clean(self) -> dict[str, Any]:
        """Gather the boxes into `totals`, filling in the one that was left empty."""
        data = self.cleaned_data
        if self.errors:
            return data
        data["deals"] = data["deals"] or self.deal_count
        totals, known = [data.pop(box.name) for box in self.boxes], self.sums.get(data["deals"])
        if totals.count(None) == 1 and known is not None:
            known += self.penalty * data.get("penalties_included", False)
            totals[totals.index(None)] = known - sum(filter(None, totals))
        if None in totals:
            raise forms.ValidationError(
                _("Type the total for {name}.").format(name=self.boxes[totals.index(None)].label)
            )
        return {**data, "totals": totals}

    @property
    def first_error(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")


def _after(deals: int, deal_count: int) -> str:
    if deals == deal_count:
        return _("The whole game")
    return ngettext("Ended after {count} deal", "Ended after {count} deals", deals).format(count=deals)
