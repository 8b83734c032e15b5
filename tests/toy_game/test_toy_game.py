"""A third game works with no change to the product. Forms list the games on import, so it gets its own process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=120, **options
    )


@pytest.mark.thorough
@pytest.mark.laptop
def test_it_goes_through_the_product():
    done = python("-m", "pytest", "-q", "--ds", "tests.toy_game.settings", "tests/toy_game/scenarios.py")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_replay_command_checks_its_records_without_django():
    deals = [{"won": [0, 1, 0]}, {"hands": ["2S", "AS", "3S"], "moves": "3S 2S AS"}]
    record = {"format": "trickbook/1", "game": "highcard", "rules": {"target": 2}, "players": list("ABC"), "first": 0}
    script = (
        "import sys, tests.toy_game.install, tournaments.ops.cli as cli; cli.main(); assert 'django' not in sys.modules"
    )
    done = python("-c", script, "replay", "--json", "-", input=json.dumps(record | {"deals": deals}))
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"ok": True, "finished": True, "totals": [0, 2, 0], "deals": [[0, 1, 0]] * 2}
