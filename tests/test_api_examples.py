"""The programs in docs/api-examples.md, taken from the page and run against a real server."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.processes import ROOT, Server, migrated
from tests.test_docs import parse

pytestmark = pytest.mark.thorough
NAMES = ["Małgorzata", "ليلى"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("examples"))) as server:
        yield server


@pytest.fixture
def start(tmp_path):
    """Save each program under the name in its first line, and give a function that starts one."""
    for block in parse(ROOT / "docs/api-examples.md"):
        if block.info == "python":
            (tmp_path / block.content.splitlines()[0].removeprefix("# ")).write_text(block.content, "utf-8")
    settings = {"cwd": tmp_path, "env": {**os.environ, "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}, "encoding": "utf-8"}
    with ExitStack() as stack:

        def program(*arguments):
            process = stack.enter_context(
                subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, **settings)
            )
            stack.callback(process.terminate)
            return process

        yield program


def printed(process):
    output, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return [line.split("\t") for line in output.splitlines()]


def test_the_bot_finishes_a_practice_game(server, start):
    rows = printed(start("bot.py", server.url))
    assert (len(rows), any(int(total) for _, total in rows)) == (4, True)


def test_two_bots_play_a_tournament_whose_standings_the_script_prints(server, start):
    key, table, links = server.start_table(server.new_organizer("bots"), "bots", "planowanie", NAMES, max_hand=2)
    bots = [start("bot.py", server.url, link) for link in links]
    first, second = map(printed, bots)
    seats = server.api("GET", f"tables/{table}/")["seats"]
    assert first == second == [[seat["name"], str(seat["total"])] for seat in seats]
    standings = server.api("GET", f"tournaments/{key}/standings/")["results"]
    expected = [[str(row["rank"]), row["name"], f"{row['points']:.2f}", str(row["score"])] for row in standings]
    assert printed(start("standings.py", f"{server.url}/t/{key}/")) == expected
