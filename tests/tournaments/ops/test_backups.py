import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.processes import LAPTOP, ON_POSTGRESQL, ROOT, Server, database_for, environment, eventually, manage, sql
from tests.tournaments.ops.playing import Room

pytestmark = pytest.mark.thorough


def holdings(data, **where):
    """The results and score sheets of the first tournament."""
    runs = [manage(data, "export", kind, 1, "--format", "json", **where) for kind in ("results", "sheets")]
    assert [run.stderr for run in runs] == ["", ""]
    return [run.stdout for run in runs]


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    data = tmp_path_factory.mktemp("club")
    manage(data, "simulate", "--game", "planowanie", "--players", 8, "--rounds", 1, **LAPTOP)
    assert manage(data, "backup", data / "club.backup", **LAPTOP).returncode == 0
    return data / "club.backup"


def test_a_backup_during_play_restores_to_the_same_standings_replays_and_tokens(tmp_path):
    file, empty = tmp_path / "club.backup", tmp_path / "empty"
    with Server(tmp_path / "data", "--demo") as server:
        room = Room(server)
        with room.playing():
            eventually(lambda: {table for table, seq, _ in room.acknowledged if seq > 60} == room.tokens.keys(), 90)
            before = set(room.acknowledged)
            assert manage(server.data, "backup", file).returncode == 0
            room.await_moves()
        assert "already serving" in manage(server.data, "restore", file, "--overwrite").stderr
        if ON_POSTGRESQL:
            elsewhere = manage(empty, "restore", file, "--overwrite", DATABASE_URL=database_for(str(server.data)))
            assert "Stop `serve` on every machine" in elsewhere.stderr
        keys = [each["key"] for each in server.api("GET", "tournaments/")["results"]]
        paths = [f"/api/tournaments/{key}/{part}" for key in keys for part in ("standings/", "games.jsonl")]
        paths += [f"/api/tables/{table}/deals/1/" for table in room.tokens]
        shown = [server.request("GET", path) for path in paths]
    assert (manage(empty, "restore", file).returncode, manage(empty, "verify").returncode) == (0, 0)
    with Server(empty, port=server.port) as room.server:
        assert before <= set(room.stored())
        assert [room.server.request("GET", path) for path in paths] == shown
        assert {status for status, _ in shown} == {200}
        with room.playing():
            room.await_moves()
    assert (empty / "secret").read_text() == (server.data / "secret").read_text()


def test_moves_go_on_during_stalled_downloads_uploads_verify_and_backup(tmp_path):
    manage(tmp_path, "simulate", "--game", "trix", "--players", 200, "--rounds", 1)
    ((key,),) = sql(tmp_path, "SELECT key FROM tournaments_tournament")
    os.mkfifo(pipe := tmp_path / "pipe")
    with Server(tmp_path) as server, ExitStack() as stalled:
        room = Room(server)
        download = f"GET /api/tournaments/{key}/events.jsonl HTTP/1.1\r\nHost: localhost\r\n\r\n"
        upload = "POST /api/tokens/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
        for request in (download, upload) * 9:
            client = stalled.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.connect(("127.0.0.1", server.port))
            client.sendall(request.encode())
        with room.playing():
            room.await_moves(30, 60)
            for command in (["verify"], ["backup", pipe]):
                moves = len(room.acknowledged)
                with subprocess.Popen([sys.executable, ROOT / "manage.py", *command], env=environment(tmp_path)) as run:
                    if pipe in command:
                        with pipe.open("rb") as reader:
                            room.await_moves()
                            assert reader.read().startswith(b"SQLite format 3")
                assert (run.returncode, len(room.acknowledged) > moves) == (0, True)


