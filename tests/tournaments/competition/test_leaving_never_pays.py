"""Ranked by score, a leaver earns the round's lowest points, and must not then win the tie with whoever made them."""

from tests.club import correct, numbered
from tests.tournaments.competition.test_right_places import BY_SCORE, score, set_status, standings


def test_a_pair_that_forfeits_does_not_beat_the_pair_that_stayed_and_lost(night):
    tournament = night.tournament("trix", numbered(2, pairs=True), settings=BY_SCORE, partners=True, kingdoms=1)
    (table,) = night.start(tournament)
    stayed, left = score(night, table, -120, 120)
    correct(night, table, "forfeit", seat=1)
    rows = standings(night, tournament)
    assert [(rows[name]["rank"], rows[name]["points"]) for name in (stayed, left)] == [(1, -120), (2, -120)]
    assert f"{left}</bdi> on forfeits and absences" in night.pages.get(f"/t/{tournament.key}/").text


def test_an_absence_does_not_beat_the_worst_game(night):
    tournament = night.tournament(names=numbered(5), table_size=5, settings=BY_SCORE)
    score(night, night.start(tournament)[0], 10, 10, 10, 10, 10)
    set_status(night, tournament, "P01", "withdrawn")
    worst = score(night, night.start(tournament)[0], 30, 20, 10, -5)[-1]
    rows = standings(night, tournament)
    assert [(rows[name]["rank"], rows[name]["points"]) for name in (worst, "P01")] == [(4, 5), (5, 5)]
