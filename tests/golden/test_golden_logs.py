"""Logs stored by earlier code must always give the same views and scores. Never regenerate one to pass."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from django.utils import timezone

from engine.presets import PRESETS
from engine.rules import resolve
from games import audit, log
from games.event_types import LogEntry
from games.events import replay
from games.models import Game


@pytest.mark.django_db
@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_a_golden_log_replays_as_it_always_has(path):
    golden = json.loads(path.read_text())
    game = Game.objects.create()
    log.append({game.pk: [log.NewEvent(LogEntry(*row)) for row in golden["events"]]}, timezone.now())
    audit.rebuild(game.pk)
    assert [result.points for result in game.results.all()] == golden["points"]
    entries = log.entries(game.pk)
    for seq, expected in golden["views"].items():
        view = json.loads(json.dumps(asdict(replay(entries[: int(seq)]).open.position.view(expected["seat"]))))
        assert {name: view[name] for name in expected} == expected


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_has_a_golden_log(name):
    created = json.loads((Path(__file__).parent / f"{name}.json").read_text())["events"][0]
    setup = replay([LogEntry(*created)]).setup
    assert setup.rules == resolve(PRESETS[name].game, PRESETS[name].options, setup.seats)
