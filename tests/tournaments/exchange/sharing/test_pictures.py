"""What each picture and text shows, and to whom."""

import io
import json
from xml.etree import ElementTree

import pytest
from django.test import Client

from tests.club import Phone, by_number, correct, finish_deal, finish_tables, numbered, play_moves
from tests.games.samples import PLANOWANIE
from tests.tournaments.competition.cups import Cup, groups, knockout
from tests.tournaments.exchange.sharing.looking import assert_legible, cards_on, plain, size_of, texts_on
from tournaments.common import limits
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.results import publishing
from tournaments.competition.rounds import previews
from tournaments.competition.share_links.services import replace_tournament_link
from tournaments.exchange.records.services import import_games
from tournaments.exchange.sharing import pictures
from tournaments.models import Player, Season, Table
from tournaments.tables.kitchen.services import keep_score
from tournaments.tables.play.services import play_out

LONG = ["Abdulrahman Al-Khatib", "Małgorzata Wiśniewska", "عبد الرحمن بن محمد الخطيب", "<b>Ala & Co</b>"]


def get(tournament, route, **headers):
    return Client().get(f"/api/tournaments/{tournament.key}/{route}", headers=headers)


def lines(reply):
    assert reply.status_code == 200, reply.text
    return plain(reply.text).splitlines()


def played(night, count=4, **settings):
    tournament = night.tournament(names=numbered(count), max_hand=1, **settings)
    finish_tables(tables := night.start(tournament), by_number)
    return tournament, tables[0]


@pytest.mark.parametrize("route", ["standings.png", "rounds/1/seating.png", "bracket.png"])
def test_a_picture_is_a_png_whatever_is_accepted(night, route):
    tournament = night.tournament(names=LONG, max_hand=1, settings={"stages": [StagePlan("knockout")]})
    night.start(tournament)
    reply = get(tournament, route, accept="text/html")
    assert (reply["Content-Type"], size_of(reply.content)[0]) == ("image/png", 1080)
    assert size_of(get(tournament, f"{route}?preview=true", accept="image/*").content) == (1200, 630)


def test_the_standings_as_text(night):
    tournament, _ = played(night)
    reply = get(tournament, "standings.txt", accept="image/png")
    assert reply["Content-Type"] == "text/plain; charset=utf-8"
    assert lines(reply) == [
        *("Thursday", "Standings after round 1", "Planowanie · 3 rounds", ""),
        *("Points (Score difference)", "1. P01: 1.00 (+1.5)", "2. P02: 0.67 (+0.5)"),
        *("3. P03: 0.33 (−0.5)", "4. P04: 0.00 (−1.5)", ""),
        f"http://127.0.0.1:8000/t/{tournament.key}/",
    ]
    for polish in (get(tournament, "standings.txt?lang=pl"), get(tournament, "standings.txt", accept_language="pl")):
        assert "1. P01: 1,00 (+1,5)" in lines(polish)
        assert lines(polish)[-1].endswith("/?lang=pl")


def test_a_title_in_two_scripts_keeps_its_own_order_in_a_message(night):
    tournament = night.tournament()
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"name": "بطولة Café الخريفية"})
    assert get(tournament, "standings.txt").text.startswith("\u200e\u2068بطولة Café الخريفية\u2069\n")


@pytest.mark.parametrize("language", ["en", "ar", "pl"])
def test_the_longest_names_are_whole_and_touch_nothing(night, drawn, language):
    cup = Cup(night, 8, groups(2), knockout(third_place=True))
    table = cup.play(cup.match(1, 4))
    names = [*LONG, "W" * limits.NAME_LENGTH, "عبد الرحمن " * 7 + "بن"]
    for player, name in zip([seat.player for seat in table.seats.all()], names[2:], strict=True):
        Player.objects.filter(pk=player.pk).update(name=name)
    cup.tournament.entrants.filter(pk=cup.ids[1]).update(team="The " + "very " * 12 + "best")
    cup.api.patch(cup.path, {"name": "M" * limits.NAME_LENGTH})
    paths = [cup.path + each for each in ("standings", "fixtures", "rounds/1/seating", "bracket")]
    for path in (*paths, f"/api/tables/{table.key}/result"):
        reply = Client().get(f"{path}.png?lang={language}&page=1")
        ElementTree.fromstring(reply.content)
        assert_legible(drawn[-1])
        whole = "".join(texts_on(drawn[-1])).replace(" ", "")
        assert "bracket" in path or all(name.replace(" ", "") in whole for name in names[2:]), path
        Client().get(f"{path}.png?lang={language}&preview=true")
        assert_legible(drawn[-1])


