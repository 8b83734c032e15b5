import json
from itertools import islice
from random import Random

import numpy as np
import pytest

from engine.bots.playouts import after_moves
from engine.bots.quick import quick_move
from engine.bots.search import generator
from engine.bots.strong import EFFORT, strong_move
from engine.bots.values import line_of, move_values
from engine.bots.worlds import worlds
from engine.cards import BIT, DECK, SUIT_MASK, cards_in, hand_of
from engine.deal import apply_all
from engine.planowanie import PlanowanieDeal, score
from engine.rules import PlanowanieRules, TrixRules
from engine.trix import scoring
from engine.trix.contracts import TITLES
from engine.trix.deal import TrixDeal
from games.state import start_deal
from tests.processes import ROOT
from tests.random_play import first_deal, positions, random_rules, redeal

pytestmark = pytest.mark.laptop

HOUSE = dict.fromkeys(("partners", "open_twos", "doubling", "no_heart_lead", "forced_king", "early_finish"), True)


def random_position(rng):
    """Returns a deal, with the moves that have been made in it."""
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
    passed, moves = [], []
    while deal.turn is not None:
        passed.append((deal.copy(), moves[:]))
        moves.append(rng.choice(deal.legal_moves()))
        deal.apply(moves[-1])
    return rng.choice(passed)


def sampled(view, count):
    """Returns the hands that are left in each of so many sampled deals."""
    return worlds(line_of(view, view.legal[0]).start(), count, generator(1))


def twins(view, moves, count):
    """Yields sampled deals as the engine's own, with the same moves made in them."""
    batch = sampled(view, count)
    for hands in (batch.hands | batch.played)[:, : len(view.held)].tolist():
        if view.rules.game == "trix":
            deal = TrixDeal(view.rules, hands, view.owner, view.contracts)
        else:
            deal = PlanowanieDeal(view.rules, hands, view.size, view.turned, view.dealer)
        apply_all(deal, moves)
        yield deal


def test_every_sampled_deal_looks_the_same_to_its_seat():
    rng, redealt = Random(3), 0
    for _ in range(250):
        deal, moves = random_position(rng)
        view = deal.view(deal.turn)
        others = list(twins(view, moves, 12))
        assert {other.view(view.seat) for other in others} == {view}
        twin, neighbour = others[-1], (view.seat + 1) % len(view.held)
        redealt += twin.view(neighbour).hand != deal.view(neighbour).hand
    assert redealt > 200


def advice(deal):
    view = deal.view(deal.turn)
    return strong_move(view, 1, 300), move_values([view])


@pytest.mark.parametrize("game", ["trix", "planowanie"])
def test_redealing_the_unseen_cards_changes_no_advice(game):
    """The other deal is made from the real hands, with neither a view nor the bot's own sampling."""
    rng, redealt = Random(3), 0
    while redealt < 50:
        state = first_deal(rng, *random_rules(rng, game))
        for deal_record in islice(positions(rng, state), 150):
            deal = deal_record.position
            if deal.legal_moves()[1:] and rng.random() < (0.3 if len(deal_record.moves) < 3 else 0.05):
                cards = redeal(rng, state.setup, deal_record, deal.turn)
                twin = start_deal(state.setup, deal_record.plan, cards)
                apply_all(twin, deal_record.moves)
                move, values = advice(deal)
                assert move in deal.legal_moves()
                assert advice(twin) == (move, values)
                redealt += cards != deal_record.cards


def test_twos_that_stay_hidden_are_all_on_one_side():
    rng, rules = Random(4), TrixRules(partners=True, open_twos=True)
    for _ in range(6):
        deck = rng.sample([card for card in DECK if card[0] != "2"], 48)
        hands = [["2S", "2H", "2C", *deck[:10]], deck[10:23], ["2D", *deck[23:35]], deck[35:]]
        deal = TrixDeal(rules, [*map(hand_of, hands)], 0, ("trix",))
        moves = []
        while deal.turn is not None:
            view = deal.view(deal.turn)
            assert {other.view(view.seat) for other in twins(view, moves, 8)} == {view}
            moves.append(rng.choice(deal.legal_moves()))
            deal.apply(moves[-1])


def test_a_high_bid_is_taken_to_mean_trumps():
    def trumps_after(bid):
        hands = [hand_of(each.split()) for each in ("2H 3H 4H 5H", "2C 3C 4C 5C", "2D 3D 4D 5D")]
        deal = PlanowanieDeal(PlanowanieRules(), hands, 4, "2S", dealer=2)
        deal.apply(bid)
        return np.bitwise_count(sampled(deal.view(1), 300).hands[:, 0] & SUIT_MASK["S"]).sum()

    assert trumps_after("3") > 2 * trumps_after("0")


