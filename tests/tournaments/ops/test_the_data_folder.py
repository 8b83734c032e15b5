"""A full disk, a damaged secret, a file in WAL mode, and a file left behind by a move to PostgreSQL."""

import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError, connection

from tests.club import game_of
from tests.processes import LAPTOP, ROOT, Server, environment, eventually, manage, sql
from tests.tournaments.ops.playing import Room
from tournaments.config.data import prepare


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    data = tmp_path_factory.mktemp("club")
    assert manage(data, "create_club", "first", **LAPTOP).returncode == 0
    return data


@pytest.fixture
def data(club, tmp_path):
    return shutil.copytree(club, tmp_path / "data")


def sqlite_full():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.OperationalError) as raised:
        database.executescript("PRAGMA max_page_count=1; CREATE TABLE more (x)")
    return raised.value


@pytest.mark.parametrize("cause", [sqlite_full, psycopg.errors.DiskFull])
def test_on_a_full_disk_pages_and_the_api_name_the_cause(night, cause):
    table, phones = night.table()
    seq, phone = game_of(table).seq, phones[game_of(table).turn]

    def refuse_writes(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError from cause()
        return execute(sql, *more)

    with connection.execute_wrapper(refuse_writes):
        api = phone.api.post(f"/api/tables/{table.key}/moves/", {"move": "1", "seq": seq})
        page = phone.pages.post(f"/g/{table.key}/move/", {"move": "1", "seq": seq}, headers={"HX-Request": "true"})
    assert (api.status_code, api.json()["code"], page.status_code) == (503, "disk_full", 503)
    assert ("disk is full" in page.text, game_of(table).seq) == (True, seq)


def test_a_database_that_stays_locked_is_not_called_a_fault_in_trickbook(night, tmp_path):
    def locked(*_):
        with (
            closing(sqlite3.connect(tmp_path / "file")) as holder,
            closing(sqlite3.connect(tmp_path / "file", 0)) as late,
        ):
            holder.execute("BEGIN EXCLUSIVE")
            with pytest.raises(sqlite3.OperationalError) as raised:
                late.execute("BEGIN EXCLUSIVE")
        raise OperationalError from raised.value

    with connection.execute_wrapper(locked):
        assert night.api.get("/api/clubs/").json()["code"] == "unavailable"


@pytest.mark.thorough
@pytest.mark.laptop
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change a running process's limits")
def test_health_fails_while_nothing_can_be_written_and_then_play_goes_on(data):
    with Server(data) as server:
        assert sql(data, "SELECT count(*) FROM tournaments_heartbeat") == [(1,)]
        room = Room(server, tables=1)
        (table,) = room.tokens
        eventually(server.healthy)
        token, body = chosen = room.next_move(table)
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
        status, health = server.request("GET", "/health/")
        assert (status, health["database"], "disk is full" in health["detail"]) == (503, False, True)
        status, refusal = server.request("POST", f"/api/tables/{table}/moves/", body, token)
        assert (status, refusal["code"], "disk is full" in server.output) == (503, "disk_full", True)
        upload = server.request("PATCH", "/api/clubs/cafe/", {"name": "x" * 300_000}, room.organizer)
        assert (upload[1]["code"], server.request("GET", f"/g/{table}/")[0]) == ("disk_full", 200)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.healthy()
        room.move(table, chosen=chosen)
    assert room.stored() == room.acknowledged


@pytest.mark.laptop
@pytest.mark.parametrize("content", ["", "\n", "\0" * 67])
def test_an_empty_secret_is_replaced(tmp_path, monkeypatch, capsys, content):
    (secret := tmp_path / "secret").write_text(content)
    monkeypatch.setenv("TRICKBOOK_DATA", str(tmp_path))
    prepare()
    made = secret.read_text()
    prepare()
    assert (len(set(made)) > 20, secret.read_text(), secret.stat().st_mode & 0o077) == (True, made, 0)
    assert capsys.readouterr().err.count("was empty") == 1


def journal_mode(data):
    with closing(sqlite3.connect(data / "trickbook.sqlite3")) as database:
        return database.execute("PRAGMA journal_mode").fetchone()[0]


@pytest.mark.laptop
def test_a_newer_sqlite_leaves_the_journal_alone(data):
    newer = "import sqlite3; sqlite3.sqlite_version_info = (3, 51, 3); from tournaments.ops import cli; cli.main()"
    subprocess.run([sys.executable, "-c", newer, "verify"], cwd=ROOT, env=environment(data), check=True)
    assert journal_mode(data) == "delete"


@pytest.mark.laptop
def test_a_file_left_in_wal_mode_opens_with_all_that_its_log_holds(data):
    killed = (
        "import os, sqlite3; database = sqlite3.connect('trickbook.sqlite3'); database.executescript("
        "\"PRAGMA journal_mode=WAL; UPDATE tournaments_club SET name = 'Only in the log'\"); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed], cwd=data, check=True)
    assert b"Only in the log" not in (data / "trickbook.sqlite3").read_bytes()
    assert manage(data, "verify").returncode == 0
    assert (list(data.glob("*-wal")), journal_mode(data)) == ([], "delete")
    assert sql(data, "SELECT name FROM tournaments_club") == [("Only in the log",)]


@pytest.mark.thorough
@pytest.mark.laptop
def test_while_another_program_holds_the_file_in_wal_mode_it_is_served_and_erasure_is_whole(data):
    def holding(email):
        # In another process: closing a file here would release this one's SQLite locks.
        return subprocess.run(["grep", "-rlF", email, data], capture_output=True, text=True).stdout

    with closing(sqlite3.connect(data / "trickbook.sqlite3")) as other:
        other.executescript("PRAGMA journal_mode=WAL; SELECT * FROM tournaments_club")
        with Server(data) as server:
            token, email = server.new_organizer("cafe"), "maja@example.org"
            key = server.api("POST", "tournaments/", {"club": "cafe", "name": "Cup", "game": "trix"}, token)["key"]
            server.api("POST", f"tournaments/{key}/entrants/", {"names": ["Maja"]}, token)
            (member,) = server.api("GET", "clubs/cafe/players/", token=token)["results"]
            server.api("PATCH", f"players/{member['id']}/", {"email": email}, token)
            assert holding(email)
            server.api("POST", f"players/{member['id']}/erase/", None, token)
            eventually(lambda: not holding(email), 5)


@pytest.mark.cluster
def test_after_a_move_to_postgresql_the_old_file_is_never_used_by_mistake(data):
    backup, later = data / "club.backup", data / "later.backup"
    assert manage(data, "backup", backup, **LAPTOP).returncode == manage(data, "restore", backup).returncode == 0
    assert manage(data, "create_club", "second").returncode == 0
    for command in (["backup", later], ["serve", "--port", 0], ["restore", backup], ["dumpdata"]):
        refused = manage(data, *command, **LAPTOP)
        assert (refused.returncode, "DATABASE_URL is not set" in refused.stderr) == (1, True)
    assert manage(data, "backup", later).returncode == 0
    assert manage(data, "restore", later, "--overwrite", **LAPTOP).returncode == 0
    assert '"second"' in manage(data, "dumpdata", "tournaments.club", **LAPTOP).stdout


@pytest.mark.cluster
def test_serving_from_postgresql_counts_as_the_move(data):
    with Server(data):
        assert "DATABASE_URL is not set" in manage(data, "verify", **LAPTOP).stderr
