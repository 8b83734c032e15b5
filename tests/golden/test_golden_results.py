"""Every type of event must always have the effect that it had when it was stored. Never regenerate a log to pass.

A log's `results` give the game as it stood after each event that is more than a plain move or a deal of cards."""

import json
from pathlib import Path
from typing import get_args

import pytest
from django.utils import timezone

from engine import moves
from games import audit, event_types, log
from games.models import Game

LOGS = {path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))}


def result_of(events):
    game = Game.objects.create()
    log.append({game.pk: [log.NewEvent(event_types.LogEntry(*row)) for row in events]}, timezone.now())
    audit.rebuild(game.pk)
    game.refresh_from_db()
    fields = ("totals", "forfeited", "penalties", "totals_only", "deals_finished", "deals_counted", "ended_early")
    return {
        **{name: getattr(game, name) for name in fields},
        "turn": game.turn,
        "over": game.finished_at is not None,
        "sheet": list(game.results.values("first", "tally", "points", "voided")),
    }


@pytest.mark.django_db
@pytest.mark.parametrize("name", [name for name, golden in LOGS.items() if "results" in golden])
def test_a_golden_log_gives_the_results_that_it_always_has(name):
    events, results = LOGS[name]["events"], LOGS[name]["results"]
    assert {seq: result_of(events[: int(seq)]) for seq in results} == results


def test_every_event_type_has_a_golden_log():
    # Any log's views and points pin these. The others count only where a result is given just after one.
    plain = {event_types.CREATED, event_types.DEALT, *get_args(moves.Kind)}
    named = {value for name, value in vars(event_types).items() if name.isupper() and isinstance(value, str)}
    pinned = {
        type
        for golden in LOGS.values()
        for seq, _, type, *_ in golden["events"]
        if type in plain or str(seq) in golden.get("results", ())
    }
    assert pinned == plain | named
