"""Trix: each player in turn owns a Kingdom, and chooses the order in which its contracts are played."""

from collections.abc import Sequence
from dataclasses import asdict
from math import gcd
from typing import Any, Final

from engine.cards import RANKS, SUITS, card_name, cards_in, hand_of
from engine.errors import BadDeal, BadTally
from engine.moves import Move, read_move
from engine.rules import TrixRules
from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext, pgettext
from engine.trix.contracts import (
    CARDS,
    COUNTS,
    GOING_OUT,
    TITLES,
    check_choice,
    cost,
    doublable,
    kingdom_total,
    penalties_in,
)
from engine.trix.deal import TrixDeal
from engine.trix.scoring import Double, TrixTally, for_sides, score
from engine.views import TrixView
from games.dealing import Cards
from games.questions import (
    CardChoice,
    CardSeat,
    CardsQuestion,
    Choice,
    ChoiceQuestion,
    CountsQuestion,
    OrderQuestion,
    Question,
    SeatQuestion,
)
from games.records.fields import many, one, optional
from games.setup import DealPlan, Setup
from games.sides import SIDES, is_by_side
from games.variants import trix_sides
from games.variants.base import FOLLOW_SUIT, WINNER, Diagram, Sample, Section, Variant, Written

# The last of k cards comes, on average, k / (k + 1) of the way through the deal.
_TRICKS_TO_FINISH_EARLY: Final = {"king": 7, "queens": 11, "diamonds": 12}


