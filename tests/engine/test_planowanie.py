import pytest

from engine.errors import BadDeal, BadRules, BadTally, IllegalMove
from engine.planowanie import PlanowanieDeal, PlanowanieTally, score
from engine.rules import PlanowanieRules, resolve
from games.dealing import Cards


def dealt(*hands, turned="9C", moves="", **options):
    deal = PlanowanieDeal(PlanowanieRules(**options), Cards.read(hands).hands, len(hands[0].split()), turned, dealer=0)
    for move in moves.split():
        deal.apply(move)
    return deal


def test_the_hook_binds_only_the_dealer_and_holds_with_one_card():
    deal = dealt("2S", "3S", "4S", moves="0")
    assert deal.legal_moves() == ("0", "1")
    deal.apply("0")
    assert (deal.turn, deal.legal_moves(), deal.view(None).hooked) == (0, ("0",), 1)
    with pytest.raises(IllegalMove, match="may not make the bids add up to 1"):
        deal.apply("1")


def test_the_dealer_is_free_once_the_others_overbid_or_without_the_hook():
    assert dealt("2S", "3S", "4S", moves="1 1").legal_moves() == ("0", "1")
    assert dealt("2S", "3S", "4S", moves="0 0", hook=False).legal_moves() == ("0", "1")


def test_a_seat_must_follow_suit_but_need_not_trump():
    deal = dealt("2C 3H", "KD 4H", "2D AC", moves="0 0 0 KD")
    with pytest.raises(IllegalMove, match="must follow diamonds"):
        deal.apply("AC")
    deal.apply("2D")
    assert set(deal.legal_moves()) == {"2C", "3H"}


@pytest.mark.parametrize(("last", "winner"), [("2C", 0), ("AH", 1)])
def test_the_lowest_trump_takes_the_trick_and_another_suits_ace_does_not(last, winner):
    assert dealt("2C AH", "KD 4H", "2D AC", moves=f"0 0 0 KD 2D {last}").turn == winner


def test_the_tally_is_by_seat_although_bids_start_after_the_dealer():
    assert dealt("2S", "3S", "4S", moves="1 1 0 3S 4S 2S").tally() == PlanowanieTally((0, 1, 1), (0, 0, 1))


@pytest.mark.parametrize(
    ("miss", "points"),
    [("minus_bid", (12, 0, -4)), ("zero", (12, 0, 0)), ("tricks", (12, 2, 1)), ("minus_difference", (12, -2, -3))],
)
def test_scoring(miss, points):
    assert score(PlanowanieRules(miss=miss), PlanowanieTally((2, 0, 4), (2, 2, 1)), seats=3, size=5) == points


@pytest.mark.parametrize(
    ("bids", "tricks", "cause"),
    [((1, 1), (1, 1), "add up to 2"), ((0, 0), (1, 0), "add up to 2, not 1"), ((3, 0), (1, 1), "from 0 to 2")],
)
def test_an_impossible_tally_is_refused(bids, tricks, cause):
    with pytest.raises(BadTally, match=cause):
        score(PlanowanieRules(), PlanowanieTally(bids, tricks), seats=2, size=2)


@pytest.mark.parametrize(
    ("hands", "turned", "cause"),
    [
        (("2S", "2S"), "9C", "two of spades is dealt twice"),
        (("2S 2S", "3S 4S"), "9C", "two of spades is dealt twice"),
        (("2S", "3S"), "3S", "three of spades is dealt twice"),
        (("2S", "3S"), None, "must be turned up"),
        (("2S", "3S 4S"), "9C", "1 card, not 2"),
    ],
)
def test_impossible_cards_are_refused(hands, turned, cause):
    with pytest.raises(BadDeal, match=cause):
        dealt(*hands, turned=turned)


def test_the_default_largest_hand_leaves_a_card_to_turn():
    assert [resolve("planowanie", {}, seats).max_hand for seats in range(2, 8)] == [10, 10, 10, 10, 8, 7]


@pytest.mark.parametrize(
    ("options", "seats", "cause"),
    [
        ({"max_hand": 13}, 5, "at most 10"),
        ({}, 8, "2 to 7 players"),
        ({"bonus": True}, 4, "whole number"),
        ({"hook": 1}, 4, "true or false"),
        ({"ones": ["off"]}, 4, "off, total, extra"),
        ({"partners": True}, 4, "no option called 'partners'"),
    ],
)
def test_impossible_rules_are_refused(options, seats, cause):
    with pytest.raises(BadRules, match=cause):
        resolve("planowanie", options, seats)
