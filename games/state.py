"""The in-memory state of a game. Live play, the log and records all advance this one object."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.deal import Deal, Tally, apply_all
from engine.errors import BadDeal, BadTally, GameError, IllegalMove
from engine.moves import Move
from engine.rules import side_scores
from games.dealing import Cards
from games.setup import DealPlan, Setup
from games.sides import is_by_side
from games.totals import LARGEST_PENALTY, check_totals
from games.variants import variant_of


@dataclass(slots=True)
class DealRecord:
    """One deal's cards, moves and outcome. A deal scored from a tally has only the outcome."""

    plan: DealPlan
    cards: Cards | None = None
    position: Deal | None = None
    moves: list[Move] = field(default_factory=list)
    tally: Tally | None = None
    points: tuple[int, ...] = ()
    voided: bool = False


class Totals(NamedTuple):
    """The final totals of a paper score sheet, which stand in place of the deals."""

    totals: Sequence[int]
    deals: int


def start_deal(setup: Setup, plan: DealPlan, cards: Cards) -> Deal:
    """Return the engine's deal for cards that a game has already accepted."""
    return variant_of(setup.rules).start_deal(plan, cards)


class GameState:
    """A game as far as it has gone: its finished deals, the open deal, and any forfeits and penalties."""

    def __init__(self, setup: Setup, skipped: int = 0, chosen: Sequence[str] = ()) -> None:
        """Start a game. To resume after `skipped` deals without replaying them, give their contracts as `chosen`."""
        self.setup = setup
        self.variant = variant_of(setup.rules)
        self.target = self.variant.target_score()
        # Once a target score is reached, the number of deals that it took.
        self.deal_count = len(self.variant.hand_sizes(setup.seats))
        self.deals: list[DealRecord] = []
        self.finished_count = skipped
        self.ended_early = False
        self.forfeited: list[int] = []
        # Each seat penalized, with the points added.
        self.penalties: list[tuple[int, int]] = []
        self.totals_only: Totals | None = None
        # The deal being played. It holds every hand: give out only its views.
        self.open: DealRecord | None = None
        # Whether the game was ended while its deal was sealed, and so is over once that is revealed.
        self.ending = False
        self._chosen = list(chosen)

    @property
    def over(self) -> bool:
        return self.ended_early or self.finished_count == self.deal_count or self.totals_only is not None

    @property
    def turn(self) -> int | None:
        return self.open.position.turn if self.open and self.open.position else None

    @property
    def sealed(self) -> bool:
        """Whether the open deal has been played to its end. It counts as unfinished until it is revealed."""
        return self.open is not None and self.turn is None

    def next_plan(self) -> DealPlan:
        if self.open:
            raise BadDeal("deal_unfinished")
        if self.over:
            raise BadDeal("game_over")
        return self.variant.plan_deal(self.setup, self.finished_count + 1, self._chosen)

    def deal(self, cards: Cards) -> None:
        plan = self.next_plan()
        if len(cards.hands) != self.setup.seats:
            raise BadDeal("hand_count", seats=self.setup.seats, found=len(cards.hands))
        self.open = DealRecord(plan, cards, self.variant.start_deal(plan, cards))

    def play(self, moves: Sequence[Move], sealed: bool = False) -> None:
        """Make moves in the open deal, and score it if they finish it, unless `sealed` is set.

        After an illegal move, `open.moves` is the valid prefix.
        """
        deal_record = self.open
        if deal_record is None or deal_record.position is None:
            raise IllegalMove("game_over" if self.over else "deal_over")
        rest = iter(moves)
        try:
            apply_all(deal_record.position, rest)
        except GameError:
            deal_record.moves += moves[: -len([*rest]) - 1]
            raise
        deal_record.moves += moves
        if deal_record.position.turn is None and not sealed:
            self._close(deal_record, deal_record.position.tally())

    def reveal(self) -> None:
        """Finish a sealed deal, applying any void or ending that was ordered meanwhile."""
        deal_record = self.open
        if not (self.sealed and deal_record and deal_record.position):
            raise ValueError("no deal is sealed")
        self._close(deal_record, deal_record.position.tally())
        if deal_record.voided:
            self.void(deal_record.plan.number)
        self.ended_early = self.ending and not self.over

    def record_tally(self, tally: Tally) -> None:
        self._close(DealRecord(self.next_plan()), tally)

    def end(self) -> None:
        """End the game early. The finished deals stand, and the open one is dropped unless it is sealed."""
        if self.over:
            raise IllegalMove("game_over")
        if self.sealed:
            self.ending = True
        else:
            self.ended_early, self.open = True, None

    def forfeit(self, seat: int) -> None:
        """Mark a seat as forfeited because its player has left. Someone else may go on making its moves."""
        self._check_seat(seat)
        if seat in self.forfeited:
            raise IllegalMove("forfeited", seat)
        self.forfeited.append(seat)

    def penalize(self, seat: int, points: int) -> None:
        self._check_seat(seat)
        if not 0 < abs(points) <= LARGEST_PENALTY:
            raise BadTally("penalty_size", most=LARGEST_PENALTY)
        self.penalties.append((seat, points))

    def correct(self, number: int, tally: Tally) -> None:
        """Score a deal that was played online again, from a corrected tally."""
        deal_record = self.finished(number)
        if self.variant.contract_of(tally) != self.variant.contract_of(deal_record.tally):
            raise BadTally("contract_fixed")
        deal_record.tally, deal_record.points = tally, self.variant.score(self.setup.seats, deal_record.plan, tally)
        self._check_target()

    def void(self, number: int) -> None:
        """Make a finished or sealed deal score nothing. Its contract stays spent."""
        deal_record = (
            self.open if self.open and self.sealed and self.open.plan.number == number else self.finished(number)
        )
        deal_record.points, deal_record.voided = (0,) * self.setup.seats, True
        self._check_target()

    def record_totals(self, totals: Sequence[int], deals: int) -> None:
        """End the game with a paper sheet's totals in place of its deals."""
        check_totals(self.setup, totals, deals)
        self.totals_only, self.open = Totals(totals, deals), None

    def finished(self, number: int) -> DealRecord:
        """Return the finished deal with this number, or raise BadDeal."""
        deal_record = next((deal_record for deal_record in self.deals if deal_record.plan.number == number), None)
        if deal_record is None:
            raise BadDeal("no_such_deal", number=number)
        return deal_record

    def totals(self) -> list[int]:
        """Return each seat's total, with penalties. Deals that were skipped rather than replayed are not counted."""
        lines = [self.totals_only.totals] if self.totals_only else [deal_record.points for deal_record in self.deals]
        totals = [*map(sum, zip([0] * self.setup.seats, *lines, strict=True))]
        for seat, points in self.penalties:
            totals[seat] += points
        return totals

    def scored_by_side(self) -> list[int]:
        """Return the numbers of the deals whose tallies are by side."""
        written = ((each.plan.number, self.variant.write_tally(each.tally)) for each in self.deals)
        return [number for number, tally in written if is_by_side(tally)] if self.setup.rules.partners else []

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.setup.seats:
            raise BadDeal("no_such_seat", last=self.setup.seats - 1)

    def _close(self, deal_record: DealRecord, tally: Tally) -> None:
        deal_record.tally, deal_record.points = tally, self.variant.score(self.setup.seats, deal_record.plan, tally)
        self._chosen.append(self.variant.contract_of(tally))
        self.deals.append(deal_record)
        self.finished_count += 1
        self.open = None
        self._check_target()

    def _check_target(self) -> None:
        """End the game if its deals reach the target score, or reopen it if they no longer do."""
        if self.target is None:
            return
        self.deal_count = len(self.variant.hand_sizes(self.setup.seats))
        totals = [0] * self.setup.seats
        for deal_record in self.deals:
            totals = [total + points for total, points in zip(totals, deal_record.points, strict=True)]
            if max(side_scores(totals, self.setup.rules.partners)) >= self.target:
                if deal_record is not self.deals[-1]:
                    raise BadDeal("game_over")
                self.deal_count, self.open = self.finished_count, None