def test_restore_overwrites_only_when_told_and_keeps_what_it_replaces(backup, tmp_path):
    manage(tmp_path, "create_club", "other")
    refused = manage(tmp_path, "restore", backup)
    assert (refused.returncode, "already holds data" in refused.stderr) == (1, True)
    assert sql(tmp_path, "SELECT slug FROM tournaments_club") == [("other",)]
    assert manage(tmp_path, "restore", backup, "--overwrite").returncode == 0
    assert holdings(tmp_path) == holdings(backup.parent, **LAPTOP)
    (kept,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("SELECT slug FROM tournaments_club").fetchall() == [("other",)]
    assert manage(tmp_path / "undone", "restore", kept).returncode == 0
    assert sql(tmp_path / "undone", "SELECT slug FROM tournaments_club") == [("other",)]
    private = (backup, kept, tmp_path / "secret", tmp_path / "trickbook.sqlite3")
    assert [path.stat().st_mode & 0o077 for path in private] == [0] * 4
    with pytest.raises(Exception, match="events are immutable"):
        sql(tmp_path, "DELETE FROM games_event")


@pytest.mark.laptop
def test_a_damaged_foreign_or_newer_file_is_refused(backup, tmp_path):
    whole, file = backup.read_bytes(), tmp_path / "file"
    for content in (whole[: len(whole) // 2], b"name,score\n" * 99, b""):
        file.write_bytes(content)
        assert "not a whole Trickbook backup" in manage(tmp_path, "restore", file).stderr
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_next', '2099-01-01')"
        )
    assert "from a newer Trickbook" in manage(tmp_path, "restore", file).stderr
    assert "no Trickbook data" in manage(tmp_path, "verify").stderr


@pytest.mark.laptop
def test_a_backup_replaces_only_a_backup(backup):
    data = backup.parent
    assert "is not a Trickbook backup" in manage(data, "backup", data / "trickbook.sqlite3").stderr
    assert manage(data, "backup", backup).returncode == 0


@pytest.mark.laptop
def test_a_damaged_database_can_be_restored_over(backup, tmp_path):
    (tmp_path / "trickbook.sqlite3").write_text("rubbish" * 999)
    rescued = backup.parent / "trickbook.sqlite3"
    assert manage(tmp_path, "restore", rescued, "--overwrite").returncode == manage(tmp_path, "verify").returncode == 0
    assert [path.read_text()[:7] for path in (tmp_path / "backups").iterdir()] == ["rubbish"]


@pytest.mark.laptop
def test_serve_backs_up_before_it_migrates(tmp_path):
    manage(tmp_path, "migrate", "tournaments", "0001")
    sql(tmp_path, "INSERT INTO tournaments_club VALUES (1, 'cafe', 'Cafe', 1, 0, 0)")
    with Server(tmp_path) as server:
        assert server.api("GET", "clubs/")["count"] == 1
    (kept,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("SELECT * FROM tournaments_club").fetchall() == [(1, "cafe", "Cafe", 1, 0, 0)]
    assert manage(tmp_path / "other", "restore", kept).returncode == 0
    assert sql(tmp_path / "other", "SELECT slug, time_zone FROM tournaments_club") == [("cafe", "UTC")]


@pytest.mark.cluster
def test_a_club_moves_from_sqlite_to_postgresql_and_back_with_every_row(backup, tmp_path):
    assert manage(tmp_path, "restore", backup).returncode == manage(tmp_path, "verify").returncode == 0
    assert (tmp_path / "trickbook.sqlite3").stat().st_size == 0
    assert holdings(tmp_path) == holdings(backup.parent, **LAPTOP)
    assert manage(tmp_path, "backup", tmp_path / "again").returncode == 0
    assert manage(tmp_path / "laptop", "restore", tmp_path / "again", **LAPTOP).returncode == 0
    dumps = [
        manage(data, "dumpdata", "games", "tournaments", **LAPTOP) for data in (backup.parent, tmp_path / "laptop")
    ]
    assert json.loads(dumps[0].stdout) == json.loads(dumps[1].stdout) != []
    assert manage(tmp_path, "simulate", "--game", "planowanie", "--players", 4, "--rounds", 1).stdout.split()[-1] == "2"
