"""On PostgreSQL nothing but the order of their locks keeps organizers and players from deadlocking."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.processes import Server, manage, migrated, sql
from tests.tournaments.ops.playing import Room

pytestmark = pytest.mark.thorough


def test_three_organizers_change_things_while_four_tables_play(tmp_path):
    with Server(migrated(tmp_path)) as server:
        room = Room(server, tables=4, move_seconds=1, bank_seconds=600)
        root, until = f"tournaments/{room.key}", time.monotonic() + 8

        def direct(seed):
            rng, statuses = Random(seed), set()
            while time.monotonic() < until:
                table, number = rng.choice([*room.tokens]), rng.randrange(4)
                method, path, body = rng.choice(
                    [
                        ("POST", f"{root}/clock/", {"minutes": 30}),
                        ("PUT", f"{root}/announcement/", {"text": f"New {number}"}),
                        ("POST", f"{root}/entrants/", {"names": [f"New {number}"]}),
                        ("PATCH", f"players/{rng.randint(1, 16)}/", {"name": f"New {number}"}),
                        ("POST", f"players/{rng.randint(17, 30)}/erase/", None),
                        ("PATCH", f"tables/{table}/direction/", {"more_minutes": 1}),
                        ("DELETE", f"{root}/rounds/1/", None),
                    ]
                )
                statuses.add(server.request(method, f"/api/{path}", body, room.organizer)[0])
            return statuses

        with room.playing(), ThreadPoolExecutor() as pool:
            room.await_moves()
            statuses = set().union(*pool.map(direct, range(3)))
        assert ({200, 201} <= statuses, max(statuses) < 500) == (True, True)
    assert sql(tmp_path, "SELECT name_key FROM tournaments_player GROUP BY name_key HAVING count(*) > 1") == []
    assert manage(tmp_path, "verify").returncode == 0


def test_guesses_that_arrive_together_are_all_counted(tmp_path):
    with Server(migrated(tmp_path)) as server, ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda _: server.request("POST", "/api/devices/", {"link": "x"})[0], range(60)))
    assert sorted(statuses) == [400] * 30 + [429] * 30
