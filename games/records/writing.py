"""Writes a game as a JSON record. The same game always gives the same bytes."""

import hashlib
from collections.abc import Sequence
from typing import Any

import orjson

from engine.rules import changed_options
from games.records import FORMAT
from games.state import DealRecord, GameState


def write_record(players: Sequence[str], state: GameState) -> bytes:
    """Return a game's record as one line of JSON, with the finished deals only."""
    setup = state.setup
    record = {
        "format": FORMAT,
        "game": setup.rules.game,
        "rules": changed_options(setup.rules, setup.seats),
        "players": players,
        "first": setup.first,
        "deals": [
            _deal(state, deal_record) | ({"void": True} if deal_record.voided else {}) for deal_record in state.deals
        ],
    }
    if state.forfeited:
        record["forfeited"] = sorted(state.forfeited)
    if state.penalties:
        record["penalties"] = [{"seat": seat, "points": points} for seat, points in state.penalties]
    if state.totals_only:
        record["totals_only"] = state.totals_only._asdict()
    if state.ended_early:
        record["ended_early"] = True
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def fingerprint(players: Sequence[str], state: GameState) -> str:
    """Return a hash of a game that is the same however its record was spelled.

    It is stored, so it must not change for records that exist today.
    """
    unfinished = orjson.dumps(state.open and _deal(state, state.open))
    return hashlib.sha256(write_record(players, state) + unfinished).hexdigest()


def _deal(state: GameState, deal_record: DealRecord) -> dict[str, Any]:
    """Return one deal as record data: its cards and moves, or its tally if it has no cards.

    A deal whose result was corrected after online play is written as that tally, since its moves would not give it.
    """
    if deal_record.cards is None or (
        deal_record.tally and deal_record.position and deal_record.tally != deal_record.position.tally()
    ):
        assert deal_record.tally
        return state.variant.write_tally(deal_record.tally)
    turned = {"turned": deal_record.cards.turned} if state.variant.turns_up_a_card else {}
    return {**deal_record.cards.written(), **turned, "moves": " ".join(deal_record.moves)}