def test_a_seat_that_throws_away_a_two_is_taken_not_to_hold_that_ace():
    view = trix_position("king", ["5C", NO_CLUBS.replace("KH", "5H"), "6C", "KH"], "5C 2S")
    holding = (sampled(view, 600).hands & BIT["AS"] != 0).mean(0)
    assert 2 * holding[1] < holding[3]


def test_every_move_is_tried_in_the_same_deals():
    view = trix_position("queens", ["QS QH", "", "", ""], "", doubling=True)
    tried = after_moves(view, view.legal, 20, generator(0))
    assert all((each.hands == tried[0].hands).all() for each in tried)
    assert [cards_in(int(each.shown[0, 0])) for each in tried][:3] == [(), ("QS",), ("QH",)]


def test_views_of_every_kind_are_valued_together_as_they_are_alone():
    rng = Random(8)
    views = [deal.view(deal.turn) for deal, _ in (random_position(rng) for _ in range(150))]
    assert {view.phase for view in views} == {"bid", "contract", "double", "tricks", "layout"}
    for view, together in zip(views, move_values(views), strict=True):
        assert list(together) == list(view.legal)
        assert together == pytest.approx(move_values([view])[0], abs=0.01)


def network_takes_a_seat(deals):
    """Plays the deals with the network in seat 0 and quick bots in the rest."""
    while deals := [deal for deal in deals if deal.turn is not None]:
        ours = [deal for deal in deals if deal.turn == 0]
        for deal in [deal for deal in deals if deal.turn]:
            deal.apply(quick_move(deal.view(deal.turn)))
        for deal, values in zip(ours, move_values([deal.view(0) for deal in ours]), strict=True):
            deal.apply(max(values, key=values.get))


def lead_over_the_quick_bot(deals, points):
    alone = [deal.copy() for deal in deals]
    network_takes_a_seat(deals)
    for deal in alone:
        while deal.turn is not None:
            deal.apply(quick_move(deal.view(deal.turn)))
    return (sum(map(points, deals)) - sum(map(points, alone))) / len(deals)


@pytest.mark.parametrize(("seats", "size"), [(2, 26), (3, 17), (4, 10), (5, 3), (7, 7)])
def test_the_network_alone_beats_the_quick_bot_at_any_table(seats, size):
    rng, rules, deals = Random(6), PlanowanieRules(), []
    for dealer in range(120):
        deck = rng.sample(DECK, 52)
        hands = [hand_of(deck[seat * size :][:size]) for seat in range(seats)]
        deals.append(PlanowanieDeal(rules, hands, size, next(iter(deck[seats * size :]), None), dealer % seats))
    assert lead_over_the_quick_bot(deals, lambda deal: score(rules, deal.tally(), seats, size)[0]) > 0.5


def test_the_network_alone_beats_the_quick_bot_at_trix():
    rng, rules = Random(6), TrixRules(early_finish=True, doubling=True)
    decks = [(rng.sample(DECK, 52), contract) for contract in TITLES for _ in range(50)]
    deals = [TrixDeal(rules, [hand_of(deck[seat::4]) for seat in range(4)], 0, (each,)) for deck, each in decks]
    assert lead_over_the_quick_bot(deals, lambda deal: scoring.score(rules, deal.tally())[0]) > 4


def test_the_weights_are_small_and_say_how_they_were_made():
    files = list((ROOT / "engine/bots/weights").glob("*.safetensors"))
    assert 0 < sum(file.stat().st_size for file in files) < 5_000_000
    for file in files:
        kind = file.name.split(".")[0]
        for run in json.loads(file.with_name(f"{kind}.json").read_text()):
            assert run["command"].startswith(f"python -m tests.training {kind} ")
            assert run["decisions"] >= float(run["command"].split()[4]) * 1e6, "the run was not finished"


def trix_position(contract, hands, moves, **options):
    """The cards not named are dealt round the hands that are short."""
    named = [hand.split() for hand in hands]
    rest = list(cards_in(hand_of(DECK) - hand_of([card for hand in named for card in hand])))
    Random(2).shuffle(rest)
    full = [hand_of(hand + [rest.pop() for _ in range(13 - len(hand))]) for hand in named]
    deal = TrixDeal(TrixRules(**options), full, 0, (contract,))
    for move in (contract, *moves.split()):
        deal.apply(move)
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
        ("king", ["KH 2H 3H 4H 5H 6H 7H 2S 3S 2C 3C 2D 3D", "", "", ""], "", {"doubling": True}, "double:KH"),
        ("trix", ["JS 2S 3S AS JH 9C 8C KC 9D 8D KD 7D 7C", "", "", ""], "", {}, "JS"),
    ],
)
@pytest.mark.parametrize("effort", [0, EFFORT])
def test_a_trix_position_with_one_right_answer(contract, hands, moves, options, answer, effort):
    move = strong_move(trix_position(contract, hands, moves, **options), 1, effort)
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
    assert strong_move(deal.view(2), 1) == answer
