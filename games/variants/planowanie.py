"""Planowanie (Oh Hell): the hands change size from deal to deal, and everyone bids the tricks they will take."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from engine.errors import BadTally
from engine.moves import Move
from engine.planowanie import PlanowanieDeal, PlanowanieTally, check_bids, points_for, score
from engine.rules import PlanowanieRules
from engine.translation import gettext as _
from engine.translation import ngettext, pgettext
from engine.views import PlanowanieView
from games.dealing import Cards
from games.questions import CountsQuestion, Question
from games.records.fields import many
from games.setup import DealPlan
from games.variants.base import FOLLOW_SUIT, WINNER, Diagram, Sample, Section, Variant, Written


class Planowanie(Variant[PlanowanieRules, PlanowanieTally]):
    rules_class = PlanowanieRules
    view_class = PlanowanieView
    tally_keys = ("bids", "tricks")
    sheet_columns = ("cards", "bid", "tricks")
    aliases = ("planowanie", "oh hell")
    daily_options = {"max_hand": range(6, 11)}
    turns_up_a_card = True
    has_bids = True
    sample = Sample("Planowanie Evening", 12, "swiss_final")

    def least_mistake(self, contract: str) -> float:
        return max(0.3, (self.rules.bonus + 2) / 12)

    @classmethod
    def most_seats(cls, options: Mapping[str, Any]) -> int:
        return min(super().most_seats(options), 52 // options.get("max_hand", 1))

    @staticmethod
    def too_few(count: int, needed: str) -> str:
        return ngettext(
            "Planowanie needs at least {entrants}, and there is {count}. Add more names.",
            "Planowanie needs at least {entrants}, and there are {count}. Add more names.",
            count,
        ).format(count=count, entrants=needed)

    def hand_sizes(self, seats: int) -> tuple[int, ...]:
        """Return the cards in a hand for each deal.

        >>> Planowanie(PlanowanieRules(max_hand=3, ones="total")).hand_sizes(seats=2)
        (3, 2, 1, 1)
        """
        return _hand_sizes(self.rules.max_hand, self.rules.sequence, self.rules.ones, seats)

    def start_deal(self, plan: DealPlan, cards: Cards) -> PlanowanieDeal:
        return PlanowanieDeal(self.rules, cards.hands, plan.size, cards.turned, plan.first)

    def count_moves(self, seats: int) -> tuple[int, int]:
        sizes = self.hand_sizes(seats)
        return seats * sum(sizes), seats * len(sizes)

    def move_heading(self, moves: Sequence[Move], number: int, trick: int) -> str:
        return super().move_heading(moves, number, trick) if trick else _("Bids")

    def diagram(self, view: PlanowanieView) -> Diagram:
        trumps = {
            "S": _("Spades are trump"),
            "H": _("Hearts are trump"),
            "C": _("Clubs are trump"),
            "D": _("Diamonds are trump"),
        }
        notes = [
            _("no bid yet") if bid is None else _("{taken} taken of {bid} bid").format(taken=taken, bid=bid)
            for taken, bid in zip(view.taken, view.bids, strict=True)
        ]
        return Diagram(trumps[view.turned[1]] if view.turned else _("No trump"), notes, [()] * len(notes), view.turned)

    def read_tally(self, source: Written) -> PlanowanieTally:
        return PlanowanieTally(many(source, "bids", int), many(source, "tricks", int))

    def write_tally(self, tally: PlanowanieTally) -> dict[str, Any]:
        return {"bids": list(tally.bids), "tricks": list(tally.tricks)}

    def score(self, seats: int, plan: DealPlan, tally: PlanowanieTally) -> tuple[int, ...]:
        return score(self.rules, tally, seats, plan.size)

    def check_totals(self, seats: int, totals: Sequence[int], deals: int) -> tuple[int, int]:
        rules, sizes = self.rules, self.hand_sizes(seats)[:deals]
        lowest = sum(min(points_for(rules, size, 0), points_for(rules, 0, size)) for size in sizes)
        return lowest, sum(points_for(rules, size, size) for size in sizes)

    def check_totals_closely(self, seats: int, totals: Sequence[int], deals: int) -> None:
        rules, sizes, possible = self.rules, self.hand_sizes(seats)[:deals], {0}
        for size in sizes:
            scores = {points_for(rules, bid, taken) for bid in range(size + 1) for taken in range(size + 1)}
            possible = {total + points for total in possible for points in scores}
        for total in totals:
            if total not in possible:
                raise BadTally("totals_unreachable", found=total)
        bonuses = sum(totals) - sum(sizes)
        if rules.miss == "tricks" and (bonuses < 0 or (bonuses % rules.bonus if rules.bonus else bonuses)):
            raise BadTally("totals_tricks", tricks=sum(sizes), bonus=rules.bonus, found=sum(totals))

    def most_together(self, seats: int, count: int, deals: int) -> int:
        # The hook makes someone miss in every deal.
        return sum(self.hand_sizes(seats)[:deals]) + deals * self.rules.bonus * min(count, seats - self.rules.hook)

    @staticmethod
    def sheet_cells(size: int, kingdom: int | None, tally: Written, seat: int) -> Sequence[int]:
        return size, tally["bids"][seat], tally["tricks"][seat]

    def questions(self, plan: DealPlan) -> list[Question]:
        bids = CountsQuestion(
            type="counts",
            path=["bids"],
            label=_("Bids"),
            most=plan.size,
            after_first=True,
            mark="/{}",
            mark_last=True,
            shared=True,
        )
        if self.rules.hook:
            bids["not_sum"] = plan.size
        tricks = CountsQuestion(
            type="counts",
            path=["tricks"],
            label=_("Tricks taken"),
            most=plan.size,
            after_first=True,
            mark="{}",
            sum=plan.size,
        )
        return [bids, tricks]

    def read_draft(self, seats: int, plan: DealPlan, source: Written) -> dict[str, Any]:
        bids = many(source, "bids", int)
        check_bids(self.rules, bids, seats, plan.size)
        return {"bids": bids}

    def rulebook(self, table_sizes: Sequence[int]) -> list[Section]:
        rules = self.rules
        deals = []
        for seats in sorted(set(table_sizes)):
            sizes = self.hand_sizes(seats)
            deals.append(
                _("Cards in each deal at a table of {seats}: {sizes}. Deals in all: {deals}.").format(
                    seats=seats, sizes=_(", ").join(map(str, sizes)), deals=len(sizes)
                )
            )
        trump = _("After dealing, the next card is turned up. Its suit is trump, and it belongs to nobody.")
        if any(rules.max_hand * seats == 52 for seats in table_sizes):
            trump += " " + _("When all 52 cards are dealt, there is no trump.")
        return [
            Section(
                _("The deals"),
                [*self.option_sentences("deals"), *deals, _("The deal passes to the next player, clockwise."), trump],
            ),
            Section(
                _("Bidding"),
                [
                    _("Starting after the dealer, each player bids the tricks they will take, from 0 up."),
                    *self.option_sentences("bidding"),
                ],
            ),
            Section(
                pgettext("heading of the rules", "Tricks"),
                [
                    _("The player after the dealer leads. Aces are high."),
                    _(FOLLOW_SUIT) + " " + _("Nobody has to trump."),
                    _(
                        "The highest trump takes the trick, or else the highest card of the suit led. "
                        "Its player leads next."
                    ),
                ],
            ),
            Section(_("Scoring"), [*self.option_sentences("scoring"), _(WINNER)]),
        ]


@lru_cache(maxsize=256)
def _hand_sizes(max_hand: int, sequence: str, ones: str, seats: int) -> tuple[int, ...]:
    up = list(range(1, max_hand + 1))
    down = up[::-1]
    sizes = {"down": down, "up": up, "down_up": down + up[1:], "up_down": up + down[1:]}[sequence]
    repeats = {"off": 1, "total": seats, "extra": seats + 1}[ones]
    return tuple(size for size in sizes for __ in range(repeats if size == 1 else 1))
