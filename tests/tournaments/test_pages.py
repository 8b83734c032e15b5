import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.club import Phone, finish_deal, game_of
from tests.processes import PASSWORD
from tournaments.clubs.accounts import services as accounts_services
from tournaments.models import Account, Table, Tournament
from tournaments.ratings.job import update_ratings

HTMX = {"HX-Request": "true"}


def test_the_first_link_makes_one_account_and_club_and_then_is_spent(db):
    link, browser = accounts_services.invite(club=None), Client()
    form = {"club_name": "Klub Łódź", "username": "Ola", "password": "password"}
    refused = browser.post(link, form).text
    assert "too common" in refused
    assert 'value="Klub Łódź"' in refused
    assert browser.post(link, {**form, "password": PASSWORD}).url == "/c/klub-lodz/"
    assert Client().post(link, {**form, "username": "thief", "password": PASSWORD}).status_code == 404
    assert Account.objects.get().owns_site
    assert Client().post("/sign-in/", {"username": "OLA", "password": PASSWORD}).status_code == 302


def test_the_form_refuses_impossible_rules_and_keeps_what_was_typed(night):
    form = {"name": "Big hands", "game": "planowanie", "round_count": 2, "table_size": 5, "planowanie-max_hand": 13}
    page = night.pages.post("/c/cafe/new/", form).text
    assert "5 players cannot get 13 cards each" in page
    assert 'value="Big hands"' in page
    night.pages.post("/c/cafe/new/", {**form, "table_size": 4, "planowanie-hook": "on", "trix-partners": "on"})
    assert Tournament.objects.get().options == {"max_hand": 13}


def test_settings_can_be_saved_in_mid_tournament_without_touching_the_rules(night):
    table, _ = night.table(max_hand=3, hook=False)
    night.pages.post(f"/t/{table.tournament.key}/settings/", {"name": "Friday", "table_size": 4})
    tournament = Tournament.objects.get()
    assert (tournament.name, tournament.round_count, tournament.options) == (
        "Friday",
        3,
        {"max_hand": 3, "hook": False},
    )


def test_links_use_the_configured_address_and_never_the_requests_host(night, settings):
    path = f"/t/{night.tournament().key}/links/"
    page = night.pages.post(path, headers={"Host": "localhost:9"}).text
    assert "localhost:9" not in page
    assert "make run LAN=1" in page
    settings.SITE_URL = "https://cards.example.org"
    page = night.pages.post(path).text
    assert page.count('href="https://cards.example.org/p/') == 4
    # The fifth is that of the link for everyone.
    assert page.count('class="qr"') == 5
    assert "LAN=1" not in page


@pytest.mark.parametrize(
    ("seat", "move", "seq", "status", "message"),
    [(1, "11", 2, 400, "You must bid from 0 to 10."), (2, "1", 2, 409, "not your turn"), (1, "1", 1, 409, "moved on")],
)
def test_a_refused_move_says_why(night, seat, move, seq, status, message):
    table, phones = night.table()
    reply = phones[seat].pages.post(f"/g/{table.key}/move/", {"move": move, "seq": seq}, headers=HTMX)
    assert (reply.status_code, game_of(table).seq) == (status, 2)
    assert message in reply.text


def test_the_hooked_bid_is_disabled_and_explained(night):
    table, phones = night.table(max_hand=3)
    for phone in phones[1:]:
        phone.move(table, "0")
    page = phones[0].pages.get(table.get_absolute_url())
    assert 'value="3" disabled' in page.text
    assert "you cannot bid 3" in page.text
    assert page["Cache-Control"] == "no-store"


@pytest.mark.parametrize(("game", "options"), [("planowanie", {"max_hand": 3}), ("trix", {"doubling": True})])
def test_every_move_of_a_finished_deal_has_a_page(night, game, options):
    table, phones = night.table(game, **options)
    finish_deal(table, phones)
    last = game_of(table).events.filter(deal=1).count() - 1
    # Each page draws all the positions, so a few of them try every one from every seat.
    for move in (0, 1, 2, 3, last):
        assert f'"muted">{move} / {last}<' in Client().get(f"/g/{table.key}/replay/1/{move}/?seat={move % 4}").text
    assert Client().get(f"/g/{table.key}/replay/1/{last + 1}/").status_code == 404


def test_a_stranger_can_start_a_practice_game_and_find_it_again(db):
    browser = Client()
    table = browser.post("/practice/", {"game": "planowanie", "table_size": 7}).url
    assert browser.get(table).text.count('id="hand-') == 7
    assert table in browser.get("/").text
    assert table in browser.get("/games/").text
    assert 'id="hand' not in Client().get(table).text
    assert Table.objects.get().seats.filter(bot=True).count() == 6


def test_query_counts_do_not_grow_with_the_field(night):
    counts = []
    night.pages.get("/practice/")  # Sets the device cookie, which costs the desk a query.
    night.tournament()  # The home page lists other tournaments with one more query, however many.
    for size in (4, 40):
        tournament = night.tournament(names=[f"P{size}-{n}" for n in range(size)], max_hand=1)
        night.play_round(tournament)
        night.start(tournament)
        update_ratings(night.club.pk, "planowanie")
        home, phone = tournament.get_absolute_url(), Phone(tournament.entrants.first().player)
        with CaptureQueriesContext(connection) as queries:
            for path in (
                "",
                "desk/",
                "rounds/",
                "entrants/",
                "history/",
                "format/",
                "projector/",
                "print/",
                "print/sheets/",
                "print/standings/",
                "standings.xlsx",
            ):
                assert night.pages.get(home + path).status_code == 200
            for path in ("entrants/", "standings/", "rounds/", "rounds/2/tables/", "history/", "stages/"):
                assert night.api.get(f"/api/tournaments/{tournament.key}/{path}").status_code == 200
            for path in ("/c/cafe/", "/c/cafe/ratings/", "/c/cafe/members/", "/account/"):
                assert night.pages.get(path).status_code == 200
            assert phone.pages.get("/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_finished_table_leads_to_the_next_and_the_home_page_keeps_up(night):
    table, phones = night.table(max_hand=1)
    assert "points" not in phones[0].pages.get("/").text
    finish_deal(table, phones)
    assert "</b> of 4, with" in phones[0].pages.get("/").text
    (following,) = night.start(table.tournament)
    assert following.get_absolute_url() in phones[0].pages.get(table.get_absolute_url()).text


def test_a_move_takes_four_reads_and_two_writes(night):
    table, phones = night.table(max_hand=3)
    finish_deal(table, phones)
    game = game_of(table)
    with CaptureQueriesContext(connection) as queries:
        phones[game.turn].pages.post(f"/g/{table.key}/move/", {"move": "0", "seq": game.seq}, headers=HTMX)
    assert len([query for query in queries.captured_queries if "SAVEPOINT" not in query["sql"]]) == 6
    assert game_of(table).seq == game.seq + 1