def test_a_picture_is_drawn_again_only_when_it_would_differ(night, drawn):
    tournament, table = played(night)
    first = get(tournament, "standings.png")
    assert get(tournament, "standings.png?x=1").content == first.content
    assert get(tournament, "standings.png", if_none_match=first["ETag"]).status_code == 304
    assert len(drawn) == 1
    seat = table.seats.get(player__name="P01")
    assert correct(night, table, "penalty", seat=seat.number, points=50).status_code == 201
    assert get(tournament, "standings.png", if_none_match=first["ETag"]).status_code == 200
    assert texts_on(drawn[-1]).index("P01") > texts_on(drawn[-1]).index("P04")
    Player.objects.filter(name="P02").update(name="Renamed")
    get(tournament, "standings.png")
    assert "Renamed" in texts_on(drawn[-1])
    assert night.api.post(f"/api/players/{seat.player_id}/erase/").status_code < 300
    assert "P01" not in get(tournament, "standings.png").text
    old = tournament.key
    replace_tournament_link(tournament=tournament)
    assert Client().get(f"/api/tournaments/{old}/standings.png").status_code == 404


def test_drawing_is_limited_but_looking_again_is_not(night, drawn, monkeypatch):
    monkeypatch.setattr(limits, "NEW_PICTURES", (1, 2))
    monkeypatch.setattr("tournaments.exchange.sharing.responses.time", lambda: 615)
    path = f"/api/tournaments/{night.tournament().key}/standings.png?lang="
    asked = [("en", 1), ("pl", 1), ("en", 1), ("pl", 2), ("ar", 3)]
    replies = [Client(REMOTE_ADDR=f"127.0.0.{host}").get(path + language) for language, host in asked]
    assert [each.status_code for each in replies] == [200, 429, 200, 200, 429]
    assert replies[1]["Retry-After"] == "45"


def test_a_draft_or_withdrawn_round_has_no_picture(night, drawn):
    tournament = night.tournament(names=numbered(5), table_size=4, game="trix")
    previews.draw_round(tournament=tournament)
    path = f"/api/tournaments/{tournament.key}/rounds/1/"
    assert [each.get(path + "seating.png").status_code for each in (Client(), night.api)] == [404, 404]
    night.api.post(path + "start/")
    text = lines(get(tournament, "rounds/1/seating.txt"))
    assert {"Round 1: the draw", "Table 1", "Sitting out", *(f"• {name}" for name in numbered(5))} <= set(text)
    assert night.api.delete(path).status_code < 300
    assert get(tournament, "rounds/1/seating.png").status_code == 404


@pytest.mark.thorough
def test_a_large_field_has_pages_that_leave_nobody_out(night, drawn):
    tournament = night.tournament(names=(names := numbered(70)), max_hand=1)
    night.start(tournament)
    for route, pages in (("standings.png", 3), ("rounds/1/seating.png", 2)):
        drawn.clear()
        replies = [get(tournament, f"{route}?page={page}") for page in range(1, pages + 2)]
        assert (replies[0]["Trickbook-Pages"], replies[-1].status_code) == (str(pages), 404)
        assert f"Page 1 of {pages}" in texts_on(drawn[0])
        assert sorted(text for each in drawn for text in texts_on(each) if text in names) == names
        root = ElementTree.fromstring(replies[0].content)
        assert int(root.get("width")) * int(root.get("height")) <= pictures.MOST_PIXELS
    assert all(name in get(tournament, "standings.txt").text for name in names)


