"""Schemathesis sends what the schema allows, and what it forbids, to a real server."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import Server, manage, migrated
from tests.tournaments.ops.playing import Room

pytestmark = pytest.mark.thorough

CONFIGURATION = """
[parameters]
slug = "cafe"
{numbers}
[[operations]]
include-path-regex = "^/api/tables/"
parameters = {{ key = "{table}" }}
[[operations]]
include-path-regex = "^/api/tournaments/"
parameters = {{ key = "{tournament}" }}
"""
NUMBERS = "\n".join(f'"path.{name}" = 1' for name in ("number", "entrant_id", "player_id", "season_id"))
# They would end the game, or the token, before the rest had been tried.
LAST = "/(discard|end|forfeit|erase|stop|tokens|links)/$"


@pytest.mark.parametrize(
    ("who", "real_cards"),
    [
        pytest.param("organizer", False, marks=pytest.mark.laptop),
        ("organizer", True),
        pytest.param("player", False, marks=pytest.mark.laptop),
    ],
)
def test_no_request_gets_a_500(tmp_path, who, real_cards):
    with Server(migrated(tmp_path)) as server:
        room = Room(server, tables=2, game="planowanie", rules={"max_hand": 3}, real_cards=real_cards)
        table = next(iter(room.tokens))
        for _ in range(0 if real_cards else 18):
            room.move(table)
        server.api("POST", "clubs/cafe/seasons/", {"name": "Winter", "tournaments": [room.key]}, room.organizer)
        token = room.organizer if who == "organizer" else room.tokens[table][0]
        # Some runs keep to things that exist, and some make up numbers.
        numbers = "" if real_cards else NUMBERS
        (tmp_path / "schemathesis.toml").write_text(
            CONFIGURATION.format(numbers=numbers, table=table, tournament=room.key)
        )
        for selection in ("--exclude-path-regex", "--include-path-regex"):
            command = [
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{server.url}/api/schema/",
                selection,
                LAST,
            ]
            options = "--checks not_a_server_error --phases coverage,fuzzing --max-examples 10 --seed 1 --no-shrink"
            run = subprocess.run(
                [
                    *command,
                    *options.split(),
                    "--suppress-health-check",
                    "all",
                    "--header",
                    f"Authorization: Token {token}",
                ],
                cwd=tmp_path,
                capture_output=True,
                text=True,
            )
            assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    assert manage(tmp_path, "verify").returncode == 0
