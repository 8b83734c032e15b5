"""What a scorepad asks for each deal, as data. A page can check it offline with no rules of its own.

A question's `path` says where its answer goes in a tally. docs/api.md describes the types.
"""

from collections.abc import Mapping
from typing import Any

from engine.cards import card_name, cards_in
from engine.errors import BadDeal
from engine.planowanie import check_bids
from engine.rules import PlanowanieRules, TrixRules
from engine.translation import gettext as _
from engine.translation import pgettext
from engine.trix.contracts import COUNTS, TITLES, check_choice, doublable, penalties_in
from games.records.fields import many, one
from games.records.tallies import read_tally, write_tally
from games.rotation import Setup, hand_sizes, plan_deal
from games.state import GameState

Question = dict[str, Any]


def schedule(setup: Setup) -> list[dict[str, Any]]:
    """`turn` is how many seats after the first one its dealer or owner sits."""
    plans = (plan_deal(setup, number, ()) for number in range(1, len(hand_sizes(setup.rules, setup.seats)) + 1))
    return [
        {
            "number": plan.number,
            "size": plan.size,
            "kingdom": plan.kingdom,
            "turn": (plan.first - setup.first) % setup.seats,
            "form": "opening" if plan.kingdom and plan.number == 1 else str(plan.size),
        }
        for plan in plans
    ]


def forms(setup: Setup) -> dict[str, list[Question]]:
    rules = setup.rules
    if isinstance(rules, PlanowanieRules):
        return {str(size): _planowanie(rules, size) for size in set(hand_sizes(rules, setup.seats))}
    holder = {"type": "seat", "path": ["first"], "label": _("Who held the 7♥?"), "shared": True}
    holder["mark"] = _("held 7♥")
    options = [{"value": each, "label": _(TITLES[each]), "then": _trix(rules, each)} for each in rules.contracts]
    contract: Question = {"type": "choice", "path": ["contract"], "label": _("Contract"), "options": options}
    contract |= {"once_per": "kingdom", "shared": True}
    return {"opening": [holder, contract], "13": [contract]}


def _planowanie(rules: PlanowanieRules, size: int) -> list[Question]:
    common = {"type": "counts", "most": size, "after_first": True}
    hook = {"not_sum": size} if rules.hook else {}
    return [
        {**common, "path": ["bids"], "label": _("Bids"), "mark": "/{}", "mark_last": True, "shared": True, **hook},
        {**common, "path": ["tricks"], "label": _("Tricks taken"), "mark": "{}", "sum": size},
    ]


def _trix(rules: TrixRules, contract: str) -> list[Question]:
    if contract == "trix":
        return [{"type": "order", "path": ["out"], "label": _("Order of going out")}]

    def path(penalty: str) -> list[str]:
        return ["taken", penalty] if contract == "complex" else ["taken"]

    asked = {
        "king": (_("Who took the king of hearts?"), "K♥"),
        "queens": (_("Queens taken"), "{}" + pgettext("one letter for queens, after their number", "Q")),
        "diamonds": (_("Diamonds taken"), "{}♦"),
        "tricks": (_("Tricks taken"), "{}" + pgettext("one letter for tricks, after their number", "T")),
    }
    questions: list[Question] = [
        {"type": "counts", "path": path(penalty), "label": asked[penalty][0], "mark": asked[penalty][1]}
        | {"most": COUNTS[penalty], "sum": COUNTS[penalty], "unmarked": 0}
        for penalty in penalties_in(contract)
    ]
    cards = [
        {"card": card, "label": card_name(card), "among": path("king" if card == "KH" else "queens")}
        for card in cards_in(doublable(rules, contract))
    ]
    seats: list[Question] = [
        # Translators: follows a card's name and a colon, above the players to choose from.
        {"key": "by", "label": _("doubled by"), "mark": _("doubled {card}").format(card="{}")},
        {"key": "taker", "label": _("taken by"), "mark": _("took {card}").format(card="{}"), "among": True},
    ]
    if rules.self_capture == "leader_gains":
        leader = {"key": "leader", "label": _("that trick was led by"), "when_equal": ["by", "taker"]}
        seats.append(leader | {"mark": _("led the {card} trick").format(card="{}")})
    doubling = {
        "type": "cards",
        "path": ["doubled"],
        "label": _("Doubled cards, if any"),
        "cards": cards,
        "seats": seats,
    }
    return [*questions, doubling] if cards else questions


def read_entry(setup: Setup, deal: int, source: Mapping[str, Any]) -> dict[str, Any]:
    """A tally in its one spelling. Trix's first also says who held the seven of hearts."""
    entry = write_tally(read_tally(setup.rules, source))
    for double in entry.get("doubled", ()):
        asked = double["by"] == double["taker"] and getattr(setup.rules, "self_capture", "") == "leader_gains"
        double["leader"] = double["leader"] if asked else None
    entry.get("doubled", []).sort(key=lambda double: double["card"])
    if deal == 1 and isinstance(setup.rules, TrixRules):
        entry["first"] = _seat(one(source, "first", int))
    return entry


def read_draft(progress: GameState, source: Mapping[str, Any]) -> dict[str, Any]:
    """What is known of the next deal before it is played."""
    rules, plan, draft = progress.setup.rules, progress.next_plan(), dict[str, Any]()
    if isinstance(rules, PlanowanieRules):
        draft["bids"] = many(source, "bids", int)
        check_bids(rules, draft["bids"], progress.setup.seats, plan.size)
        return draft
    if "contract" in source:
        check_choice(rules, draft.setdefault("contract", one(source, "contract", str)), plan.contracts)
    if "first" in source and plan.number == 1:
        draft["first"] = _seat(one(source, "first", int))
    return draft


def _seat(seat: int) -> int:
    if not 0 <= seat < 4:
        raise BadDeal("no_such_seat", last=3)
    return seat
