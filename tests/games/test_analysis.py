"""Values, confirmed mistakes and their reasons."""

import json
import re
from itertools import islice
from random import Random

import pytest
from django.utils import translation

from engine.bots.quick import quick_move
from engine.cards import SUIT_MASK, hand_of
from engine.deal import apply_all
from engine.planowanie import PlanowanieDeal
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.deal import TrixDeal
from games.analysis import confirm, value_deals
from games.decisions import Decision, accuracy, choices_in
from games.reasons import Reason, explain
from games.state import start_deal
from games.variants import variant_of
from tests.engine.test_strong_bot import trix_position
from tests.random_play import first_deal, positions, random_game, random_rules, redeal

pytestmark = pytest.mark.laptop


def said(decision):
    return explain(decision.reason, decision.move, decision.better)


def planowanie_position(hand, moves):
    hands = [hand_of(each.split()) for each in ("4S 9H 9D", "5S 8H 8D", hand)]
    deal = PlanowanieDeal(PlanowanieRules(hook=False), hands, 3, "2S", dealer=2)
    apply_all(deal, moves.split())
    return deal.view(2)


def test_a_hopeless_bid_is_a_blunder_and_the_reason_gives_both_chances():
    found = confirm(3, planowanie_position("AS KS QS", "1 0"), "0")
    assert (found.better, found.loss, found.grade) == ("3", 13, "blunder")
    assert said(found) == "If you bid 3, you make it 100% of the time; a bid of 0 is made 0% of the time."


@pytest.mark.parametrize(("partners", "who"), [(False, "you take"), (True, "your side takes")])
def test_taking_the_king_needlessly_is_explained_by_the_king(partners, who):
    hands = ["5H", "6H", "KH", "AH 2H 2S 3S 4S 5S 2C 3C 4C 5C 2D 3D 4D"]
    found = confirm(5, trix_position("king", hands, "5H 6H KH", partners=partners), "AH")
    assert (found.better, found.loss) == ("2H", 75)
    assert said(found) == f"After the A♥ {who} the K♥ 100% of the time; after the 2♥, 0%."


def test_not_doubling_a_safe_king_is_explained_by_who_takes_it():
    view = trix_position("king", ["KH 2H 3H 4H 5H 6H 7H 2S 3S 2C 3C 2D 3D", "", "", ""], "", doubling=True)
    assert re.fullmatch(
        r"Doubling the K♥ pays: an opponent takes it (9\d|100)% of the time\.", said(confirm(2, view, "pass"))
    )


def test_a_contract_that_suits_the_hand_badly_is_a_mistake():
    lows = hand_of("2S 3S 4S 2H 3H 4H 2C 3C 4C 2D 3D 4D 5D".split())
    rest = [card for card in range(52) if not lows >> card & 1]
    hands = [lows, *(sum(1 << card for card in rest[seat::3]) for seat in range(3))]
    found = confirm(1, TrixDeal(TrixRules(), hands, 0, ("tricks", "trix")).view(0), "trix")
    assert re.fullmatch(r"With this hand, Tricks is worth \+\d+ against the table’s average; Trix, −\d+\.", said(found))


def test_the_right_move_and_its_equals_lose_nothing():
    view = planowanie_position("AS KS 2C", "0 0 2 4S 5S")
    assert [(each.loss, each.mistake) for each in (confirm(6, view, move) for move in view.legal)] == [(0, False)] * 2


def test_at_a_mistake_every_other_move_is_played_to_the_end():
    """With the three top trumps every trick is certain, so each bid's points are exact."""
    found = confirm(3, planowanie_position("AS KS QS", "1 0"), "0")
    assert [(each.move, each.points) for each in found.estimates] == [("3", 13), ("0", 0), ("1", -1), ("2", -2)]


def test_what_counts_as_a_mistake_follows_the_penalties_of_the_contract_played():
    variant = variant_of(TrixRules(diamond_penalty=100, trick_penalty=3))
    assert [variant.least_mistake(each) for each in ("queens", "diamonds", "tricks", "")] == [4, 40, 0.8, 40]


def test_no_move_is_a_mistake_once_the_king_has_gone():
    deal = TrixDeal(TrixRules(), [*SUIT_MASK.values()], 0, ("king",))
    apply_all(deal, ["king", "2S", "KH", "2C", "2D", "3S"])
    assert {each.points for each in confirm(7, deal.view(1), "2H").estimates} == {0}


@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_redealing_the_unseen_cards_changes_no_value_or_reason(game):
    rng, reasons = Random(5), 0
    while reasons < 3:
        state = first_deal(rng, *random_rules(rng, game))
        for deal_record in islice(positions(rng, state), 18, 40, 5):
            deal = deal_record.position
            twin = start_deal(state.setup, deal_record.plan, redeal(rng, state.setup, deal_record, deal.turn))
            apply_all(twin, deal_record.moves)
            move = rng.choice(deal.legal_moves())
            found = confirm(1, deal.view(deal.turn), move)
            assert confirm(1, twin.view(twin.turn), move) == found
            reasons += found.mistake


@pytest.mark.parametrize("rules", [TrixRules(kingdoms=1, doubling=True, partners=True), PlanowanieRules(max_hand=6)])
def test_a_whole_game_is_valued_and_random_play_is_less_accurate(rules):
    rng = Random(2)

    def choose(deal):
        return quick_move(deal.view(deal.turn)) if deal.turn % 2 else rng.choice(deal.legal_moves())

    state = random_game(rng, rules, choose=choose)
    found = value_deals(state.setup, state.deals)
    for deal_record, (decisions, suspects, par) in zip(state.deals, found, strict=True):
        assert [each.number for each in decisions] == [number for number, _ in choices_in(state.setup, deal_record)]
        assert set(suspects) <= {each.number for each in decisions if each.loss}
        assert not any(each.mistake for each in decisions)
        if rules.partners:
            assert par[0] + par[1] == pytest.approx(sum(deal_record.points), abs=0.02)
    least = state.variant.least_mistake("")
    random, quick = (
        accuracy([each for deal in found for each in deal.decisions if each.seat % 2 == side], least) for side in (0, 1)
    )
    assert random + 3 < quick < 100


def test_a_decision_comes_back_whole_from_json():
    found = confirm(3, planowanie_position("AS KS QS", "1 0"), "0")
    assert Decision.from_json(json.loads(json.dumps(found))) == found


CARD_REASONS = [*("KH", "QD", "first", "last", "queens", "diamonds", "tricks", "points")]
REASONS = [
    *((about, partners, "TC", "9C") for about in CARD_REASONS for partners in (False, True)),
    *(
        ("made", False, "TC", "9C"),
        ("top_two", False, "TC", "9C"),
        ("made", False, "1", "2"),
        ("points", False, "1", "2"),
    ),
    *(("contract", False, "trix", "king"), ("later", True, "trix", "king"), ("double:QS", False, "pass", "double:QS")),
    *((about, partners, "double:QS", "pass") for about in ("double:QS", "points") for partners in (False, True)),
    ("points", False, "pass", "double:QS,QH"),
]


@pytest.mark.parametrize("language", ["ar", "pl"])
def test_every_reason_is_a_whole_sentence_in_each_language(language):
    for about, partners, move, better in REASONS:
        reason = Reason(about, 0.75, 0.25, partners)
        english = explain(reason, move, better)
        with translation.override(language):
            translated = explain(reason, move, better)
        assert translated != english
        assert sorted(re.findall(r"\d+", translated)) == sorted(re.findall(r"\d+", english))
