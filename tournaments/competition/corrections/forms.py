"""Forms for correcting a game, one for each kind of correction."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import orjson
from django import forms
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from engine.translation import pgettext
from games.models import Game
from games.totals import LARGEST_PENALTY
from tournaments.clubs.members.selectors import member_named
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.web.forms import name_field
from tournaments.competition.corrections.services import Change, can_resume
from tournaments.competition.paper.forms import TotalsForm
from tournaments.models import Correction, Seat, Table

Kind = Correction.Kind


class ChangeForm(forms.Form):
    """The form for one kind of correction. It is bound only if the posted `kind` is its own."""

    def __init__(self, kind: str, title: str, hint: str, data: Any, **fields: forms.Field) -> None:
        super().__init__(data if data and data.get("kind") == kind else None, auto_id=f"{kind}-%s")
        self.kind, self.title, self.hint = kind, title, hint
        self.fields.update(fields)

    def change(self, table: Table) -> Change:
        """Build the `Change` that the cleaned data describes."""
        data = dict(self.cleaned_data)
        if data.pop("direction", "") == "back":
            data["points"] = -data["points"]
        if self.kind == Kind.TALLY:
            data["tally"] = _tally(data["tally"])
        if self.kind == Kind.RESEAT:
            club = table.tournament.club if table.tournament else table.club
            player = member_named(club, data["player"]) if club else None
            if player is None and table.tournament is None:
                raise Refused(_("Name another member of the club."), field="player")
            if player is None:
                raise Refused(_("Nobody called {name} is in this round.").format(name=data["player"]), field="player")
            data["player"] = player.pk
        return Change(self.kind, **data)


class TotalsChangeForm(TotalsForm):
    """The form that replaces a result, or an online game, with a paper sheet's totals."""

    kind = Kind.TOTALS
    title = gettext_lazy("Enter final totals from paper")
    hint = gettext_lazy("They replace any deals, and are labelled as totals only.")

    def change(self, table: Table) -> Change:
        return Change(self.kind, **self.cleaned_data)


CorrectionForm = ChangeForm | TotalsChangeForm


class ReasonForm(forms.Form):
    """The form that confirms a correction and asks for its reason."""

    reason = forms.CharField(
        label=gettext_lazy("Why?"),
        max_length=limits.NOTE_LENGTH,
        help_text=gettext_lazy("Players see this."),
        widget=forms.TextInput({"dir": "auto"}),
    )
    made = forms.IntegerField(widget=forms.HiddenInput)
    request_id = forms.CharField(max_length=limits.REQUEST_ID_LENGTH, widget=forms.HiddenInput)


def _tally(text: str) -> dict[str, Any]:
    with suppress(orjson.JSONDecodeError):
        if isinstance(tally := orjson.loads(text), dict):
            return tally
    raise Refused(_("The page sent something that is not a deal. Open the sheet again."))


def _choice(label: str, choices: Sequence[tuple[int, object]]) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


def _hidden(value: int | None = None) -> forms.Field:
    return forms.IntegerField(initial=value, widget=forms.HiddenInput)


def forms_for(table: Table, game: Game, seats: Sequence[Seat], data: Any) -> list[CorrectionForm]:
    """Return a form for each kind of correction that the table allows at present."""
    people = [(seat.number, seat.name) for seat in seats if seat.person]
    found: list[CorrectionForm] = [
        ChangeForm(Kind.TALLY, "", "", data, deal=_hidden(), tally=forms.CharField(widget=forms.HiddenInput))
    ]

    def offer(when: object, kind: str, title: str, hint: str = "", **fields: forms.Field) -> None:
        if when:
            found.append(ChangeForm(kind, title, hint, data, **fields))

    offer(
        game.turn is not None,
        Kind.TAKE_BACK,
        _("Take back the last move"),
        _("With any that bots have made since."),
        seq=_hidden(game.seq),
    )
    same = _("It is dealt again by the same dealer, or for the same owner with its contract unspent.")
    if table.duplicate:
        same = _("The bot finishes it, and it scores nothing at this table.")
    offer(
        not game.finished_at,
        Kind.REDEAL,
        _("Void deal {number}, which is being played").format(number=game.deal),
        same,
        deal=_hidden(game.deal),
    )
    finished = [(number, _("Deal {number}").format(number=number)) for number in range(1, game.deals_finished + 1)]
    offer(
        finished and not game.totals_only,
        Kind.VOID,
        _("Void a finished deal"),
        _("It scores nothing."),
        deal=_choice(pgettext("which deal", "Which"), finished),
    )
    offer(
        True,
        Kind.PENALTY,
        _("Give a penalty"),
        _("It changes their score in this game."),
        seat=_choice(_("Who"), people),
        direction=forms.ChoiceField(
            label=_("What"), choices=[("off", _("Take points off")), ("back", _("Give points back"))]
        ),
        points=forms.IntegerField(label=_("Points"), min_value=1, max_value=LARGEST_PENALTY),
    )
    follow = _("Tick this if they swapped at this table, but the scores were written under the right names")
    offer(
        not game.has_hands,
        Kind.RESEAT,
        _("Someone sat in the wrong seat"),
        _("Name anyone else in the league, or someone at this table to swap with.")
        if table.league
        else _("The two change places in this round.")
        if table.tournament_id
        else _("Name any other member, or someone at this table to swap with."),
        seat=_choice(_("The seat meant for"), people),
        player=name_field(_("Was really taken by")),
        scores_follow=forms.BooleanField(label=follow, required=False),
    )
    if not (table.duplicate or table.takes_result(game)):
        found.append(
            TotalsChangeForm.of_table(table, seats, data if data and data.get("kind") == Kind.TOTALS else None)
        )
    gone = [each for each in people if each[0] in game.forfeited]
    offer(
        game.finished_at,
        Kind.FORFEIT,
        _("Record a forfeit"),
        seat=_choice(_("Who"), [each for each in people if each not in gone]),
    )
    offer(gone, Kind.LIFT_FORFEIT, _("Lift a forfeit"), seat=_choice(_("Whose"), gone))
    offer(
        not table.duplicate and can_resume(table, game),
        Kind.RESUME,
        _("Take the game up again"),
        _("It undoes the end, or the totals. An unfinished online deal is dealt again."),
    )
    return found
