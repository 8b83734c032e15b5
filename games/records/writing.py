"""A game as a record. The same game always gives the same bytes."""

import hashlib
from collections.abc import Sequence
from typing import Any

import orjson

from engine.rules import changed_options
from games.progress import DealStory, Progress
from games.records import FORMAT
from games.records.tallies import write_tally


def write_record(players: Sequence[str], progress: Progress) -> bytes:
    """One line, with the finished deals only."""
    setup = progress.setup
    record = {
        "format": FORMAT,
        "game": setup.rules.game,
        "rules": changed_options(setup.rules, setup.seats),
        "players": players,
        "first": setup.first,
        "deals": [_deal(story) | ({"void": True} if story.voided else {}) for story in progress.deals],
    }
    if progress.forfeited:
        record["forfeited"] = sorted(progress.forfeited)
    if progress.penalties:
        record["penalties"] = [{"seat": seat, "points": points} for seat, points in progress.penalties]
    if progress.totals_only:
        record["totals_only"] = progress.totals_only._asdict()
    if progress.ended_early:
        record["ended_early"] = True
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def fingerprint(players: Sequence[str], progress: Progress) -> str:
    """Equal for two spellings of one game. It is stored, so it must not change for records that exist today."""
    unfinished = orjson.dumps(progress.open and _deal(progress.open))
    return hashlib.sha256(write_record(players, progress) + unfinished).hexdigest()


def _deal(story: DealStory) -> dict[str, Any]:
    """One whose result was corrected after online play is written as that tally, since its moves would not give it."""
    if story.cards is None or (story.tally and story.position and story.tally != story.position.tally()):
        assert story.tally
        return write_tally(story.tally)
    turned = {"turned": story.cards.turned} if story.plan.kingdom is None else {}
    return {**story.cards.written(), **turned, "moves": " ".join(story.moves)}
