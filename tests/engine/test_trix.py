from random import Random

import pytest

from engine.cards import DECK, hand_of
from engine.errors import BadTally, IllegalMove
from engine.rules import TrixRules, resolve
from engine.trix.deal import TrixDeal
from engine.trix.scoring import Double, TrixTally, score
from tests.random_play import random_game, random_options

# Seat 0 has the spades, 1 the hearts, 2 the clubs and 3 the diamonds.
SUITED = [list(DECK[start : start + 13]) for start in range(0, 52, 13)]


def dealt(moves="", swaps=(), **options):
    other = {one: two for pair in swaps for one, two in (pair.split(), pair.split()[::-1])}
    rules = TrixRules(**options)
    deal = TrixDeal(rules, [hand_of([other.get(card, card) for card in hand]) for hand in SUITED], 0, rules.contracts)
    for move in moves.split():
        deal.apply(move)
    return deal


@pytest.mark.parametrize("seed", range(30))
def test_every_kingdom_sums_to_zero_at_the_default_penalties(seed):
    rng = Random(seed)
    options = {name: value for name, value in random_options(rng, "trix", 4).items() if "penalty" not in name}
    state = random_game(rng, resolve("trix", options, 4))
    sums = {}
    for deal_record in state.deals:
        sums[deal_record.plan.kingdom] = sums.get(deal_record.plan.kingdom, 0) + sum(deal_record.points)
    assert sums == dict.fromkeys(range(1, options.get("kingdoms", 4) + 1), 0)


def test_other_penalties_shift_the_kingdoms_sum():
    state = random_game(Random(1), TrixRules(kingdoms=1, diamond_penalty=15, trick_penalty=20))
    assert sum(state.totals()) == 325 - 13 * 35


def test_an_owner_with_no_jack_knocks():
    deal = dealt("trix", swaps=["JS 2H"])
    assert (deal.turn, deal.view(None).turns, deal.legal_moves()) == (1, ((0, None),), ("JS", "JH"))


def test_rows_grow_a_card_at_a_time_in_both_directions():
    deal = dealt("trix JS JH JC JD")
    assert deal.legal_moves() == ("TS", "QS")
    with pytest.raises(IllegalMove, match="neither a jack nor next"):
        deal.apply("KS")


def test_trix_ends_when_the_third_seat_goes_out():
    deal = dealt("trix")
    while deal.turn is not None:
        deal.apply(deal.legal_moves()[0])
    assert deal.view(None).held == (0, 0, 0, 1)
    assert score(deal.rules, deal.tally()) == (200, 150, 100, 50)


def test_twos_are_shown_after_four_turns_counting_knocks():
    deal = dealt("trix JH JC", swaps=["JS 3H"], open_twos=True)
    assert deal.view(None).shown == ((), (), (), ())
    deal.apply("JD")
    assert deal.view(None).shown == (("2S",), ("2H",), ("2C",), ("2D",))
    assert dealt("trix JS JH JC JD").view(None).shown == ((), (), (), ())


@pytest.mark.parametrize("partners", [True, False])
def test_twos_stay_hidden_when_one_side_has_all_four(partners):
    deal = dealt("trix JS JH JC JD", swaps=["2H 3S", "2D 3C"], open_twos=True, partners=partners)
    assert any(deal.view(None).shown) is not partners


def test_every_seat_is_asked_about_doubling_even_with_nothing_to_double():
    deal = dealt("king", doubling=True)
    asked = []
    for answer in ("pass", "double:KH", "pass", "pass"):
        asked.append((deal.turn, deal.legal_moves()))
        deal.apply(answer)
    assert asked == [(0, ("pass",)), (1, ("pass", "double:KH")), (2, ("pass",)), (3, ("pass",))]
    assert (deal.turn, deal.view(3).shown[1]) == (0, ("KH",))


@pytest.mark.parametrize(
    ("double", "self_capture", "points"),
    [
        (Double("KH", by=1, taker=0), "leader_gains", (-150, 75, 0, 0)),
        (Double("KH", by=0, taker=0, leader=3), "leader_gains", (-150, 0, 0, 75)),
        (Double("KH", by=0, taker=0, leader=0), "leader_gains", (-75, 0, 0, 0)),
        (Double("KH", by=0, taker=0, leader=3), "single", (-75, 0, 0, 0)),
    ],
)
def test_a_doubled_card(double, self_capture, points):
    rules = TrixRules(doubling=True, self_capture=self_capture)
    assert score(rules, TrixTally("king", ((1, 0, 0, 0),), (double,))) == points


def test_early_finish_ends_with_the_trick_that_holds_the_last_penalty_card():
    assert dealt("king 2S KH 2C", early_finish=True).turn == 3
    assert dealt("king 2S KH 2C 2D", early_finish=True).turn is None
    assert dealt("king 2S KH 2C 2D").turn == 0


def test_a_heart_cannot_be_led_while_another_suit_is_held():
    with pytest.raises(IllegalMove, match="cannot lead a heart"):
        dealt("king 2H", swaps=["2S 2H"], no_heart_lead=True)
    assert dealt("queens 2H", swaps=["2S 2H"], no_heart_lead=True).turn == 1


def test_the_king_is_forced_only_from_a_seat_that_cannot_follow():
    assert dealt("king 2S", forced_king=True).legal_moves() == ("KH",)
    assert len(dealt("king 2H", swaps=["2S 2H"], forced_king=True).legal_moves()) == 12


@pytest.mark.parametrize(
    ("tally", "cause"),
    [
        (TrixTally("diamonds", ((5, 0, 7, 0),)), "add up to 13, not 12"),
        (TrixTally("queens", ((5, -1, 0, 0),)), "0 or more"),
        (TrixTally("trix", out=(0, 1, 1, 3)), "each of the seats"),
        (TrixTally("complex", ((1, 0, 0, 0), (0, 4, 0, 0), (0, 13, 0, 0), (0, 13, 0, 0))), "do not fit"),
        (TrixTally("king", ((1, 0, 0, 0),), (Double("KH", 0, 1),)), "taken by a seat that took one"),
        (TrixTally("king", ((1, 0, 0, 0),), (Double("KH", 0, 0),)), "who led"),
        (TrixTally("king", ((1, 0, 0, 0),), (Double("QH", 1, 0),)), "cannot be doubled"),
    ],
)
def test_an_impossible_tally_is_refused(tally, cause):
    with pytest.raises(BadTally, match=cause):
        score(TrixRules(doubling=True), tally)
