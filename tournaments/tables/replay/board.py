"""Lays out a whole deal for the replay page: where each hand lies, and what to show at every position."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.cards import BIT, Card
from engine.moves import Move
from engine.translation import gettext as _
from engine.views import View
from games.decisions import Decision
from games.reasons import explain
from games.review import Step, views_throughout
from games.variants import variant_of
from tournaments.clubs.access import players_on
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, Table
from tournaments.tables.analysis.selectors import AnalysisDetail, get_analysis
from tournaments.tables.play.selectors import SeatDetail, seats_at, with_short_names
from tournaments.tables.replay.marks import Mark, Marks
from tournaments.tables.replay.selectors import ReplayDetail, hands_in
from tournaments.tables.seats.substitutes import SeatHolders


class Position(NamedTuple):
    """A deal after so many moves, with the analysis of the move that comes next."""

    move: int
    # None for a deal scored from a tally.
    view: View | None
    hands: Sequence[Sequence[Card] | None]
    coming: Step | None
    # These are empty where the mover's hand is hidden, since its choices would show it.
    legal: Sequence[Move]
    decision: Decision | None
    previous_mistake: Mark | None
    next_mistake: Mark | None

    @property
    def losses(self) -> dict[Move, float]:
        """What each legal move loses against the best."""
        if self.decision is None:
            return {}
        best = self.decision.estimates[0].points
        return {each.move: best - each.points for each in self.decision.estimates}

    @property
    def why(self) -> str:
        made = self.decision
        return explain(made.reason, made.move, made.better) if made and made.reason else ""


class Place(NamedTuple):
    """Where a seat is drawn: at the top or bottom, or in a row, counted from 1, of the left or right side."""

    side: str
    row: int = 0


class Board(NamedTuple):
    seats: Sequence[SeatDetail]
    places: Sequence[Place]
    # The visitor's seat if it has no name, and so is "You".
    you: int | None
    # Whether the visitor played in this game, and whether they asked for everyone's mistakes all the same.
    played: bool
    everyones: bool
    positions: Sequence[Position]
    # The moves under their headings.
    groups: Sequence[tuple[str, Sequence[Step]]]
    analysis: AnalysisDetail | None
    # The numbers of this deal's mistakes that the bot made in a person's place.
    stood_in: Sequence[int]


def get_board(visitor: Visitor, detail: ReplayDetail, marks: Marks, everyones: bool) -> Board:
    """Lay out the deal from the seat whose view was chosen, or else from the visitor's own."""
    deal, count, seats = detail.plan.number, len(detail.seats), seats_at(detail.table)
    own = _own_seats(visitor, detail.table, seats, range(1, len(detail.lengths) + 1))
    mine = own.get(deal)
    you = None if mine is None or seats[mine].player or seats[mine].label else mine
    only_own = bool(own) and detail.seat is None and not everyones
    nobodys = {*marks.stood_in, *marks.copied}
    wanted = [
        mark
        for mark in marks.found
        if (mark.seat == own.get(mark.deal) and mark not in nobodys if only_own else detail.seat in (None, mark.seat))
    ]
    bottom = (mine or 0) if detail.seat is None else detail.seat
    turn = -1 if detail.view and not variant_of(detail.rules).diagram(detail.view).clockwise else 1
    return Board(
        seats=with_short_names([seat._replace(name=_("You")) if seat.number == you else seat for seat in detail.seats]),
        places=[place_of((seat - bottom) * turn % count, count) for seat in range(count)],
        you=you,
        played=bool(own),
        everyones=everyones and detail.seat is None,
        positions=_positions(detail, {each.number: each for each in marks.decisions.get(deal, ())}, wanted),
        groups=_grouped(detail),
        analysis=get_analysis(detail.table, deal),
        stood_in=[mark.move + 1 for mark in marks.stood_in if mark.deal == deal],
    )


def place_of(clockwise: int, count: int) -> Place:
    """Place the seat that is so many places clockwise from the bottom one, at a table of `count`."""
    if clockwise == 0:
        return Place("bottom")
    if 2 * clockwise == count:
        return Place("top")
    if 2 * clockwise < count:
        return Place("left", (count + 1) // 2 - clockwise)
    return Place("right", clockwise - count // 2)


def _own_seats(visitor: Visitor, table: Table, seats: Sequence[Seat], deals: range) -> dict[int, int]:
    """Return the visitor's seat in each of these deals that they played."""
    players = set(players_on(visitor).values_list("pk", flat=True))
    practised = table.kind == Table.Kind.PRACTICE and table.owners.filter(pk__in=players).exists()
    for seat in seats:
        if seat.guest and (practised or visitor.holds(seat.guest)) and not table.scored_by_visitor:
            return dict.fromkeys(deals, seat.number)
    holders = SeatHolders(table, seats)
    return {
        deal: number for deal in deals for number, player in enumerate(holders.player_ids_in(deal)) if player in players
    }


def _positions(detail: ReplayDetail, decisions: Mapping[int, Decision], marks: Sequence[Mark]) -> list[Position]:
    found = []
    for move, views in enumerate(views_throughout(detail.setup, detail.deal_record)):
        here, coming = (detail.plan.number, move), detail.steps[move] if move < len(detail.steps) else None
        mover = views[coming.seat] if coming and detail.seat in (None, coming.seat) else None
        found.append(
            Position(
                move=move,
                view=views.get(detail.seat),
                hands=hands_in(views, detail.seat, len(detail.seats)),
                coming=coming,
                legal=mover.legal if mover else (),
                decision=decisions.get(move + 1) if mover else None,
                previous_mistake=next((mark for mark in reversed(marks) if (mark.deal, mark.move) < here), None),
                next_mistake=next((mark for mark in marks if (mark.deal, mark.move) > here), None),
            )
        )
    return found


def _grouped(detail: ReplayDetail) -> list[tuple[str, Sequence[Step]]]:
    """Group a deal's moves under headings: those before the first card, then each trick."""
    variant, moves = variant_of(detail.rules), [step.move for step in detail.steps]
    calls = sum(move not in BIT for move in moves)

    def label(step: Step) -> str:
        trick = max(0, (step.number - calls - 1) // len(detail.seats) + 1)
        return variant.move_heading(moves, step.number, trick)

    return [(name, list(steps)) for name, steps in groupby(detail.steps, label)]
