from itertools import islice
from random import Random

import pytest

from engine.bots.counting import moves_made
from engine.bots.judgement import judge
from engine.bots.laying import order_out
from engine.bots.quick import quick_move
from engine.bots.strong import estimate_moves, strong_move
from engine.bots.table import TableMemory
from engine.bots.worlds import worlds
from engine.cards import DECK, cards_in, hand_of
from engine.deal import apply_all
from engine.planowanie import PlanowanieDeal, score
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.deal import TrixDeal
from games.state import start_deal
from tests.random_play import first_deal, positions, random_rules, redeal

pytestmark = pytest.mark.laptop

HOUSE = dict.fromkeys(("partners", "open_twos", "doubling", "no_heart_lead", "forced_king", "early_finish"), True)


def random_position(rng):
    if rng.random() < 0.35:
        seats = rng.randint(2, 7)
        size = rng.randint(1, 52 // seats)
        deck = rng.sample(DECK, 52)
        hands = [hand_of(deck[seat * size :][:size]) for seat in range(seats)]
        deal = PlanowanieDeal(PlanowanieRules(), hands, size, next(iter(deck[seats * size :]), None), 0)
    else:
        rules = TrixRules(complex=rng.random() < 0.3, **{name: rng.random() < 0.7 for name in HOUSE})
        deck = rng.sample(DECK, 52)
        deal = TrixDeal(rules, [hand_of(deck[seat::4]) for seat in range(4)], rng.randrange(4), rules.contracts)
    passed = []
    while deal.turn is not None:
        passed.append(deal.copy())
        deal.apply(rng.choice(deal.legal_moves()))
    return rng.choice(passed)


def test_every_sampled_deal_looks_the_same_to_its_seat():
    rng, redealt = Random(3), 0
    for _ in range(250):
        deal = random_position(rng)
        view = deal.view(deal.turn)
        others = list(islice(worlds(view, rng), 30))
        assert {other.view(view.seat) for other in others} == {view}
        twin, neighbour = others[-1], (view.seat + 1) % len(view.held)
        redealt += twin.view(neighbour).hand != deal.view(neighbour).hand
    assert redealt > 200


def advice(deal):
    view = deal.view(deal.turn)
    return strong_move(view, 1, 500), estimate_moves(view, 1, 500)


@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_redealing_the_unseen_cards_changes_no_advice(game):
    """The other deal is made from the real hands, with neither a view nor the bot's own sampling."""
    rng, redealt = Random(3), 0
    while redealt < 100:
        state = first_deal(rng, *random_rules(rng, game))
        for deal_record in islice(positions(rng, state), 150):
            deal = deal_record.position
            if deal.legal_moves()[1:] and rng.random() < (0.3 if len(deal_record.moves) < 3 else 0.05):
                cards = redeal(rng, state.setup, deal_record, deal.turn)
                twin = start_deal(state.setup, deal_record.plan, cards)
                apply_all(twin, deal_record.moves)
                move, estimates = advice(deal)
                assert move in deal.legal_moves()
                assert advice(twin) == (move, estimates)
                redealt += cards != deal_record.cards


def test_twos_that_stay_hidden_are_all_on_one_side():
    rng, rules = Random(4), TrixRules(partners=True, open_twos=True)
    for _ in range(6):
        deck = rng.sample([card for card in DECK if card[0] != "2"], 48)
        hands = [["2S", "2H", "2C", *deck[:10]], deck[10:23], ["2D", *deck[23:35]], deck[35:]]
        deal = TrixDeal(rules, [*map(hand_of, hands)], 0, ("trix",))
        while deal.turn is not None:
            view = deal.view(deal.turn)
            assert {other.view(view.seat) for other in islice(worlds(view, rng), 0, 75, 25)} == {view}
            deal.apply(rng.choice(deal.legal_moves()))


def test_a_high_bid_is_taken_to_mean_trumps():
    def trumps_after(bid):
        hands = [hand_of(each.split()) for each in ("2H 3H 4H 5H", "2C 3C 4C 5C", "2D 3D 4D 5D")]
        deal = PlanowanieDeal(PlanowanieRules(), hands, 4, "2S", dealer=2)
        deal.apply(bid)
        return sum(
            card[1] == "S" for each in islice(worlds(deal.view(1), Random(1)), 300) for card in each.view(0).hand
        )

    assert trumps_after("3") > 2 * trumps_after("0")


def test_a_seat_that_opens_a_row_for_others_is_taken_to_have_had_no_better_jack():
    view = trix_position("trix", ["JS", "2H 3H", "", ""], "JS")
    hands = [each.view(0).hand for each in islice(worlds(view, Random(1)), 600)]
    jacks = [card for card in ("JH", "JC", "JD") if card not in view.hand]
    assert sum(card in hand for hand in hands for card in jacks) < 0.85 * len(hands) * len(jacks) * 12 / 38


def test_the_fast_layout_ends_as_the_engine_does():
    rng, checked = Random(5), 0
    while checked < 30:
        deal = random_position(rng)
        if deal.view(None).phase == "layout":
            foreseen, checked = order_out(deal.play), checked + 1
            while deal.turn is not None:
                deal.apply(quick_move(deal.view(deal.turn)))
            assert foreseen == deal.tally().out


@pytest.mark.parametrize(("seats", "size"), [(2, 26), (3, 17), (4, 10), (5, 2), (7, 7)])
def test_judgement_alone_beats_the_quick_bot_at_any_table(seats, size):
    rng, rules, lead = Random(6), PlanowanieRules(), 0
    for dealer in range(100):
        deck = rng.sample(DECK, 52)
        hands = [hand_of(deck[seat * size :][:size]) for seat in range(seats)]
        deal = PlanowanieDeal(rules, hands, size, next(iter(deck[seats * size :]), None), dealer % seats)
        table = TableMemory(deal.copy(), deal.view(None))
        while deal.turn is not None:
            deal.apply(quick_move(deal.view(deal.turn)))
        while (seat := table.deal.turn) is not None:
            view = table.deal.view(seat)
            if seat:
                table.apply(quick_move(view))
            else:
                points = judge(table)
                assert points == judge(TableMemory(table.deal, view))
                table.apply(view.legal[points.index(max(points))])
        lead += score(rules, table.deal.tally(), seats, size)[0] - score(rules, deal.tally(), seats, size)[0]
    assert lead > 100


def trix_position(contract, hands, moves, **options):
    """The cards not named are dealt round the hands that are short."""
    named = [hand.split() for hand in hands]
    rest = list(cards_in(hand_of(DECK) - hand_of([card for hand in named for card in hand])))
    Random(2).shuffle(rest)
    full = [hand_of(hand + [rest.pop() for _ in range(13 - len(hand))]) for hand in named]
    deal = TrixDeal(TrixRules(**options), full, 0, (contract,))
    for move in (contract, *moves.split()):
        deal.apply(move)
    assert len(moves_made(deal.view(None))) == 1 + len(moves.split())
    return deal.view(deal.turn)


NO_CLUBS = "KH 2H 3H 4H 2S 3S 4S 5S 2D 3D 4D 5D 6D"


@pytest.mark.parametrize(
    ("contract", "hands", "moves", "options", "answer"),
    [
        ("king", ["5H", "KH", "6H", "AH 2H"], "5H KH 6H", {}, "not AH"),
        ("king", ["5C", "9C", "6C", "KH 2S 3S 4S 5S 6S 7S 2D 3D 4D 5D 6D 7D"], "5C 9C 6C", {}, "KH"),
        ("queens", ["AS", "3S", "4S", "QS 2S 5H 6H 7H 8H 2C 3C 4C 5C 2D 3D 4D"], "AS 3S 4S", {}, "QS"),
        ("diamonds", ["9D", "8D", "7D", "TD 6D 2H 3H 4H 5H 2S 3S 4S 5S 2C 3C 4C"], "9D 8D 7D", {}, "6D"),
        ("tricks", ["AS", "3S", "4S", "KS 2S 2H 3H 4H 5H 2C 3C 4C 5C 2D 3D 4D"], "AS 3S 4S", {}, "KS"),
        ("complex", ["5C", "9C", "6C", "KH 2S 3S 4S 5S 6S 7S 2D 3D 4D 5D 6D 7D"], "5C 9C 6C", {}, "KH"),
        ("king", ["5C", "9C", "6C", NO_CLUBS.replace("6D", "5H")], "5C 9C 6C", {"partners": True}, "not KH"),
        ("trix", ["JS 2S 3S AS JH 9C 8C KC 9D 8D KD 7D 7C", "", "", ""], "", {}, "JS"),
    ],
)
def test_a_trix_position_with_one_right_answer(contract, hands, moves, options, answer):
    move = strong_move(trix_position(contract, hands, moves, **options), 1, 60_000)
    assert move != answer.removeprefix("not ") if answer.startswith("not") else move == answer


@pytest.mark.parametrize(
    ("hand", "moves", "answer"),
    [
        ("AS KS QS", "1 0", "3"),
        ("2H 3H 2C", "0 0", "0"),
        ("AS 3S 2C", "0 0 2 4S 5S", "AS"),
        ("KS 3S 2C", "1 1 0 AS 5S", "KS"),
    ],
)
def test_a_planowanie_position_with_one_right_answer(hand, moves, answer):
    first = "AS 9H 9D" if moves.endswith("AS 5S") else "4S 9H 9D"
    hands = [hand_of(each.split()) for each in (first, "5S 8H 8D", hand)]
    deal = PlanowanieDeal(PlanowanieRules(hook=False), hands, 3, "2S", dealer=2)
    for move in moves.split():
        deal.apply(move)
    assert strong_move(deal.view(2), 1, 30_000) == answer
