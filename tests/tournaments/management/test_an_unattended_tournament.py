import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.processes import Server, eventually, manage, migrated

pytestmark = pytest.mark.thorough


def play_until(server, tokens, done):
    """Everyone moves as soon as they can."""

    def step():
        for token in tokens:
            for each in server.api("GET", "me/tables/", token=token)["results"][:1]:
                table = server.api("GET", f"tables/{each['key']}/", token=token)
                if table["view"] and table["view"]["legal"]:
                    move = {"move": table["view"]["legal"][0], "seq": table["seq"]}
                    assert server.request("POST", f"/api/tables/{each['key']}/moves/", move, token)[0] in (201, 409)
        return done()

    eventually(step, 90)


def test_it_finishes_although_a_player_vanishes_and_the_server_restarts(tmp_path):
    with Server(migrated(tmp_path)) as server:
        organizer = server.new_organizer("cafe")
        settings = {
            "rules": {"max_hand": 2},
            "table_size": 2,
            "stages": [{"format": "swiss", "rounds": 2, "duplicate": True}],
            "starts_at": (datetime.now(UTC) + timedelta(seconds=2)).isoformat(),
            "break_seconds": 0,
            "move_seconds": 2,
            "bank_seconds": 0,
        }
        key = server.api(
            "POST", "tournaments/", {"club": "cafe", "name": "Online", "game": "planowanie", **settings}, organizer
        )["key"]
        root = f"tournaments/{key}"
        server.api("POST", f"{root}/entrants/", {"names": ["Ala", "Omar", "Ruth", "Sam"]}, organizer)
        links = server.api("POST", f"{root}/links/", None, organizer)["results"]
        *tokens, _ = (server.api("POST", "devices/", {"link": each["link"]})["token"] for each in links)
        eventually(lambda: server.api("GET", f"{root}/rounds/")["count"], 15)
        server.kill()
    # The outage outlasts the first move's clock: its two seconds, and three for a new hand.
    time.sleep(6)
    with Server(tmp_path) as server:
        play_until(server, tokens, lambda: server.api("GET", f"{root}/")["published_at"])
        timed_out = set()
        for round in (1, 2):
            for table in server.api("GET", f"{root}/rounds/{round}/tables/")["results"]:
                events = server.api("GET", f"tables/{table['key']}/events/")["results"]
                timed_out |= {
                    table["seats"][each["seat"]]["name"] for each in events if each["data"] == {"timeout": True}
                }
        assert "Sam" in timed_out
        # Sam never moves, and so forfeits both games.
        games = {row["name"]: row["games"] for row in server.api("GET", f"{root}/standings/")["results"]}
        assert games == {"Ala": 2, "Omar": 2, "Ruth": 2, "Sam": 0}
    assert manage(tmp_path, "verify").returncode == 0
