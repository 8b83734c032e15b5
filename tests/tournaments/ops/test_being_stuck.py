"""A server in which something waits for ever."""

import signal
import socket
import sys

import pytest

from tests.processes import ROOT, Server, eventually, migrated, running

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

STUCK = f"""
import os, sys, threading, django
sys.path[0] = {str(ROOT)!r}
from tournaments.config import data
data.prepare()
os.environ["DJANGO_SETTINGS_MODULE"] = "tournaments.config.settings"
django.setup()
from tournaments.config import disk
from tournaments.ops import cli
from tournaments.ops.connections import bodies

def wait_for_ever():
    threading.Event().wait()

def length(scope, stated=bodies.stated_length):
    return wait_for_ever() if scope["path"] == "/in-the-loop/" else stated(scope)

# The health check calls the first in a request's thread, and the event loop calls the second.
disk.database_can_grow, bodies.stated_length = wait_for_ever, length
cli.main()
"""


@pytest.mark.parametrize(("path", "stop"), [("/health/", signal.SIGTERM), ("/in-the-loop/", signal.SIGINT)])
def test_it_says_where_it_is_stuck_and_still_stops(tmp_path, path, stop):
    server = Server(migrated(tmp_path), program=(sys.executable, "-c", STUCK))
    try:
        with socket.create_connection(("127.0.0.1", server.port)) as visitor:
            visitor.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            eventually(lambda: "in wait_for_ever" in server.report())
            processes, logged = running(server.process.pid), len(server.output)
            server.process.send_signal(stop)
            assert server.process.wait(15) == 1
    finally:
        server.kill()
    assert "in wait_for_ever" in server.output[logged:].partition("Timeout (")[2]
    assert len(processes) == 3
    eventually(lambda: not running(*processes))