def test_a_message_says_when_it_is_cut_short(night, monkeypatch):
    monkeypatch.setattr("tournaments.exchange.sharing.standings.ROWS_IN_A_MESSAGE", 3)
    assert "These are the first 3 of 4." in lines(get(night.tournament(), "standings.txt"))


@pytest.mark.parametrize(
    ("format", "count", "size"),
    [("knockout", 37, 2), ("double_elimination", 19, 2), ("knockout", 70, 4)],
)
def test_a_large_brackets_pages_show_every_match(night, drawn, format, count, size):
    stages = [StagePlan(format, advance=size // 2)]
    tournament = night.tournament(names=numbered(count), table_size=size, max_hand=1, settings={"stages": stages})
    night.start(tournament)
    opened = get(tournament, "bracket.png")
    assert set(texts_on(drawn[0])) & set(numbered(count))
    for page in range(int(opened["Trickbook-Pages"])):
        get(tournament, f"bracket.png?page={page + 1}")
        assert_legible(drawn[-1])
    titles = {each["title"] for each in get(tournament, "bracket/?page_size=1000").json()["results"]}
    assert titles | set(numbered(count)) <= {text for each in drawn for text in texts_on(each)}


def test_a_cup_from_its_fixtures_to_its_winner(night):
    cup = Cup(night, 4, groups(1), knockout(cut_per_group=False))
    cup.api.patch(cup.at(cup.match(1, 2)), {"starts_at": "2031-03-06T19:00Z", "place": "Café"})
    own = lines(get(cup.tournament, f"fixtures.txt?entrant={cup.ids[1]}"))
    assert (own.count("• P01 / Q01"), own.count("• P02 / Q02")) == (3, 1)
    assert "Thursday 6 Mar 2031, 19:00 UTC · Café" in own
    cup.walkover(cup.match(3, 4), winner=3)
    assert {"✓ P03 / Q03", "• P04 / Q04 · forfeit"} <= set(lines(get(cup.tournament, "fixtures.txt")))
    cup.play_all()
    assert "1. P01 / Q01: 3.00 (+300) 🟢" in lines(get(cup.tournament, "standings.txt?stage=1"))
    assert "🥇 P01 / Q01: 50 · Winner" in lines(get(cup.tournament, "standings.txt"))
    assert lines(get(cup.tournament, "bracket.txt"))[4:7] == ["Final", "✓ P01 / Q01: 50", "• P02 / Q02: −50"]


def test_a_league_shows_averages_and_who_needs_more_games(night):
    league = night.tournament(names=numbered(4), max_hand=1, settings={"stages": [StagePlan("league", min_games=2)]})
    ids = list(league.entrants.values_list("pk", flat=True))
    assert night.api.post(f"/api/tournaments/{league.key}/tables/", {"entrants": ids}).status_code == 201
    finish_tables(list(league.tables.all()), by_number)
    text = lines(get(league, "standings.txt"))
    assert {"League standings", "Average points (Score difference)", "1. P01: 1.00 (+1.5) · Needs 1 more game"} <= set(
        text
    )
    assert {"League game 1", "• P01: −1"} <= set(lines(get(league, "rounds/1/seating.txt")))


def test_a_kitchen_tables_result_says_that_it_is_unconfirmed_and_names_no_club(night):
    night.tournament(names=numbered(4))
    players = list(night.club.players.order_by("name"))
    phone = Phone(players[0])
    rules = {"game": "trix", "options": {"kingdoms": 1, "partners": True}}
    table = keep_score(
        club=night.club, visitor=phone.visitor, players=[each.pk for each in players], rated=True, **rules
    )
    path = f"/api/tables/{table.key}/result"
    assert Client().get(f"{path}.txt").json()["detail"] == "This table has no result."
    assert phone.api.post(f"{path}/", {"totals": [-120, 120]}).status_code < 300
    text = lines(Client().get(f"{path}.txt"))
    assert {"Result · unconfirmed", "🥇 P02 / P04: 120", "2. P01 / P03: −120"} <= set(text)
    assert night.club.name not in str(text)
    assert night.api.post(f"/api/tables/{table.key}/void/", {"reason": "A trial"}).status_code < 300
    assert Client().get(f"{path}.txt").status_code == 404


@pytest.mark.parametrize("game", ["planowanie", "trix"])
def test_a_position_shows_only_a_finished_deal_and_only_the_hands_asked_for(night, drawn, game):
    table, phones = night.table(game)
    hands = [set(phone.sees(table).view.hand) for phone in phones]
    turned = {getattr(phones[0].sees(table).view, "turned", None)}
    path = f"/api/tables/{table.key}/deals/1/0/position"
    play_moves(table, phones, 2)
    for client in (Client(), phones[0].api, night.api):
        assert [client.get(f"{path}.{each}").status_code for each in ("png", "txt")] == [404, 404]
    finish_deal(table, phones)
    Client().get(f"{path}.png")
    Client().get(f"{path}.png?seat=2")
    assert [cards_on(each) - turned for each in drawn] == [set().union(*hands), hands[2]]
    assert sum(line[:1] in tuple("♠♥♦♣") for line in lines(Client().get(f"{path}.txt?seat=2"))) == 1
    assert Client().get(f"/api/tables/{table.key}/deals/2/0/position.png").status_code == 404


def test_a_duplicate_deal_has_no_picture_until_every_table_has_played_it(night, drawn):
    stages = [StagePlan("rotation", 1, duplicate=True)]
    table, _ = night.start(night.tournament(names=numbered(8), max_hand=1, settings={"stages": stages}))
    play_moves(table, [Phone(seat.player) for seat in table.seats.all()], 8)
    table.game.refresh_from_db()
    assert table.game.sealed
    assert Client().get(f"/api/tables/{table.key}/deals/1/0/position.png").status_code == 404


def test_a_private_clubs_season_is_for_its_members(night, drawn):
    tournament, _ = played(night, round_count=1)
    publishing.publish(tournament=tournament, by=night.account)
    season = Season.objects.create(club=night.club, name="Winter")
    season.tournaments.add(tournament)
    member = Phone(night.club.players.first())
    page, api = (f"{root}/cafe/seasons/{season.pk}/standings" for root in ("/c", "/api/clubs"))
    assert "1. P01: 25" in lines(member.pages.get(f"{page}.txt"))
    assert member.api.get(f"{api}.png").status_code == 200
    assert [Client().get(f"{each}.png").status_code for each in (page, api)] == [404, 404]
    assert tournament.key not in member.pages.get(f"{page}.txt").text


@pytest.mark.parametrize(
    ("route", "status"),
    [
        *(("standings.png?page=0", 400), ("standings.png?lang=xx", 400), (f"standings.png?after={'9' * 30}", 400)),
        *(("standings.png?after=2", 404), ("standings.txt?stage=3", 404), ("bracket.png", 404), ("fixtures.png", 404)),
        (f"rounds/{'9' * 30}/seating.png", 404),
    ],
)
def test_what_is_not_there_is_refused(night, route, status):
    assert get(night.tournament(), route).status_code == status


def test_a_tournament_with_nobody_in_it_has_a_picture(night, drawn):
    tournament = night.tournament()
    night.tampered = True
    tournament.entrants.all().delete()
    assert get(tournament, "standings.png?preview=true").status_code == get(tournament, "standings.png").status_code
    assert "Nobody has been entered yet." in texts_on(drawn[-1])


def test_a_practice_game_and_an_imported_one_have_a_result(night):
    import_games(club=night.club, file=io.BytesIO(json.dumps({**PLANOWANIE, "players": ["Ala", "Omar"]}).encode()))
    practice = Client().post("/api/practice/", {"game": "planowanie", "rules": {"max_hand": 1}}, "application/json")
    assert practice.status_code == 201
    play_out(table=Table.objects.get(club=None))
    for table, name in ((Table.objects.get(club=None), "Bot Pixel"), (night.club.tables.get(), "Omar")):
        text = lines(Client().get(f"/api/tables/{table.key}/result.txt"))
        assert text[:2] == ["Planowanie", "Result"]
        assert f" {name}: " in str(text)
