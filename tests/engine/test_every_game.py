"""What must hold for both games under any options, through the engine's one interface."""

from random import Random

import pytest

from engine.bots.quick import quick_move
from engine.cards import DECK
from engine.errors import IllegalMove, MalformedMove
from engine.moves import BIDS, CONTRACTS
from games.state import start_deal
from tests.random_play import first_deal, positions, random_game, random_rules, redeal

pytestmark = [pytest.mark.parametrize("seed", range(12)), pytest.mark.parametrize("game", ["trix", "planowanie"])]

MOVES = [*DECK, *BIDS[:28], *CONTRACTS, "pass", "double:KH", "double:QS", "double:QH,QD", "double:2C"]


def some_positions(seed, game, share):
    rng = Random(seed)
    state = first_deal(rng, *random_rules(rng, game))
    for deal_record in positions(rng, state):
        if len(deal_record.moves) < 3 or rng.random() < share:
            yield rng, state.setup, deal_record


def all_views(deal, seats):
    return [deal.view(seat) for seat in (None, *range(seats))]


def test_exactly_the_legal_moves_are_accepted_and_a_refusal_changes_nothing(seed, game):
    for _, setup, deal_record in some_positions(seed, game, 0.03):
        deal = deal_record.position
        before, legal = all_views(deal, setup.seats), deal.legal_moves()
        for move in legal:
            deal.copy().apply(move)
        for move in set(MOVES) - set(legal):
            with pytest.raises(IllegalMove) as refusal:
                deal.apply(move)
            assert "{" not in str(refusal.value)
        for text in ("", "1X", "-1", "double:", "double:QS,QS"):
            with pytest.raises(MalformedMove):
                deal.apply(text)
        assert all_views(deal, setup.seats) == before


def test_redealing_the_unseen_cards_leaves_a_view_unchanged(seed, game):
    changed = 0
    for rng, setup, deal_record in some_positions(seed, game, 0.03):
        viewer = rng.choice([None, *range(setup.seats)])
        cards = redeal(rng, setup, deal_record, viewer)
        twin = start_deal(setup, deal_record.plan, cards)
        for move in deal_record.moves:
            twin.apply(move)
        assert twin.view(viewer) == deal_record.position.view(viewer)
        changed += cards != deal_record.cards
    assert changed


def test_the_quick_bot_finishes_the_game(seed, game):
    rng = Random(seed)
    state = random_game(rng, *random_rules(rng, game), choose=lambda deal: quick_move(deal.view(deal.turn)))
    assert len(state.deals) == state.deal_count
    for deal_record in state.deals:
        assert deal_record.position.legal_moves() == ()
        with pytest.raises(IllegalMove, match="already over"):
            deal_record.position.apply("AS")
