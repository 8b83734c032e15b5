"""Reads one position of a finished deal, for a replay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.rules import Rules
from engine.translation import gettext as _
from engine.translation import ngettext
from engine.views import View
from games import log, review
from games.models import Game
from games.review import Step
from games.setup import DealPlan, Setup
from games.state import DealRecord, GameState
from tournaments.common.not_found import NotFound
from tournaments.models import Table
from tournaments.tables.play.selectors import SeatDetail, seats_at, with_short_names
from tournaments.tables.play.sheet import SheetLine, sheet_of
from tournaments.tables.replay.comparison import Outcome, comparison
from tournaments.tables.seats.substitutes import SeatHolders


@dataclass(frozen=True)
class ReplayDetail:
    table: Table
    setup: Setup
    deal_record: DealRecord
    # Their totals are as they stood at this position.
    seats: Sequence[SeatDetail]
    sheet: Sequence[SheetLine]
    deal_count: int
    steps: Sequence[Step]
    # How many of the steps have been made.
    move: int
    # Whose view this is; with None, all hands are shown.
    seat: int | None
    # None for a deal scored from a tally.
    view: View | None
    hands: Sequence[Sequence[Card] | None]
    # The number of moves in each finished deal.
    lengths: Sequence[int]

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def plan(self) -> DealPlan:
        return self.deal_record.plan

    @property
    def comparison(self) -> list[Outcome]:
        return comparison(self.table, self.plan.number)

    @property
    def by_side(self) -> bool:
        """Whether any deal was scored by side, so that only the pairs have totals."""
        return any(line.by_side for line in self.sheet)

    @property
    def line(self) -> SheetLine:
        return self.sheet[self.plan.number - 1]


def finished_deal(state: GameState, number: int) -> DealRecord:
    if not 1 <= number <= len(state.deals):
        raise NotFound(_("A deal can be replayed once it has finished."))
    return state.deals[number - 1]


def hands_in(views: Mapping[int | None, View], seat: int | None, seats: int) -> list[Sequence[Card] | None]:
    """List the hands by seat, with None for each that `seat` could not see."""
    return [views[each].hand if views and seat in (None, each) else None for each in range(seats)]


def get_replay(table: Table, deal: int, move: int, seat: int | None) -> ReplayDetail:
    """Return the position after `move` moves of a finished deal, as `seat` saw it or, with None, with all hands."""
    state = log.load(Game(pk=table.game_id))
    setup, deal_record, sheet = state.setup, finished_deal(state, deal), sheet_of(table.game_id)
    if not 0 <= move <= len(deal_record.moves):
        raise NotFound(
            ngettext("This deal has {count} move.", "This deal has {count} moves.", len(deal_record.moves)).format(
                count=len(deal_record.moves)
            )
        )
    if seat is not None and not 0 <= seat < setup.seats:
        raise NotFound(_("This table has seats 0 to {last}.").format(last=setup.seats - 1))
    views = review.views_after(setup, deal_record, move)
    scored = deal if move == len(deal_record.moves) else deal - 1
    totals = sheet[scored - 1].totals if scored else [0] * setup.seats
    names = SeatHolders(table, seats_at(table)).names_in(deal)
    return ReplayDetail(
        table=table,
        setup=setup,
        deal_record=deal_record,
        seats=with_short_names([SeatDetail(number, name, totals[number]) for number, name in enumerate(names)]),
        sheet=sheet[: len(state.deals)],
        deal_count=state.deal_count,
        steps=review.steps(setup, deal_record),
        move=move,
        seat=seat,
        view=views.get(seat),
        hands=hands_in(views, seat, setup.seats),
        lengths=[len(each.moves) for each in state.deals],
    )
