from collections import defaultdict
from random import Random
from statistics import mean

import pytest

from engine.bots.quick import quick_move
from engine.rules import resolve
from tests.random_play import random_game


def deals_against_random_players(game, games, **options):
    rng = Random(3)

    def choose(deal):
        return quick_move(deal.view(0)) if deal.turn == 0 else rng.choice(deal.legal_moves())

    return [
        deal_record
        for _ in range(games)
        for deal_record in random_game(rng, resolve(game, options, 4), 4, choose).deals
    ]


@pytest.mark.parametrize("options", [{}, {"complex": True, "doubling": True}])
def test_it_beats_random_players_in_every_trix_contract(options):
    margins = defaultdict(list)
    for deal_record in deals_against_random_players("trix", 25, **options):
        margins[deal_record.tally.contract].append(deal_record.points[0] - mean(deal_record.points[1:]))
    assert min(map(mean, margins.values())) > 8


def test_it_makes_about_half_its_bids():
    deals = deals_against_random_players("planowanie", 40)
    assert mean(deal_record.tally.bids[0] == deal_record.tally.tricks[0] for deal_record in deals) > 0.48
