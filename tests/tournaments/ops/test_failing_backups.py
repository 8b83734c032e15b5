"""Backups that are damaged, interrupted or short of room."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.processes import ROOT, environment, manage, with_ulimit

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("club")
    assert manage(data, "create_club", "kawiarnia").returncode == 0
    return data


def patched(data, patch, *arguments):
    """Starts a command after running some Python in its process."""
    code = f"{patch}\nfrom tournaments.ops import cli; cli.main()"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.Popen(command, cwd=ROOT, env=environment(data), stdout=subprocess.PIPE, text=True)


def copies_in(*folders):
    files = [path for folder in folders for path in folder.glob("*/*") if path.is_file()]
    return [path for path in files if path.read_bytes().startswith(b"SQLite")]


@pytest.mark.laptop
def test_a_backup_that_is_short_or_changed_by_one_byte_is_refused(data, tmp_path):
    manage(data, "backup", file := tmp_path / "club.backup")
    whole = file.read_bytes()
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA user_version=0; PRAGMA application_id=0")
    without_checksum = file.read_bytes()
    for content, cause in (
        (whole[:-1], "its end is missing"),
        (without_checksum[:-1], "its end is missing"),
        (whole[:-1] + bytes([whole[-1] ^ 1]), "damaged"),
        (whole.replace(b"kawiarnia", b"kawiarnio"), "damaged"),
    ):
        file.write_bytes(content)
        refused = manage(tmp_path / "new", "restore", file)
        assert (refused.returncode, cause in refused.stderr) == (1, True)
    file.write_bytes(without_checksum)
    assert manage(tmp_path / "new", "restore", file).returncode == 0


# Stops just before the finished copy is put in place.
PAUSING = "import os, time; os.fsync = lambda _: (print(flush=True), time.sleep(60))"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_backup_leaves_no_copy(data, tmp_path, stop):
    usual = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    with patched(data, f"{usual}\n{PAUSING}", "backup", tmp_path / "club.backup") as run:
        run.stdout.readline()
        run.send_signal(stop)
    assert (run.returncode != 0, copies_in(data), list(tmp_path.iterdir())) == (True, [], [])


def test_the_next_backup_removes_what_a_killed_one_left_but_not_what_another_is_writing(data, tmp_path):
    with patched(data, PAUSING, "backup", tmp_path / "first.backup") as run:
        run.stdout.readline()
        assert manage(data, "backup", tmp_path / "second.backup").returncode == 0
        unfinished = copies_in(tmp_path)
        run.kill()
    assert len(unfinished) == 1
    (left := data / "scratch-a1b2c3d4").mkdir()
    (left / "trickbook.sqlite3").write_bytes(unfinished[0].read_bytes())
    assert manage(data, "backup", tmp_path / "second.backup").returncode == 0
    assert copies_in(data, tmp_path) == []


def test_with_the_data_folders_disk_full_a_backup_is_made_on_the_other(data, tmp_path):
    full = f"""
import errno, os, shutil
usage, mkdir = shutil.disk_usage, os.mkdir
shutil.disk_usage = lambda path: usage(path)._replace(free=0) if str(path) == {str(data)!r} else usage(path)
def refuse(path, *more):
    if os.path.dirname(path) == {str(data)!r} and not os.path.exists(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    mkdir(path, *more)
os.mkdir = refuse"""
    with patched(data, full, "backup", file := tmp_path / "club.backup") as run:
        assert run.wait() == 0
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o077) == ([file], 0)
    assert manage(tmp_path / "new", "restore", file).returncode == 0


def test_with_no_room_anywhere_it_says_so_and_keeps_the_earlier_backup(data, tmp_path):
    manage(data, "backup", file := tmp_path / "club.backup")
    earlier = file.read_bytes()
    run = subprocess.run([*with_ulimit("-f 64"), "backup", file], env=environment(data), capture_output=True, text=True)
    assert (run.returncode, "disk is full" in run.stderr, "Traceback" in run.stderr) == (1, True, False)
    assert (file.read_bytes() == earlier, copies_in(data, tmp_path)) == (True, [])
