"""Whom a player has not met, the suggested table, and the pages that show them."""

import re

from tests.tournaments.competition.leagues.league import FINAL, SmallLeague
from tournaments.models import KeptApart, Table


def test_those_not_met_come_first_and_make_the_suggested_table(night):
    league = SmallLeague(night, 10)
    league.play(1, 2, 3, 4)
    league.play(5, 6)
    league.start(9, 10)
    api = league.phone(1).api
    listed = api.get(league.path + "opponents/").json()["results"]
    assert [(each["name"][1:], each["met"], each["playing"]) for each in listed][3:7] == [
        ("08", 0, False),
        ("09", 0, True),
        ("10", 0, True),
        ("02", 1, False),
    ]

    def suggested(*present):
        return api.post(league.path + "suggestion/", {"present": league.ids(*present)}).json()

    assert suggested(2, 3, 5, 6, 7, 8, 9) == {"entrants": league.ids(1, 7, 8, 5), "repeats": 0}
    assert suggested(2, 3, 9) == {"entrants": league.ids(1, 2, 3), "repeats": 3}
    assert "free to play are 1" in suggested(9)["detail"]
    KeptApart.objects.create(one=league.entrant(5), other=league.entrant(7))
    assert suggested(2, 3, 5, 6, 7, 8)["entrants"] == league.ids(1, 7, 8, 6)


def test_a_player_goes_from_home_to_a_game_without_reading_of_rounds(night):
    league = SmallLeague(night, 6, FINAL, min_games=3)
    assert "I cannot come" in league.phone(1).pages.get("/").text
    league.play(1, 2)
    pages, path = league.phone(1).pages, league.page + "league/"
    home = pages.get("/").text
    assert "Games played: 1 of the 3 needed.\nNot met yet: 4." in home
    assert f'href="{path}">Start a league game' in home
    one, three, four = league.ids(1, 3, 4)
    path += f"?present={three}&present={four}&suggest="
    assert re.findall(r'value="(\d+)" selected', pages.get(path).text) == [str(one), str(three), str(four)]
    assert "P03 cannot have two seats" in pages.post(path, {"seat1": one, "seat2": three, "seat3": three}).text
    reply = pages.post(path, {"seat1": four, "seat2": one, "real_cards": ""})
    table = Table.objects.last()
    assert (reply.url, table.real_cards) == (table.get_absolute_url(), True)
    assert [seat.name for seat in table.seats.all()] == ["P04", "P01"]
    seen = [(pages, each) for each in ("/", "/games/", reply.url, league.page, league.page + "rounds/")]
    seen += [(night.pages, league.page + each) for each in ("desk/", "history/", "projector/", "print/standings/")]
    for client, address in seen:
        words = re.sub(r"<[^>]*>", " ", client.get(address, follow=True).text)
        assert not re.findall(r".*\b[Rr]ounds?\b.*", words), address


def test_the_format_page_offers_a_league_and_changes_its_settings(night):
    tournament = night.tournament(names=[f"P{number}" for number in range(11)])
    page = tournament.get_absolute_url() + "format/"
    night.pages.post(page + "league/")
    assert [(plan.format, plan.min_games, plan.cut) for plan in tournament.plans] == [
        ("league", 4, None),
        ("knockout", 0, 4),
    ]
    league = SmallLeague(night, best=2)
    league.play(1, 2)
    form = {"stages_form": "", "stage1-ends": "2040-01-31", "stage1-min_games": 2}
    assert night.pages.post(league.page + "format/", form | {"stage2-advance": 2, "stage2-seeding": "lot"}).url
    (plan,) = league.tournament.plans
    assert (str(plan.ends), plan.min_games, plan.best) == ("2040-01-31", 2, None)


def test_starting_a_game_takes_no_more_queries_as_the_league_grows(night, django_assert_max_num_queries):
    league = SmallLeague(night)
    league.play(1, 2)
    body = {"entrants": league.ids(1, 2)}
    with django_assert_max_num_queries(60) as first:
        key = league.api.post(league.path + "tables/", body).json()["key"]
    queries = len(first)
    league.at(Table.objects.get(key=key), "cancel")
    league.play(1, 3)
    league.play(2, 4)
    with django_assert_max_num_queries(queries):
        assert league.api.post(league.path + "tables/", body).status_code == 201
