"""Random actions in every format, with the invariants checked as they go. All the people are invented.

A failure prints its seed and requests. To try other seeds, or one again: `SEEDS=7,300-399 pytest -k chosen_seed`.
"""

import os
from collections import Counter
from random import Random

import pytest
from django.core.cache import cache

from tests.stateful import group_links, paper, reviews, table_codes  # noqa: F401
from tests.stateful.actions import ACTIONS
from tests.stateful.client import Refusal
from tests.stateful.event import Event, NothingToDo
from tests.stateful.finishing import finish
from tests.stateful.invariants import INVARIANTS, Past, check_verify
from tests.stateful.setups import FORMATS
from tests.stateful.worker import Worker

pytestmark = pytest.mark.django_db


def random_weights(rng, wanted):
    """Each run favours a few of the rarer actions, so that they meet each other."""
    return [
        each.weight * (6 if name in wanted else rng.choice([0.2, 0.2, 1, 4]) if each.weight < 5 else 1)
        for name, each in ACTIONS.items()
    ]


def act(event, past, weights):
    """Tries random actions until one sends something. True if it succeeded."""
    while True:
        (name,) = event.rng.choices(list(ACTIONS), weights)
        try:
            ACTIONS[name].do(event)
        except NothingToDo:
            continue
        except Refusal:
            return False
        event.done[name] += 1
        if ACTIONS[name].rewrites:
            past.forget_standings()
        return True


def check(event, past):
    for invariant in INVARIANTS:
        invariant(event)
    past.check(event)


def run(seed, monkeypatch, steps=None, wanted=()):
    """Seeds take the formats in turn. Each stops at a point of its own, from which the organizer must finish."""
    format, rng = list(FORMATS)[seed % len(FORMATS)], Random(seed)
    games = FORMATS[format].games
    game = games[seed % len(games)]
    event, past, weights = Event(rng, Worker(monkeypatch, seed)), Past(), random_weights(rng, wanted)
    cache.clear()
    try:
        event.create(format, game)
        for _ in range(steps or rng.randint(20, 70)):
            # Checking takes far longer than acting, and a fault stays until it is looked for.
            if act(event, past, weights) and rng.random() < 0.3:
                check(event, past)
        finish(event)
        check(event, past)
        reviews.check_reviews(event)
        check_verify(event)
    except BaseException:
        print(f"Seed {seed}, {format}, {game}:", *event.api.log, sep="\n")
        raise
    return event.done


@pytest.mark.parametrize("format", ["swiss", "groups", "double_elimination", "league_final", "cup", "duplicate"])
def test_a_short_run(format, monkeypatch):
    run(list(FORMATS).index(format), monkeypatch, steps=14)


@pytest.mark.thorough
@pytest.mark.laptop
@pytest.mark.timeout(1800)
def test_long_runs_in_which_every_action_succeeds(monkeypatch):
    """One run in each format, and then more that favour whatever has succeeded less than twice."""
    done = sum((run(seed, monkeypatch, steps=40) for seed in range(100, 100 + len(FORMATS))), Counter())
    for seed in range(150, 180):
        if not (wanted := [name for name in ACTIONS if done[name] < 2]):
            break
        done += run(seed, monkeypatch, steps=40, wanted=wanted)
    assert not wanted, done


def chosen_seeds():
    spans = [each.split("-") for each in os.environ.get("SEEDS", "200").split(",")]
    return [seed for span in spans for seed in range(int(span[0]), int(span[-1]) + 1)]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", chosen_seeds())
def test_a_chosen_seed(seed, monkeypatch):
    run(seed, monkeypatch)
