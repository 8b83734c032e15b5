import pytest

from engine.rules import PlanowanieRules, TrixRules
from games.setup import Setup
from games.variants import variant_of


@pytest.mark.parametrize(
    ("sequence", "ones", "sizes"),
    [
        ("down", "off", "321"),
        ("down", "total", "32111"),
        ("down", "extra", "321111"),
        ("up", "off", "123"),
        ("down_up", "total", "3211123"),
        ("up_down", "total", "111232111"),
    ],
)
def test_hand_sizes_for_three_players(sequence, ones, sizes):
    assert variant_of(PlanowanieRules(3, sequence, ones)).hand_sizes(seats=3) == tuple(map(int, sizes))


def test_the_deal_passes_to_the_next_seat():
    setup = Setup(PlanowanieRules(), seats=3, first=2)
    assert [variant_of(setup.rules).plan_deal(setup, number, []).first for number in range(1, 6)] == [2, 0, 1, 2, 0]


def test_a_kingdom_uses_up_its_contracts_and_then_passes_on():
    setup, chosen = Setup(TrixRules(), 4, first=3), ["trix", "king", "tricks", "queens", "diamonds", "king"]
    assert variant_of(setup.rules).plan_deal(setup, 4, chosen) == (4, 3, 13, 1, ("queens", "diamonds"))
    assert variant_of(setup.rules).plan_deal(setup, 7, chosen) == (
        7,
        0,
        13,
        2,
        ("queens", "diamonds", "tricks", "trix"),
    )
