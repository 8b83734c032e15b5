import os
import signal
import subprocess
import time
from random import Random

import pytest

from tests.processes import PASSWORD, Server, eventually, manage, migrated, running, sql
from tests.tournaments.ops.playing import Room

pytestmark = pytest.mark.thorough


def worker(server, queue):
    """The id of the server's worker for that queue. One that was killed takes a moment to be replaced."""

    def found():
        return [pid for pid, command in running(server.process.pid).items() if command.endswith(f"worker {queue}")]

    (pid,) = eventually(found)
    return pid


def kill_workers(server):
    killed = [worker(server, queue) for queue in ("batch", "live")]
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: not running(*killed))


def is_computing(pid):
    """An idle worker also wakes now and then, but not at five looks in a row."""
    look = ["ps", "-o", "stat=", "-p", str(pid)]
    return all(subprocess.check_output(look, text=True).strip().startswith("R") for _ in range(5))


def test_every_acknowledged_move_survives_kill_9_once(tmp_path):
    rng, room = Random(1), Room(Server(migrated(tmp_path)), tables=4)
    try:
        with room.playing():
            for _ in range(8):
                room.await_moves(rng.randrange(10, 60))
                # So that the kill falls at a different point of a move each time.
                time.sleep(rng.random() / 50)
                room.server.kill()
                before = set(room.acknowledged)
                room.server = Server(tmp_path, port=room.server.port)
                assert before <= set(room.stored())
                assert manage(tmp_path, "verify").returncode == 0
            room.await_moves()
    finally:
        room.server.kill()
    acknowledged, stored = set(room.acknowledged), room.stored()
    assert len(acknowledged) == len(room.acknowledged) > 100
    assert sorted(stored) == sorted(acknowledged)


def test_bots_clocks_and_ratings_catch_up_after_their_workers_are_killed(tmp_path):
    with Server(migrated(tmp_path), TRICKBOOK_BOT_PAUSE="0.05") as server:
        rules = {"rules": {"max_hand": 2}, "move_seconds": 2, "bank_seconds": 0}
        room = Room(server, tables=1, game="planowanie", **rules)
        (table,) = room.tokens
        # Whoever never moves forfeits, and is not rated.
        for _ in range(4):
            room.move(table)
        # One seat is left to its clock, until the bot takes that over too.
        for seat in range(3):
            server.api("PATCH", f"tables/{table}/seats/{seat}/", {"bot": True}, room.organizer)
        for moves in (5, 9):
            eventually(lambda moves=moves: len(room.stored()) >= moves, 40)
            kill_workers(server)
        eventually(lambda: server.api("GET", f"tables/{table}/")["view"] is None, 60)
        rated = "clubs/cafe/ratings/?pool=planowanie"
        eventually(lambda: server.api("GET", rated, token=room.organizer)["count"] == 4, 30)
        assert sql(tmp_path, "SELECT count(*) FROM games_event WHERE by_bot AND data IS NOT NULL") != [(0,)]
        assert "stopped with code -9; starting another" in server.output
    assert manage(tmp_path, "verify").returncode == 0


def test_ratings_killed_half_way_are_finished_later(tmp_path):
    rng, file = Random(2), tmp_path / "past.csv"
    rows = [
        f"2020-01-01,{game},P{each},{rng.randrange(99)}" for game in range(45_000) for each in rng.sample(range(40), 4)
    ]
    file.write_text("\n".join(["date,game,player,score", *rows]))
    with Server(migrated(tmp_path)) as server:
        server.new_organizer("cafe")
        eventually(server.healthy)
        assert manage(tmp_path, "import_results", file, "--club", "cafe", "--game", "trix").returncode == 0
        eventually(lambda: is_computing(worker(server, "batch")))
        kill_workers(server)
        assert sql(tmp_path, "SELECT count(*) FROM tournaments_ratingdebt") == [(1,)], "it had already finished"
        eventually(lambda: sql(tmp_path, "SELECT sum(games) FROM tournaments_rating") == [(180_000,)], 60)
    assert manage(tmp_path, "verify").returncode == 0


def test_health_fails_while_a_worker_is_stuck(tmp_path):
    with Server(migrated(tmp_path)) as server:
        eventually(server.healthy)
        live = worker(server, "live")
        os.kill(live, signal.SIGSTOP)
        try:
            eventually(lambda: not server.healthy())
            found = server.request("GET", "/health/")
        finally:
            os.kill(live, signal.SIGCONT)
        assert found == (503, {"ok": False, "database": True, "live_worker": False, "batch_worker": True})
        eventually(server.healthy)


def test_the_log_tells_of_requests_and_faults_but_no_secrets(tmp_path):
    server = Server(migrated(tmp_path), TRICKBOOK_LOG="info")
    try:
        organizer = server.new_organizer("cafe")
        key, table, links = server.start_table(organizer, "cafe", "planowanie", ["A", "B"])
        for path in (f"/t/{key}/", f"/join/{key}/", f"/sign-in/?next=%2Ft%2F{key}%2F"):
            server.request("GET", path)
        server.request("GET", f"/api/tables/{table}/", token=organizer)
        sql(tmp_path, "DROP TABLE tournaments_personallink")
        status, page = server.request("GET", links[0].removeprefix(server.url))
    finally:
        server.kill()
    assert (status, "Something went wrong" in page, "Traceback" in page) == (500, True, False)
    assert '"GET /t/…/ HTTP/1.1" 200' in server.output
    assert "Internal Server Error: /p/…/" in server.output
    assert [each for each in (key, table, organizer, PASSWORD, links[0][-33:-1]) if each in server.output] == []
