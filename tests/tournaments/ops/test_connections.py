"""Many connections, and requests that arrive in pieces or stop arriving."""

import http.client
import json
import resource
import socket
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.processes import ROOT, Server, eventually, migrated, with_ulimit
from tests.tournaments.ops.playing import Room
from tournaments.ops.connections.limits import LiveSockets, raise_open_files_limit

pytestmark = pytest.mark.laptop

IMPATIENT = (
    sys.executable,
    "-c",
    f"import sys; sys.path[0] = {str(ROOT)!r}; from tournaments.ops import cli; "
    "from tournaments.ops.connections import limits; limits.STALL_SECONDS = 1; cli.main()",
)


@pytest.fixture(autouse=True)
def files_for_the_phones():
    raise_open_files_limit()


def open_pages(stack, server, path, count, address="192.0.2.1"):
    """As a proxy on this machine would for that address. Gives the number that were let in."""
    uri, headers = f"ws://127.0.0.1:{server.port}{path}", {"X-Forwarded-For": address}
    for opened in range(count):
        try:
            stack.enter_context(connect(uri, proxy=None, additional_headers=headers, ping_interval=None))
        except InvalidStatus:
            return opened
    return count


def one_table(server):
    room = Room(server, tables=1)
    (table,) = room.tokens
    return room, table, server.api("GET", f"tables/{table}/")["socket"]


@pytest.mark.thorough
def test_a_hall_gets_in_where_the_soft_limit_on_open_files_is_a_macs(tmp_path):
    with Server(migrated(tmp_path), program=with_ulimit("-Sn 256")) as server, ExitStack() as stack:
        room, table, path = one_table(server)
        assert open_pages(stack, server, path, 600) == 600
        room.move(table)
        assert "Refusing" not in server.output


@pytest.mark.thorough
def test_at_the_hard_limit_sockets_are_refused_and_logged_and_play_goes_on(tmp_path):
    with Server(migrated(tmp_path), program=with_ulimit("-n 256")) as server, ExitStack() as stack:
        room, table, path = one_table(server)
        with ExitStack() as hall:
            assert open_pages(hall, server, path, 256) == 117
            assert open_pages(hall, server, path, 1) == 0
            assert open_pages(stack, server, path, 256, "192.0.2.2") == 19
            for _ in range(300):
                hall.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            eventually(lambda: "Refusing connections: 156 are open" in server.output)
            eventually(lambda: answers(server))
            room.move(table)
        assert server.output.count("Refusing sockets for live pages from 192.0.2.1: it has 117 open") == 1
        assert "Refusing sockets for live pages: 136 are open" in server.output
        eventually(lambda: open_pages(stack, server, path, 1))


@pytest.mark.thorough
def test_silent_connections_from_one_address_make_way_for_requests(tmp_path):
    with (
        Server(migrated(tmp_path), program=with_ulimit("-n 256"), FORWARDED_ALLOW_IPS="") as server,
        ExitStack() as stack,
    ):
        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 9)) for _ in range(150)]
        assert server.request("GET", "/")[0] == 200
        assert "Refusing connections from 127.0.0.1: it has 136 open" in server.output
        assert silent[0].recv(1) == b""


def answers(server):
    with suppress(OSError):
        return server.request("GET", "/")[0] == 200


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("connections")), program=IMPATIENT) as server:
        server.token = server.new_organizer("cafe")
        yield server


def begin(server, line, framing, kind="application/json"):
    client = socket.create_connection(("127.0.0.1", server.port), 15)
    headers = f"Host: localhost\r\nAuthorization: Token {server.token}\r\nContent-Type: {kind}\r\n{framing}"
    client.sendall(f"{line} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    return client


def answer_to(client):
    with client, http.client.HTTPResponse(client) as reply:
        reply.begin()
        return reply.status, json.loads(reply.read())


def in_chunks(server, line, pieces, **options):
    client = begin(server, line, "Transfer-Encoding: chunked", **options)
    for piece in (*pieces, b""):
        client.sendall(b"%x\r\n%s\r\n" % (len(piece), piece))
    return answer_to(client)


@pytest.mark.parametrize("padding", [1, (1 << 18) - 18, 1 << 20])
def test_a_chunked_request_is_carried_out(server, padding):
    name = f"{padding:06}"[:6]
    pieces = [b'{"name": ', b" " * padding, f'"{name}"}}'.encode()]
    assert in_chunks(server, "PATCH /api/clubs/cafe/", pieces)[0] == 200
    assert server.api("GET", "clubs/cafe/", token=server.token)["name"] == name


def test_a_chunked_request_has_the_same_limits(server):
    megabyte = b" " * (1 << 20)
    assert in_chunks(server, "PATCH /api/clubs/cafe/", [megabyte] * 51)[1]["code"] == "too_large"
    assert "over 2.5 MB" in in_chunks(server, "PATCH /api/clubs/cafe/", [megabyte] * 3)[1]["detail"]


def test_a_stalled_upload_is_told_so_and_changes_nothing(server):
    clients = [
        (begin(server, "PATCH /api/clubs/cafe/", framing), start)
        for framing, start in (
            ("Content-Length: 99", b'{"name": "Stalled"}'),
            ("Content-Length: 999999", b'{"name": "Stalled"}' + b" " * 300_000),
            ("Transfer-Encoding: chunked", b'13\r\n{"name": "Stalled"}\r\n'),
        )
    ]
    for client, start in clients:
        client.sendall(start)
    for client, _ in clients:
        status, content = answer_to(client)
        assert (status, content["code"]) == (408, "stalled")
    assert server.api("GET", "clubs/cafe/", token=server.token)["name"] != "Stalled"


@pytest.mark.thorough
def test_a_slow_upload_is_taken_but_an_endless_trickle_is_not(server):
    def trickle(spaces):
        client = begin(server, "PATCH /api/clubs/cafe/", f"Content-Length: {spaces + 2}")
        with suppress(OSError):
            for byte in b" " * spaces + b"{}":
                time.sleep(0.2)
                client.send(bytes([byte]))
        return answer_to(client)[0]

    assert (trickle(10), trickle(40)) == (200, 408)


def test_a_connection_that_never_finishes_its_headers_is_closed(server):
    with socket.create_connection(("127.0.0.1", server.port), 9) as client:
        client.sendall(b"POST /api/tokens/ HTTP/1.1\r\nHost: loc")
        assert client.recv(1) == b""


@pytest.mark.thorough
def test_downloads_that_are_never_read_give_up_their_threads(server):
    bundle = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    with ExitStack() as stack:
        clients = [stack.enter_context(socket.socket()) for _ in range(8)]
        for client in clients:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.connect(("127.0.0.1", server.port))
            # More than the system's buffers hold.
            client.sendall(f"GET {bundle} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 9)
        eventually(lambda: all(map(was_dropped, clients)))
        assert server.request("GET", bundle)[0] == 200


def was_dropped(client):
    """Finds out without reading anything. A server ignores blank lines between requests."""
    try:
        client.send(b"\r\n")
    except ConnectionError:
        return True
    return False


def test_with_files_to_spare_an_address_has_4000_sockets_and_keeps_no_other_out(monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (65_536, 65_536))
    sockets = LiveSockets()
    assert sum(sockets.admit("192.0.2.1") for _ in range(4100)) == 4000
    assert sockets.admit("192.0.2.2")
