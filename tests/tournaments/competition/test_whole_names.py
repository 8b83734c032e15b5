"""Names on the projector, in the bracket and in the standings, and whom those screens mark."""

import re

import pytest
from django.template import engines
from django.test import Client
from django.utils import translation

from tests.club import Phone, by_number, entrant, finish_tables, numbered, recompute_ratings
from tournaments.competition.desk.slides import Room, Row, divide
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.entrants import attendance
from tournaments.competition.results import publishing
from tournaments.models import Player

WITH_A_CUT = [StagePlan("swiss", 2), StagePlan("knockout", cut=4, seeding="previous", advance=2)]


def play(night, count, stages, rounds, pairs=False):
    tournament = night.tournament("trix", numbered(count, pairs), partners=pairs, settings={"stages": stages})
    for _ in range(rounds):
        finish_tables(night.start(tournament), by_number)
    return tournament


def marked(tournament, mark):
    text = Client().get(f"/t/{tournament.key}/projector/?height=80").text
    return re.findall(rf'<li class="{mark}">\s*<span class="rank">(\d+)<', text)


def render(source, **context):
    return engines.all()[0].from_string(source).render(context)


def shape(rows, room):
    return [[len(column) for column in slide.columns] for slide in divide("", rows, room)]


def test_short_names_share_a_slide_and_long_ones_get_its_width():
    def rows(name):
        return [Row(number, [(name, 1)], 4.6) for number in range(22)]

    assert shape(rows("Omar"), Room()) == [[11, 11]]
    assert shape(rows("Abdulrahman Al-Khatib"), Room()) == [[12], [10]]
    assert shape(rows("Abdulrahman Al-Khatib"), Room(34, 20)) == [[11, 11]]


def test_a_group_is_kept_in_one_column_and_a_name_taller_than_the_screen_is_still_shown():
    groups = [Row(number, [("Omar", 1), ("Ala", 1)], 5, number // 4) for number in range(12)]
    assert shape(groups, Room()) == [[4, 4], [4, 0]]
    assert shape([Row(0, [("W" * 80, 1)], 7)] * 2, Room(8, 8)) == [[1], [1]]
    assert shape([], Room()) == [[0]]


@pytest.mark.parametrize("size", ["width=0&height=1", "width=x&height=-3", f"width={10**9}&height={10**9}"])
def test_the_projector_takes_any_size(night, size):
    assert "P01" in Client().get(f"/t/{play(night, 8, WITH_A_CUT, 0).key}/projector/?{size}").text


def test_the_projector_marks_the_cut_and_at_the_end_the_podium(night):
    tournament = play(night, 16, WITH_A_CUT, 2)
    assert (len(marked(tournament, "through")), marked(tournament, "podium")) == (4, [])
    assert max(map(int, marked(tournament, "through"))) <= 4
    finish_tables(night.start(tournament), by_number)
    assert (marked(tournament, "through"), marked(tournament, "podium")) == ([], ["1", "2", "3"])


def test_nobody_goes_on_from_standings_that_were_published_before_the_cut(night):
    tournament = play(night, 16, WITH_A_CUT, 2)
    root = f"/t/{tournament.key}/"

    def promises():
        rows = night.api.get(f"/api/tournaments/{tournament.key}/standings/").json()["results"]
        return {
            any(row["cut"] for row in rows),
            "who go on" in night.pages.get(root).text,
            "qualifying place" in Client().get(f"{root}embed/").text,
            bool(marked(tournament, "through")),
        }

    assert promises() == {True}
    publishing.publish(tournament=tournament, by=night.account)
    assert promises() == {False}
    publishing.reopen(tournament=tournament, by=night.account)
    assert promises() == {True}


def test_a_name_is_a_link_only_for_those_who_may_open_it(night):
    tournament = play(night, 4, [StagePlan("rotation", 2)], 1, pairs=True)
    pair = entrant(tournament, "P01")
    attendance.substitute(entrant=pair, by=None, player_id=pair.partner_id, name="Nadim")

    def links(client, **headers):
        text = client.get(f"/t/{tournament.key}/", headers=headers).text
        return {name: path for path, name in re.findall(r'<a href="(/players/\d+/)"><bdi>(.+?)<', text)}

    everyone = {each.name: f"/players/{each.pk}/" for each in Player.objects.exclude(name="Nadim")}
    assert links(night.pages) == links(Phone(pair.player).pages) == everyone
    assert links(Client()) == {}
    # A member's shared refresh keeps its links, which open nothing for a stranger.
    assert links(Client(), **{"Trickbook-Member": "1"}) == everyone
    assert Client().get(everyone["P01"]).status_code == 404


def test_a_published_club_links_its_rated_players_for_everyone(night):
    night.club.published = True
    night.club.save()
    tournament = play(night, 5, [StagePlan("rotation", 2)], 1)
    recompute_ratings(night.club.pk, tournament.pool)
    paths = re.findall(r'href="(/players/\d+/)"', Client().get(f"/t/{tournament.key}/").text)
    assert [Client().get(path).status_code for path in paths] == [200] * 4


@pytest.mark.parametrize(
    ("stage", "rounds", "opens_at", "champions"),
    [
        (StagePlan("knockout", third_place=True), 1, "Final", 0),
        (StagePlan("knockout", third_place=True), 2, "Final", 1),
        (StagePlan("knockout"), 0, "Semi-final 1", 0),
        (StagePlan("double_elimination"), 4, "Final", 1),
    ],
)
def test_the_bracket_opens_at_the_match_that_matters(night, stage, rounds, opens_at, champions):
    text = Client().get(f"/t/{play(night, 4, [stage], rounds, pairs=True).key}/bracket/").text
    assert re.search(r"opens-here.*\s*<p><span>(.+?)<", text)[1] == opens_at
    assert text.count('"won champion') == champions


@pytest.mark.parametrize(
    ("name", "isolated"),
    [
        ("Ala / Omar", ["Ala / Omar"]),
        ("ليلى / <b>Omar", ["ليلى", "&lt;b&gt;Omar"]),
        ("الجولة 2 / 3", ["الجولة 2 / 3"]),
    ],
)
def test_partners_who_read_in_opposite_directions_are_kept_apart(name, isolated):
    assert re.findall("<bdi>(.+?)</bdi>", render("{{ text|name }}", text=name)) == isolated


@pytest.mark.parametrize(("language", "starts"), [("en", ["0.0", "75.0"]), ("ar", ["25.0", "0.0"])])
def test_bars_run_the_way_their_key_does(language, starts):
    source = '{% import "players/bars.html" as bars %}{{ bars.shares([("good", "", 3), ("poor", "", 1)]) }}'
    with translation.override(language):
        assert re.findall(r'<rect [^>]* x="(.+?)%', render(source)) == starts
