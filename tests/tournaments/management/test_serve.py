import io
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
import segno
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.processes import PASSWORD, Server, eventually, manage, migrated, running, sql
from tournaments.management.commands import serve
from tournaments.models import Account


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve"), "--demo") as server:
        yield server


def seat_players(server, slug, names, **rules):
    organizer = server.new_organizer(slug)
    _, table, links = server.start_table(organizer, slug, "planowanie", names, **rules)
    return organizer, f"tables/{table}/", [server.api("POST", "devices/", {"link": link})["token"] for link in links]


def test_the_demo_is_rated_by_the_worker_and_is_no_organizer(server):
    assert server.invitation.startswith(server.url)
    rated = eventually(lambda: server.api("GET", "clubs/sample-club/ratings/?pool=trix")["results"])
    assert (len(rated), sum(row["games"] for row in rated)) == (11, 5 * 4)


def test_a_second_server_on_the_same_data_or_port_is_refused(server, tmp_path):
    assert "already serving" in manage(server.data, "serve", "--port", 0).stderr
    assert f"Cannot listen on port {server.port}" in manage(tmp_path, "serve", "--port", server.port).stderr


def test_of_racing_moves_one_wins_and_repeats_store_one_event(server):
    _, at, tokens = seat_players(server, "racers", ["A", "B"], hook=False)

    def race(seat, seq, moves):
        bodies = [{"move": move, "seq": seq} for move in moves]
        with ThreadPoolExecutor(len(moves)) as pool:
            return sorted(
                pool.map(lambda body: server.request("POST", f"/api/{at}moves/", body, tokens[seat])[0], bodies)
            )

    assert race(1, 2, "01234567") == [201] + [409] * 7
    assert race(0, 3, "11111111") == [200] * 7 + [201]
    assert server.api("GET", at)["seq"] == 4


def test_organizers_starting_one_round_at_once_start_it_once(server):
    organizer = server.new_organizer("organizers")
    key = server.api("POST", "tournaments/", {"club": "organizers", "name": "Cup", "game": "trix"}, organizer)["key"]
    server.api("POST", f"tournaments/{key}/entrants/", {"names": [f"P{each}" for each in range(24)]}, organizer)
    server.api("POST", f"tournaments/{key}/rounds/", None, organizer)
    ((before,),) = sql(server.data, "SELECT count(*) FROM games_game")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: server.api("POST", f"tournaments/{key}/rounds/1/start/", None, organizer), range(6)))
    assert sql(server.data, "SELECT count(*) FROM games_game") == [(before + 6,)]
    history = server.api("GET", f"tournaments/{key}/history/", token=organizer)["results"]
    assert [each["action"] for each in history].count("round_started") == 1


def test_the_socket_says_only_that_the_table_changed_also_for_the_workers_moves(server):
    organizer, at, tokens = seat_players(server, "listeners", ["A", "B"], hook=False)
    server.api("PATCH", f"{at}seats/0/", {"bot": True}, organizer)
    address = f"ws://127.0.0.1:{server.port}{server.api('GET', at, token=tokens[1])['socket']}"
    with connect(address, proxy=None) as socket:
        server.api("POST", f"{at}moves/", {"move": "1", "seq": 2}, tokens[1])
        topic = address.rpartition("/")[2].rpartition(":")[0]
        assert [socket.recv(9), socket.recv(9)] == [f"{topic} 3", f"{topic} 4"]
    for wrong in ({"uri": address.replace("table:", "table:1")}, {"uri": address, "origin": "http://other.example"}):
        with pytest.raises(InvalidStatus, match="403"), connect(**wrong, proxy=None):
            pass


@pytest.mark.thorough
def test_after_kill_9_no_worker_is_left_and_a_restart_plays_on(tmp_path):
    first = Server(migrated(tmp_path), TRICKBOOK_BOT_PAUSE="600")
    try:
        body = {"link": first.invitation, "username": "ola", "password": PASSWORD, "club_name": "Cafe"}
        organizer = first.api("POST", "invitations/", body)["token"]
        _, table, _ = first.start_table(organizer, "cafe", "planowanie", ["A", "B"])
        first.api("PATCH", f"tables/{table}/seats/1/", {"bot": True}, organizer)
        processes = running(first.process.pid)
    finally:
        first.process.kill()
        first.process.wait()
    assert len(processes) == 3
    eventually(lambda: not running(*processes))
    with Server(tmp_path) as second:
        assert second.invitation is None
        eventually(lambda: second.api("GET", f"tables/{table}/")["seq"] == 3)
        processes = running(second.process.pid)
    assert (second.process.returncode, running(*processes)) == (0, {})


def test_on_a_lan_it_prints_its_address_as_a_qr_code(capsys, settings):
    settings.SITE_URL = "http://192.0.2.7:8000"
    with patch.object(Account.objects, "exists", return_value=True):
        serve.Command()._greet(lan=True, change=None)
    expected = io.StringIO()
    segno.make_qr("http://192.0.2.7:8000/").terminal(out=expected, compact=True)
    assert expected.getvalue() in capsys.readouterr().out


@pytest.mark.thorough
def test_behind_an_https_proxy(tmp_path):
    with Server(migrated(tmp_path), TRICKBOOK_URL="https://cards.example.org") as server:
        proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
        plain, secure = (server.reply("GET", "/sign-in/", **headers)[0] for headers in ({}, proxied))
        assert (plain.status, plain.headers["Location"]) == (301, "https://cards.example.org/sign-in/")
        assert ("Secure" in secure.headers["Set-Cookie"], "Strict-Transport-Security" in secure.headers) == (True, True)
        eventually(server.healthy)
        assert manage(tmp_path, "create_club", "cafe").stdout.startswith("https://cards.example.org/")

        def guess(address):
            return server.request("POST", "/api/devices/", {"link": "x"}, **proxied, **{"X-Forwarded-For": address})[0]

        assert [guess(each) for each in (*["192.0.2.1"] * 31, "192.0.2.2")][-3:] == [400, 429, 400]


def test_a_shared_refresh_is_fresh_and_holds_nothing_personal(server):
    organizer, at, tokens = seat_players(server, "watchers", ["A", "B"])
    key = server.api("GET", "tournaments/?club=watchers", token=organizer)["results"][0]["key"]
    asking = {"Trickbook-Shared": "pl", "HX-Request": "true"}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: server.reply("GET", f"/t/{key}/", **asking), range(4)))
    # Each rendering masks its CSRF token afresh.
    assert (len({content for _, content in replies}) < 4, replies[0][0].headers["Set-Cookie"]) == (True, None)
    server.api("PUT", f"tournaments/{key}/announcement/", {"text": "Tea is served"}, organizer)
    page = server.request("GET", f"/t/{key}/", **asking)[1]
    assert ("Tea is served" in page, 'lang="pl"' in page) == (True, True)
    cookie = {"Cookie": f"trickbook_device={tokens[0]}"}
    table = at.replace("tables", "/g")
    assert ['id="hand"' in server.request("GET", table, **cookie, **more)[1] for more in ({}, asking)] == [True, False]
