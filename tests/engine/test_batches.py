"""The batches that the network trains and searches on, checked against the engine."""

from random import Random

import numpy as np
import pytest

from engine import planowanie
from engine.bots.batches.base import CALL
from engine.bots.inputs import inputs, legal_actions
from engine.bots.values import line_of
from engine.trix import scoring
from tests.training.deals import KINDS, Dealer, random_deal

pytestmark = pytest.mark.laptop


def side_points(deal):
    if isinstance(deal, planowanie.PlanowanieDeal):
        return list(planowanie.score(deal.rules, deal.tally(), len(deal.hands), deal.size))
    points = scoring.score(deal.rules, deal.tally())
    return [each + deal.rules.partners * points[seat - 2] for seat, each in enumerate(points)]


def start(kind, deal):
    view = deal.view(deal.turn)
    row = line_of(view, view.legal[0]).start()
    row.hands[0, : len(view.held)] = deal.hands if kind.name == "planowanie" else deal._dealt
    if view.phase == "contract":
        deal.apply(view.legal[0])
    return row


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_deals_under_mixed_rules_go_in_one_batch_as_each_does_in_the_engine(kind):
    rng = Random(1)
    deals = [random_deal(kind.name, rng) for _ in range(80)]
    batch, owed = kind.join([start(kind, deal) for deal in deals]), [[] for _ in deals]
    while deals:
        legal, known = legal_actions(batch), inputs(batch)
        for row, deal in enumerate(deals):
            if kind.name == "layout" and legal[row, CALL]:
                owed[row] = [CALL]
            elif not owed[row]:
                view = deal.view(deal.turn)
                assert set(np.flatnonzero(legal[row])) == {kind.actions(view, move)[0] for move in view.legal}
                # Made afresh from the view, the row has no other hand, yet is the same to the network.
                fresh = kind.of([view])
                for name, values in vars(fresh).items():
                    assert name == "hands" or (values[0] == getattr(batch, name)[row]).all(), name
                assert all((own[0] == whole[row]).all() for own, whole in zip(inputs(fresh), known, strict=True))
                deal.apply(move := rng.choice(view.legal))
                owed[row] = kind.actions(view, move)
        batch.apply(np.array([each.pop(0) for each in owed]))
        going = [row for row, deal in enumerate(deals) if deal.turn is not None]
        for row in set(range(len(deals))) - set(going):
            over, points = batch[np.array([row])], side_points(deals[row])
            assert over.settled()[0]
            assert [over.outlook(np.array([seat]))[0] for seat in range(len(points))] == points
        batch, deals, owed = batch[np.array(going, int)], [deals[row] for row in going], [owed[row] for row in going]


@pytest.mark.parametrize("name", KINDS)
def test_self_play_deals_whole_hands_from_one_pack(name):
    batch = Dealer(name, 0, stock=50).deal(200)
    assert (np.bitwise_count(batch.hands) == batch.held).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(batch.hands, 1)) == batch.held.sum(1)).all()
    assert not (batch.hands.sum(1) & getattr(batch, "turned", 0)).any()
    assert len(np.unique(batch.hands, axis=0)) > 190
