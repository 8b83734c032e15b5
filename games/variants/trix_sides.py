"""Trix tallies by side as JSON, and the scorepad's questions for them."""

from collections.abc import Sequence
from typing import Any

from engine.cards import card_name, hand_of
from engine.errors import BadTally
from engine.moves import read_move
from engine.rules import TrixRules
from engine.translation import gettext as _
from engine.trix.scoring import Double
from games.questions import CardSeat, Question
from games.records.fields import one, optional
from games.sides import SIDES
from games.variants.base import Written


def read_double(rules: TrixRules, source: Written) -> Double:
    """Read a doubled card. `forced` says that the doubler took it themselves, in a trick that the other side led."""
    card = read_move(one(source, "card", str))
    hand_of([card])
    by, taker, forced = one(source, "by", int), one(source, "taker", int), optional(source, "forced", bool)
    if forced and by != taker:
        raise BadTally("tally_not_forced", card=card_name(card))
    asked = by == taker and rules.self_capture == "leader_gains" and forced is not None
    return Double(card, by, taker, (1 - by if forced else by) if asked else None)


def write_double(double: Double) -> dict[str, Any]:
    forced = {} if double.leader is None else {"forced": double.leader != double.by}
    return {"card": double.card, "by": double.by, "taker": double.taker, **forced}


def swap_sides(sides: Written, order: Sequence[int]) -> dict[str, Any]:
    """Return what the sides took after a change of seats. Partners who change places with each other change nothing."""
    if order[0] % 2 != order[2] % 2:
        raise BadTally("tally_partners_parted")
    if order[0] % 2 == 0:
        return dict(sides)
    swapped = dict(sides)
    if "taken" in sides:
        taken = sides["taken"]
        swapped["taken"] = {name: taken[name][::-1] for name in taken} if isinstance(taken, dict) else taken[::-1]
    if "out" in sides:
        swapped["out"] = [1 - side for side in sides["out"]]
    if "doubled" in sides:
        swapped["doubled"] = [each | {"by": 1 - each["by"], "taker": 1 - each["taker"]} for each in sides["doubled"]]
    return swapped


def asked_of_sides(question: Question) -> Question:
    """Return a question about the seats as the same question about the two sides."""
    asked: Any = {**question, "path": [SIDES, *question["path"]], "by_side": True}
    if question["type"] == "cards":
        forced = CardSeat(
            key="forced",
            # Translators: follows a card's name and a colon, above Yes and No.
            label=_("did the doubler take it, in a trick led by the other pair?"),
            mark=_("was forced to take {card}").format(card="{}"),
            when_equal=["by", "taker"],
            yes_or_no=True,
        )
        asked["cards"] = [card | {"among": [SIDES, *card["among"]]} for card in question["cards"]]
        asked["seats"] = [forced if seat["key"] == "leader" else seat for seat in question["seats"]]
    return asked