class Trix(Variant[TrixRules, TrixTally]):
    rules_class = TrixRules
    view_class = TrixView
    tally_keys = ("contract", "taken", "out", SIDES)
    sheet_columns = ("kingdom", "contract", *CARDS, "out", "doubled")
    aliases = ("trix", "trex", "تركس", "تريكس")
    pairs_title = gettext_noop("Trix in pairs")
    daily_options = {"kingdoms": range(1, 2)}
    opening_card = "7H"
    has_contracts = True
    contract_titles = TITLES
    sample = Sample("Trix Cup", 11, "knockout")

    def least_mistake(self, contract: str) -> float:
        diamond, trick = self.rules.diamond_penalty, self.rules.trick_penalty
        least = {"diamonds": diamond * 4 / 10, "tricks": trick * 4 / 15, "complex": 3 + (diamond + trick) * 4 / 25}
        return max(least.get(each, 4.0) for each in ([contract] if contract else self.rules.contracts))

    @staticmethod
    def too_few(count: int, needed: str) -> str:
        return ngettext(
            "Trix needs at least {entrants}, and there is {count}. Add more names, or let bots fill up online tables.",
            "Trix needs at least {entrants}, and there are {count}. Add more names, or let bots fill up online tables.",
            count,
        ).format(count=count, entrants=needed)

    def hand_sizes(self, seats: int) -> tuple[int, ...]:
        return (13,) * len(self.rules.contracts) * self.rules.kingdoms

    def plan_deal(self, setup: Setup, number: int, chosen: Sequence[str]) -> DealPlan:
        contracts = self.rules.contracts
        kingdom, played = divmod(number - 1, len(contracts))
        spent = chosen[number - 1 - played : number - 1]
        left = tuple(contract for contract in contracts if contract not in spent)
        return DealPlan(number, (setup.first + kingdom) % 4, 13, kingdom + 1, left)

    def may_stop_before(self, plan: DealPlan) -> bool:
        return plan.contracts == self.rules.contracts

    def start_deal(self, plan: DealPlan, cards: Cards) -> TrixDeal:
        if cards.turned is not None:
            raise BadDeal("turned_in_trix")
        deal = TrixDeal(self.rules, cards.hands, plan.first, plan.contracts)
        if plan.number == 1 and cards.holder_of("7H") != plan.first:
            raise BadDeal("first_owner", plan.first)
        return deal

    def count_moves(self, seats: int) -> tuple[int, int]:
        rules, tricks = self.rules, _TRICKS_TO_FINISH_EARLY if self.rules.early_finish else {}
        cards = sum(4 * tricks.get(contract, 13) for contract in rules.contracts)
        calls = sum(5 if doublable(rules, contract) else 1 for contract in rules.contracts)
        return rules.kingdoms * cards, rules.kingdoms * calls

    def move_heading(self, moves: Sequence[Move], number: int, trick: int) -> str:
        if not trick:
            return _("Contract") if number == 1 else _("Doubling")
        if moves[0] == "trix":
            return _("Cards {first}–{last}").format(first=4 * trick - 3, last=4 * trick)
        return super().move_heading(moves, number, trick)

    def diagram(self, view: TrixView) -> Diagram:
        title = _(self.contract_titles[view.contract]) if view.contract else _("No contract yet")
        diagram = super().diagram(view)._replace(title=title, face_up=view.shown, clockwise=False)
        if view.contract != "trix":
            return diagram
        held = [ngettext("{count} card", "{count} cards", count).format(count=count) for count in view.held]
        rows = [[rank + suit for rank in RANKS if rank + suit in view.laid] for suit in SUITS]
        return diagram._replace(notes=held, rows=rows)

    def read_tally(self, source: Written) -> TrixTally:
        contract = read_move(one(source, "contract", str))
        check_choice(self.rules, contract, self.rules.contracts)
        if by_side := is_by_side(source):
            if not source.keys().isdisjoint(("taken", "out", "doubled")):
                raise BadTally("tally_both_forms")
            source = one(source, SIDES, dict)
        doubled = tuple(
            trix_sides.read_double(self.rules, each) if by_side else _read_double(each)
            for each in (many(source, "doubled", dict) if "doubled" in source else ())
        )
        if contract == "trix":
            return TrixTally(contract, doubled=doubled, out=many(source, "out", int), by_side=by_side)
        if contract == "complex":
            taken = one(source, "taken", dict)
            counts = tuple(many(taken, name, int) for name in penalties_in(contract))
        else:
            counts = (many(source, "taken", int),)
        return TrixTally(contract, counts, doubled, by_side=by_side)

    def write_tally(self, tally: TrixTally) -> dict[str, Any]:
        written: dict[str, Any] = {}
        if tally.contract == "trix":
            written["out"] = list(tally.out)
        elif tally.contract == "complex":
            written["taken"] = dict(zip(penalties_in("complex"), map(list, tally.taken), strict=True))
        else:
            written["taken"] = list(tally.taken[0])
        if tally.doubled:
            written["doubled"] = [
                trix_sides.write_double(each) if tally.by_side else asdict(each) for each in tally.doubled
            ]
        return {"contract": tally.contract, **({SIDES: written} if tally.by_side else written)}

    def for_sides(self, tally: TrixTally) -> TrixTally:
        return for_sides(self.rules, tally) if self.rules.partners else tally

    def score(self, seats: int, plan: DealPlan, tally: TrixTally) -> tuple[int, ...]:
        check_choice(self.rules, tally.contract, plan.contracts)
        return score(self.rules, tally)

    def contract_of(self, tally: TrixTally) -> str:
        return tally.contract

    @staticmethod
    def swap_seats(tally: Written, order: Sequence[int]) -> dict[str, Any]:
        return {name: _swapped(name, value, order) for name, value in tally.items()}

    def check_totals(self, seats: int, totals: Sequence[int], deals: int) -> tuple[int, int]:
        rules = self.rules
        kingdoms, odd = divmod(deals, len(rules.contracts))
        if odd:
            raise BadTally("totals_kingdoms", size=len(rules.contracts))
        penalties = sum(GOING_OUT) - kingdom_total(rules)
        if sum(totals) != (total := kingdoms * kingdom_total(rules)):
            raise BadTally("totals_sum", total=total, found=sum(totals))
        step = gcd(*GOING_OUT, *(cost(rules, penalty) for penalty in COUNTS))
        if stray := next((total for total in totals if total % step), None):
            raise BadTally("totals_step", found=stray, step=step)
        return kingdoms * (GOING_OUT[-1] - penalties - self._most_doubled()), self.most_together(seats, 1, deals)

    def most_together(self, seats: int, count: int, deals: int) -> int:
        best = sum(GOING_OUT[: count * 2 if self.rules.partners else count])
        return deals // self.deals_per_stop() * (best + self._most_doubled())

    def _most_doubled(self) -> int:
        return cost(self.rules, "king") + 4 * cost(self.rules, "queens") if self.rules.doubling else 0

    def deals_per_stop(self) -> int:
        return len(self.rules.contracts)

    def par(self) -> tuple[int, int]:
        return kingdom_total(self.rules), len(self.rules.contracts) * (2 if self.rules.partners else 4)

    @staticmethod
    def sheet_cells(size: int, kingdom: int | None, tally: Written, seat: int) -> Sequence[int | str | None]:
        contract, tally = tally["contract"], tally.get(SIDES, tally)
        taken = {
            each: (tally["taken"][each] if contract == "complex" else tally["taken"])[seat]
            for each in penalties_in(contract)
        }
        places = [place for place, each in enumerate(tally.get("out", ()), 1) if each == seat]
        out = " & ".join(map(str, places)) if places[1:] else next(iter(places), None)
        doubled = " ".join(double["card"] for double in tally.get("doubled", ()) if double["by"] == seat)
        return kingdom, contract, *map(taken.get, CARDS), out, doubled

    def questions(self, plan: DealPlan) -> list[Question]:
        options = [
            Choice(value=each, label=_(TITLES[each]), then=self._questions_in(each)) for each in self.rules.contracts
        ]
        contract = ChoiceQuestion(
            type="choice", path=["contract"], label=_("Contract"), options=options, once_per="kingdom", shared=True
        )
        holder = SeatQuestion(type="seat", path=["first"], label=_("Who held the 7♥?"), mark=_("held 7♥"), shared=True)
        return [holder, contract] if plan.number == 1 else [contract]

    def side_questions(self, plan: DealPlan) -> list[Question] | None:
        if not self.rules.partners:
            return None
        questions = self.questions(plan)
        for option in (option for each in questions if each["type"] == "choice" for option in each["options"]):
            option["then"] = [*map(trix_sides.asked_of_sides, option["then"])]
        return questions

    def _questions_in(self, contract: str) -> list[Question]:
        if contract == "trix":
            return [OrderQuestion(type="order", path=["out"], label=_("Order of going out"))]

        def path(penalty: str) -> list[str]:
            return ["taken", penalty] if contract == "complex" else ["taken"]

        asked = {
            "king": (_("Who took the king of hearts?"), "K♥"),
            "queens": (_("Queens taken"), "{}" + pgettext("one letter for queens, after their number", "Q")),
            "diamonds": (_("Diamonds taken"), "{}♦"),
            "tricks": (_("Tricks taken"), "{}" + pgettext("one letter for tricks, after their number", "T")),
        }
        questions: list[Question] = [
            CountsQuestion(
                type="counts",
                path=path(penalty),
                label=asked[penalty][0],
                mark=asked[penalty][1],
                most=COUNTS[penalty],
                sum=COUNTS[penalty],
                unmarked=0,
            )
            for penalty in penalties_in(contract)
        ]
        cards = [
            CardChoice(card=card, label=card_name(card), among=path("king" if card == "KH" else "queens"))
            for card in cards_in(doublable(self.rules, contract))
        ]
        seats = [
            # Translators: follows a card's name and a colon, above the players to choose from.
            CardSeat(key="by", label=_("doubled by"), mark=_("doubled {card}").format(card="{}")),
            CardSeat(key="taker", label=_("taken by"), mark=_("took {card}").format(card="{}"), among=True),
        ]
        if self.rules.self_capture == "leader_gains":
            mark = _("led the {card} trick").format(card="{}")
            seats.append(
                CardSeat(key="leader", label=_("that trick was led by"), mark=mark, when_equal=["by", "taker"])
            )
        doubling = CardsQuestion(
            type="cards", path=["doubled"], label=_("Doubled cards, if any"), cards=cards, seats=seats
        )
        return [*questions, doubling] if cards else questions

    def form_name(self, plan: DealPlan) -> str:
        return "opening" if plan.number == 1 else super().form_name(plan)

    def read_entry(self, source: Written) -> dict[str, Any]:
        entry = super().read_entry(source)
        for double in entry.get("doubled", ()):
            asked = double["by"] == double["taker"] and self.rules.self_capture == "leader_gains"
            double["leader"] = double["leader"] if asked else None
        entry.get(SIDES, entry).get("doubled", []).sort(key=lambda double: double["card"])
        return entry

    def read_draft(self, seats: int, plan: DealPlan, source: Written) -> dict[str, Any]:
        if "contract" not in source:
            return {}
        check_choice(self.rules, contract := one(source, "contract", str), plan.contracts)
        return {"contract": contract}

    def rulebook(self, table_sizes: Sequence[int]) -> list[Section]:
        rules = self.rules
        # Only the open twos' exception depends on two options at once.
        exception = [_("The twos stay hidden if one side was dealt all four.")] * (rules.open_twos and rules.partners)
        penalties = (
            _("In Complex, all of these count, against whoever takes the trick.")
            if rules.complex
            else _("Each penalty counts only in its own contract, against whoever takes the trick.")
        )
        follow = (
            _(
                "Follow the suit led if you can. If you cannot, play any card, unless the king is forced. "
                "Nobody has to beat a card."
            )
            if rules.forced_king
            else _(FOLLOW_SUIT)
        )
        owner = _("Whoever is dealt the 7♥ in the first deal owns the first Kingdom.")
        if rules.kingdoms > 1:
            owner += " " + _("Each later one passes to the next player.")
        return [
            Section(
                _("The deals"),
                [
                    _(
                        "Four players get 13 cards each, and play counter-clockwise. "
                        "Aces are high, and there are no trumps."
                    ),
                    *self.option_sentences("deals"),
                    owner,
                    _(
                        "In each deal the owner looks at their hand, chooses a contract not yet played in that "
                        "Kingdom, and plays first."
                    ),
                ],
            ),
            Section(_("Doubling"), self.option_sentences("doubling")),
            Section(
                _("Contracts played in tricks"),
                [
                    follow,
                    _("The highest card of the suit led takes the trick, and leads next."),
                    *self.option_sentences("tricks"),
                ],
            ),
            Section(
                _("The Trix contract"),
                [
                    _("In turn, lay a jack to open its suit’s row, or the next card above or below an open row."),
                    _("If you can lay a card you must. If you cannot, you knock and the turn passes."),
                    *self.option_sentences("layout"),
                    *exception,
                    _("The deal ends when the third player is out of cards."),
                ],
            ),
            Section(
                _("Scoring"),
                [
                    penalties,
                    _("The king of hearts costs {value}.").format(value=cost(rules, "king")),
                    _("Each queen costs {value}.").format(value=cost(rules, "queens")),
                    *self.option_sentences("scoring"),
                    *[_("The queen of diamonds counts as both a queen and a diamond.")] * rules.complex,
                    _("In Trix, players score {points} in order of going out.").format(
                        points=_(", ").join(map(str, GOING_OUT))
                    ),
                    _(WINNER),
                ],
            ),
        ]


def _read_double(source: Written) -> Double:
    card = read_move(one(source, "card", str))
    hand_of([card])
    return Double(card, one(source, "by", int), one(source, "taker", int), optional(source, "leader", int))


def _swapped(name: str, value: Any, order: Sequence[int]) -> Any:
    if name == SIDES:
        return trix_sides.swap_sides(value, order)
    match name, value:
        case "taken", dict():
            return {penalty: _swapped(name, counts, order) for penalty, counts in value.items()}
        case "taken", _:
            return [value[seat] for seat in order]
        case "out", _:
            return [order[seat] for seat in value]
        case "doubled", _:
            return [{key: _swapped(key, each, order) for key, each in double.items()} for double in value]
        case (("by" | "taker" | "leader"), int()):
            return order[value]
        case _:
            return value
