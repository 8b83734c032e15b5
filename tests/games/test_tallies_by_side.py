"""A tally by side scores what the same deal scores by seat, and only what a deal can produce is accepted."""

from itertools import product
from random import Random

import orjson
import pytest

from engine.errors import BadTally
from engine.rules import resolve, side_scores
from games.records.checking import check_record
from games.records.errors import BadRecord
from games.records.printing import score_sheet
from games.records.writing import write_record
from games.scorepad import for_sides
from games.setup import Setup
from games.state import GameState
from games.variants import variant_of
from tests.random_play import random_game, random_options

RULES = {"partners": True, "complex": True, "doubling": True, "kingdoms": 1}
TAKEN = {"king": [1, 0], "queens": [1, 3], "diamonds": [5, 8], "tricks": [6, 7]}


def as_partners_would_write(tally, rules):
    """Turns a tally by seat into one by side, from the documentation alone."""
    sides = {}
    if "out" in tally:
        sides["out"] = [seat % 2 for seat in tally["out"]]
    elif tally["contract"] == "complex":
        sides["taken"] = {name: side_scores(counts, True) for name, counts in tally["taken"].items()}
    else:
        sides["taken"] = side_scores(tally["taken"], True)
    for each in tally.get("doubled", ()):
        double = {"card": each["card"], "by": each["by"] % 2, "taker": each["taker"] % 2}
        if double["by"] == double["taker"] and rules.self_capture == "leader_gains":
            double["forced"] = each["by"] == each["taker"] and each["leader"] % 2 != double["by"]
        sides.setdefault("doubled", []).append(double)
    return {"contract": tally["contract"], "sides": sides}


def points(rules, tally):
    """Returns the sides' points for a game's first deal, or None if it is refused."""
    state = GameState(Setup(rules, 4, 0))
    try:
        state.record_tally(state.variant.read_tally(tally))
    except BadTally:
        return None
    return side_scores(state.totals(), True)


def record(*deals, **rules):
    header = {"format": "trickbook/1", "game": "trix", "players": ["Ala", "Omar", "Ruth", "Sam"], "first": 0}
    return {**header, "rules": RULES | rules, "deals": list(deals)}


@pytest.mark.parametrize("self_capture", ["leader_gains", "single"])
@pytest.mark.parametrize("complex", [False, True])
def test_played_deals_score_the_same_by_side_under_any_house_rules(complex, self_capture):
    rng, stories = Random(f"{complex} {self_capture}"), set()
    for _ in range(40):
        fixed = {"partners": True, "complex": complex, "self_capture": self_capture, "kingdoms": 2}
        rules = resolve("trix", random_options(rng, "trix", 4) | {"doubling": rng.random() < 0.8} | fixed, 4)
        state, variant = random_game(rng, rules), variant_of(rules)
        for deal in state.deals:
            by_seat = variant.write_tally(deal.tally)
            by_side = as_partners_would_write(by_seat, rules)
            assert points(rules, by_side) == side_scores(deal.points, True)
            assert for_sides(state.setup, by_seat) == by_side
            for order in ([2, 1, 0, 3], [0, 3, 2, 1], [1, 0, 3, 2], [3, 2, 1, 0]):
                moved = as_partners_would_write(variant.swap_seats(by_seat, order), rules)
                assert variant.swap_seats(by_side, order) == moved
            stories |= {(each.taker ^ each.by, (each.leader or 0) % 2 == each.by % 2) for each in deal.tally.doubled}
    # The doubler, their partner and an opponent have each taken a doubled card, on either side's lead.
    assert stories >= set(product((0, 1, 2), (False, True)))


def test_complex_by_side_is_accepted_exactly_when_the_cards_can_fall_that_way():
    rules = resolve("trix", RULES, 4)
    for king, queens, diamonds, tricks in product(range(2), range(5), range(14), range(14)):
        counts = [(king, 1 - king), (queens, 4 - queens), (diamonds, 13 - diamonds), (tricks, 13 - tricks)]
        sides = list(zip(*counts, strict=True))
        # One side has the queen of diamonds, which is one card with two penalties.
        possible = any(
            sides[owner][1] and sides[owner][2] and all(
                k + q + d - (side == owner) <= 4 * t for side, (k, q, d, t) in enumerate(sides)
            )
            for owner in (0, 1)
        )  # fmt: skip
        expected = [-75 * k - 25 * q - 10 * d - 15 * t for k, q, d, t in sides] if possible else None
        taken = dict(zip(TAKEN, map(list, counts), strict=True))
        assert points(rules, {"contract": "complex", "sides": {"taken": taken}}) == expected


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"taken": TAKEN | {"queens": [1, 2]}}, "must add up to 4, not 3"),
        ({"taken": TAKEN | {"queens": [5, -1]}}, "each of the two sides"),
        ({"taken": TAKEN | {"queens": [1, 3, 0, 0]}}, "each of the two sides"),
        ({"doubled": [{"card": "KH", "by": 0, "taker": 1}]}, "taken by a side that took one"),
        ({"doubled": [{"card": "KH", "by": 2, "taker": 0}]}, "taken by a side that took one"),
        ({"doubled": [{"card": "QS", "by": 0, "taker": 1}] * 2}, "listed once"),
        ({"doubled": [{"card": card, "by": 1, "taker": 0} for card in ("QS", "QH")]}, "a side that took one"),
        ({"doubled": [{"card": "KH", "by": 0, "taker": 0}]}, "Say whether the doubler took"),
        ({"doubled": [{"card": "KH", "by": 1, "taker": 0, "forced": True}]}, "was not forced"),
        ({"doubled": [{"card": "AS", "by": 1, "taker": 0}]}, "cannot be doubled"),
    ],
)
def test_an_impossible_tally_by_side_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(record({"contract": "complex", "sides": {"taken": TAKEN} | changes}))


@pytest.mark.parametrize(
    ("deal", "rules", "cause"),
    [
        ({"sides": {"out": [0, 0, 0, 1]}}, {}, "sides 0 and 1 twice"),
        ({"sides": {"out": [0, 1, 2, 3]}}, {}, "sides 0 and 1 twice"),
        ({"sides": {"out": [0, 1, 0, 1]}, "out": [0, 1, 2, 3]}, {}, "not both"),
        ({"sides": [0, 1, 0, 1]}, {}, "must be an object"),
        ({"sides": {"out": [0, 1, 0, 1]}}, {"partners": False}, "Only a game of partners"),
    ],
)
def test_the_form_itself_is_checked(deal, rules, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(record({"contract": "trix", **deal}, **rules))


def test_a_record_may_mix_both_forms_and_keeps_each():
    doubled = [{"card": "KH", "by": 0, "taker": 0, "forced": True}]
    deals = [
        {"contract": "complex", "sides": {"taken": TAKEN, "doubled": doubled}},
        {"contract": "trix", "out": [2, 1, 3, 0]},
    ]
    checked = check_record(record(*deals))
    assert orjson.loads(write_record(*checked))["deals"] == deals
    assert checked.state.scored_by_side() == [1]
    assert [line.split() for line in score_sheet(checked).splitlines()[1:]] == [
        ["Deal", "Ala", "/", "Ruth", "Omar", "/", "Sam"],
        ["1", "complex", "-315", "-185"],
        ["2", "trix", "250", "250"],
        ["Total", "-65", "65"],
    ]
