"""Several web processes and workers, on PostgreSQL and Redis."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from redis import Redis
from websockets.sync.client import connect

from tests.processes import Server, database_for, eventually, manage, migrated, running
from tests.servers import free_port, postgresql, redis_server
from tests.tournaments.ops.playing import Room

pytestmark = pytest.mark.cluster


def listening(server, table):
    return connect(f"ws://127.0.0.1:{server.port}{server.api('GET', f'tables/{table}/')['socket']}", proxy=None)


def hears(socket, seq):
    return eventually(lambda: socket.recv(15).endswith(f" {seq}"))


def hears_soon(socket, seq):
    with suppress(TimeoutError):
        return eventually(lambda: socket.recv(1).endswith(f" {seq}"))


def test_players_at_one_table_are_on_two_machines_started_at_once(tmp_path):
    shared = {"DATABASE_URL": database_for(str(tmp_path / "0")), "TRICKBOOK_SECRET": "the same on both " * 4}
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        machines = pool.map(
            lambda number: Server(tmp_path / str(number), "--task-workers", str(2 * number), **shared), (0, 1)
        )
        servers = [stack.enter_context(each) for each in machines]
        eventually(servers[0].healthy)
        room = Room(servers[0], tables=1)
        (table,) = room.tokens
        sockets = [stack.enter_context(listening(server, table)) for server in servers]
        for turn in range(12):
            seq = room.move(table, servers[turn % 2])
            assert all(hears(socket, seq) for socket in sockets)
        # The first machine has no workers, so the second moves the bot.
        turn = servers[0].api("GET", f"tables/{table}/")["view"]["turn"]
        servers[0].api("PATCH", f"tables/{table}/seats/{turn}/", {"bot": True}, room.organizer)
        assert hears(sockets[0], seq + 1)


def test_several_web_processes_share_a_port_and_die_with_serve(tmp_path):
    server = Server(migrated(tmp_path), "--workers", "3", TRICKBOOK_LOG="info")
    try:
        room = Room(server, tables=6)
        with room.playing():
            eventually(lambda: len({line.split()[3] for line in server.output.splitlines() if "/moves/" in line}) > 1)
        assert len(running(server.process.pid)) == 5
    finally:
        server.kill()
    assert sorted(room.stored()) == sorted(room.acknowledged)
    assert manage(tmp_path, "verify").returncode == 0


def test_with_redis_down_moves_are_accepted_and_pages_and_bots_catch_up(tmp_path):
    port = free_port()
    with ExitStack() as stack:
        with redis_server(port) as url:
            server = stack.enter_context(Server(tmp_path, REDIS_URL=url))
            eventually(server.healthy)
            room = Room(server, tables=1)
            (table,) = room.tokens
            socket = stack.enter_context(listening(server, table))
            assert hears(socket, room.move(table))
        seq = [room.move(table) for _ in range(3)][-1]
        turn = server.api("GET", f"tables/{table}/")["view"]["turn"]
        server.api("PATCH", f"tables/{table}/seats/{turn}/", {"bot": True}, room.organizer)
        # With no number, a message makes the page look again.
        assert re.fullmatch(r"table:\d+", socket.recv(5))
        # Long enough for the bot to have moved, if it could.
        time.sleep(1)
        assert (server.healthy(), server.api("GET", f"tables/{table}/")["seq"]) == (False, seq)
        with redis_server(port):
            eventually(lambda: server.api("GET", f"tables/{table}/")["seq"] > seq, 40)
            eventually(server.healthy)
            eventually(lambda: server.api("GET", f"tables/{table}/")["view"]["turn"] != turn)
            server.api("PATCH", f"tables/{table}/seats/{turn}/", {"bot": False}, room.organizer)
            # The web process finds Redis again in its own time, and moves made until then have no message.
            eventually(lambda: hears_soon(socket, room.move(table)))


def test_a_page_catches_up_after_redis_has_hung(tmp_path):
    with redis_server() as url, Server(tmp_path, REDIS_URL=url) as server:
        room = Room(server, tables=1)
        (table,) = room.tokens
        with listening(server, table) as socket:
            assert hears(socket, room.move(table))
            Redis.from_url(url).client_pause(2500)
            for _ in range(3):
                room.move(table)
            eventually(lambda: re.fullmatch(r"table:\d+", socket.recv(15)))


def test_with_postgresql_down_the_site_says_so(tmp_path):
    with postgresql() as url:
        server = Server(tmp_path, DATABASE_URL=url)
    try:
        assert [server.request("GET", path)[0] for path in ("/", "/api/clubs/")] == [503, 503]
        assert server.request("GET", "/health/")[1]["database"] is False
    finally:
        server.kill()
