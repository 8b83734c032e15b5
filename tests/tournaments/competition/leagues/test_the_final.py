"""What the pages call the games after a league."""

import re

from django.urls import reverse

from tests.tournaments.competition.cups import Cup, knockout
from tests.tournaments.competition.leagues.league import FINAL, SmallLeague


def test_the_final_is_not_called_round_2(night):
    league = SmallLeague(night, 4, FINAL)
    league.play(1, 2, 3, 4)
    table = league.begin_final()
    seen = [league.phone(1).pages.get(page).text for page in ("/", reverse("pad", args=[table.key]))]
    seen += [night.pages.get(league.page + page).text for page in ("", "rounds/", "print/", "projector/")]
    seen.append(night.pages.get(league.page + "desk/").text.partition("Lately")[0])
    for text in seen:
        assert "Final table" in text and not re.search(r"[Rr]ound \d", text)


def test_a_knockouts_fixtures_keep_their_names_at_the_table(night):
    cup = Cup(night, 4, knockout(cut=None, cut_per_group=False, seeding="hand", third_place=True))
    titles = [cup.play(cup.match(name)).title for name in ("Semi-final 1", "Semi-final 2", "Third place")]
    assert titles == ["Semi-final, table 1", "Semi-final, table 2", "Finals, table 1"]


def test_what_holds_up_the_final_is_called_a_league_game(night):
    league = SmallLeague(night, 4, FINAL)
    table = league.start(1, 2)
    assert league.api.post(league.path + "rounds/").json()["detail"].startswith("League game 1: it is still")
    league.at(table, "result", {"totals": [1, 0]}, by=1)
    assert league.api.post(league.path + "rounds/").json()["detail"].startswith("League game 1: the result")


def test_a_leagues_settings_leave_out_what_it_ignores(night):
    league = SmallLeague(night, 4)
    league.play(1, 2)
    saved = night.pages.post(league.page + "settings/", {"name": "Office", "venue": "The kitchen"})
    page = night.pages.get(league.page + "settings/").text
    assert saved.status_code == 302 and "The kitchen" in page
    assert "Seconds a move" in page and "Round 1 starts" not in page and "Minutes a round" not in page
