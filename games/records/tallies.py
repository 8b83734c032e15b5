"""A tally as JSON: the same shape in records, events and stored results."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engine.cards import hand_of
from engine.deal import Tally
from engine.moves import read_move
from engine.planowanie import PlanowanieTally
from engine.rules import PlanowanieRules, Rules
from engine.trix.contracts import check_choice, penalties_in
from engine.trix.scoring import Double, TrixTally
from games.records.fields import many, one, optional


def read_tally(rules: Rules, source: Mapping[str, Any]) -> Tally:
    if isinstance(rules, PlanowanieRules):
        return PlanowanieTally(many(source, "bids", int), many(source, "tricks", int))
    contract = read_move(one(source, "contract", str))
    check_choice(rules, contract, rules.contracts)
    doubled = tuple(map(_read_double, many(source, "doubled", dict))) if "doubled" in source else ()
    if contract == "trix":
        return TrixTally(contract, doubled=doubled, out=many(source, "out", int))
    if contract == "complex":
        taken = one(source, "taken", dict)
        return TrixTally(contract, tuple(many(taken, name, int) for name in penalties_in(contract)), doubled)
    return TrixTally(contract, (many(source, "taken", int),), doubled)


def _read_double(source: Mapping[str, Any]) -> Double:
    card = read_move(one(source, "card", str))
    hand_of([card])
    return Double(card, one(source, "by", int), one(source, "taker", int), optional(source, "leader", int))


def write_tally(tally: Tally) -> dict[str, Any]:
    if isinstance(tally, PlanowanieTally):
        return {"bids": list(tally.bids), "tricks": list(tally.tricks)}
    written: dict[str, Any] = {"contract": tally.contract}
    if tally.contract == "trix":
        written["out"] = list(tally.out)
    elif tally.contract == "complex":
        written["taken"] = dict(zip(penalties_in("complex"), map(list, tally.taken), strict=True))
    else:
        written["taken"] = list(tally.taken[0])
    if tally.doubled:
        written["doubled"] = [asdict(double) for double in tally.doubled]
    return written
