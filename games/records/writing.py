"""Writes a game as a JSON record. The same game always gives the same bytes."""

import hashlib
from collections.abc import Sequence
from typing import Any

import orjson

from engine.rules import changed_options
from games.records import FORMAT
from games.state import DealRecord, GameState


def write_record(players: Sequence[str], progress: GameState) -> bytes:
    """Return a game's record as one line of JSON, with the finished deals only."""
    setup = progress.setup
    record = {
        "format": FORMAT,
        "game": setup.rules.game,
        "rules": changed_options(setup.rules, setup.seats),
        "players": players,
        "first": setup.first,
        "deals": [
            _deal(progress, deal_record) | ({"void": True} if deal_record.voided else {})
            for deal_record in progress.deals
        ],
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


def fingerprint(players: Sequence[str], progress: GameState) -> str:
    """Return a hash of a game that is the same however its record was spelled.

    It is stored, so it must not change for records that exist today.
    """
    unfinished = orjson.dumps(progress.open and _deal(progress, progress.open))
    return hashlib.sha256(write_record(players, progress) + unfinished).hexdigest()


def _deal(progress: GameState, deal_record: DealRecord) -> dict[str, Any]:
    """Return one deal as record data: its cards and moves, or its tally if it has no cards.

    A deal whose result was corrected after online play is written as that tally, since its moves would not give it.
    """
    if deal_record.cards is None or (
        deal_record.tally and deal_record.position and deal_record.tally != deal_record.position.tally()
    ):
        assert deal_record.tally
        return progress.variant.write_tally(deal_record.tally)
    turned = {"turned": deal_record.cards.turned} if progress.variant.turns_up_a_card else {}
    return {**deal_record.cards.written(), **turned, "moves": " ".join(deal_record.moves)}
