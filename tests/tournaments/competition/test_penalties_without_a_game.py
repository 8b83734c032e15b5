"""A penalty, or points given back, for someone whose game did not count."""

import pytest

from tests.club import correct, names_at, numbered
from tests.tournaments.competition.test_right_places import score, standings


@pytest.mark.parametrize("ranking", ["score", "table_points"])
def test_a_penalty_in_a_round_with_no_result_lifts_nobody(night, ranking):
    tournament = night.tournament(names=numbered(4), settings={"ranking": ranking, "real_cards": True})
    (table,) = night.start(tournament)
    correct(night, table, "penalty", seat=0, points=50)
    night.api.post(f"/api/tables/{table.key}/end/")
    rows = standings(night, tournament)
    assert [rows[name]["rank"] for name in names_at(table)] == [4, 1, 1, 1]


@pytest.mark.parametrize(("played", "kept"), [(-8, -3), (-3, 0), (20, 0)])
def test_points_given_back_lessen_a_leavers_loss(night, played, kept):
    tournament = night.tournament(names=numbered(4), settings={"real_cards": True})
    (table,) = night.start(tournament)
    leaver = score(night, table, played, 30, 20, 10)[0]
    correct(night, table, "penalty", seat=0, points=-5)
    correct(night, table, "forfeit", seat=0)
    assert standings(night, tournament)[leaver]["score"] == kept
