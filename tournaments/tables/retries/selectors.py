"""Reads a visitor's own mistakes, and each one's position as they saw it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404

from engine.rules import Rules
from engine.translation import gettext as _
from engine.views import View
from games import log
from games.decisions import Decision, choices_in, least_mistake_in
from games.setup import DealPlan
from tournaments.clubs import access
from tournaments.common.visitors import Visitor
from tournaments.models import Mistake, Retry, Table
from tournaments.tables.analysis.reviews import reason_for
from tournaments.tables.play.selectors import SeatDetail, seats_at, with_short_names
from tournaments.tables.replay.selectors import finished_deal
from tournaments.tables.seats.substitutes import SeatHolders


class Position(NamedTuple):
    """What a player knew just before one of their mistakes. It does not say what they did."""

    id: int
    table: Table
    plan: DealPlan
    deal_count: int
    seats: Sequence[SeatDetail]
    view: View

    @property
    def rules(self) -> Rules:
        return self.view.rules


class Option(NamedTuple):
    move: str
    loss: float
    right: bool


class Answer(NamedTuple):
    """A try at a mistake, with all that was hidden until then."""

    move: str
    right: bool
    tries: int
    # Best first.
    options: Sequence[Option]
    # Of the move in the game, from 1, and that move.
    number: int
    made: str
    better: str
    grade: str
    reason: str


def mistakes_of(visitor: Visitor) -> QuerySet[Mistake]:
    """Return the graded mistakes that the visitor made in finished games, as a member or on this device."""
    return Mistake.objects.counted().made_by(access.players_on(visitor), visitor.device).exclude(grade="")


def unsolved(mistakes: QuerySet[Mistake]) -> QuerySet[Mistake]:
    """Return those still to get right. The untried come first, latest game first, and then the longest waiting."""
    order = (F("retry__at").asc(nulls_first=True), "-analysis__table__game__finished_at", "-loss", "pk")
    return mistakes.exclude(retry__right=True).order_by(*order)


def own_mistake(visitor: Visitor, mistake_id: int) -> Mistake:
    """Return one of the visitor's own mistakes, or raise 404."""
    return get_object_or_404(mistakes_of(visitor).select_related("analysis__table", "seat"), pk=mistake_id)


def get_position(visitor: Visitor, mistake: Mistake) -> Position:
    table, deal = access.table(visitor, mistake.analysis.table.key), mistake.analysis.deal
    state = log.load(table.started_game)
    deal_record, names = finished_deal(state, deal), SeatHolders(table, seats_at(table)).names_in(deal)
    seats = [SeatDetail(number, name, 0) for number, name in enumerate(names)]
    if not (mistake.seat.player_id or mistake.seat.label):
        seats[mistake.seat.number] = SeatDetail(mistake.seat.number, _("You"), 0, you=True)
    view = dict(choices_in(state.setup, deal_record))[mistake.number]
    return Position(mistake.pk, table, deal_record.plan, state.deal_count, with_short_names(seats), view)


def options_in(mistake: Mistake, position: Position) -> list[Option]:
    """Return each move's loss, best first. One that is not clearly a mistake is right."""
    decision = next(
        each for each in map(Decision.from_json, mistake.analysis.decisions) if each.number == mistake.number
    )
    best, least = decision.estimates[0].points, least_mistake_in(position.view)
    return [
        Option(move, round(best - points, 2), best - points <= least + error and move != mistake.move)
        for move, points, error in decision.estimates
    ]


def get_answer(mistake: Mistake, position: Position) -> Answer | None:
    """Return the latest try at a mistake, or None if there has been none."""
    if (retry := Retry.objects.filter(mistake=mistake).first()) is None:
        return None
    return Answer(
        move=retry.move,
        right=retry.right,
        tries=retry.tries,
        options=options_in(mistake, position),
        number=mistake.number,
        made=mistake.move,
        better=mistake.better,
        grade=mistake.grade,
        reason=reason_for(mistake),
    )
