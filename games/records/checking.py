"""Plays a record through the engine, and says where it first goes wrong."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from engine.errors import GameError
from engine.moves import read_moves
from engine.rules import resolve
from engine.translation import gettext as _
from games.dealing import Cards
from games.records import FORMAT
from games.records.errors import BadRecord
from games.records.fields import many, one, optional
from games.setup import Setup
from games.state import GameState
from games.variants import VARIANTS

_TALLY_KEYS: Final = frozenset(key for variant in VARIANTS.values() for key in variant.tally_keys)


class Record(NamedTuple):
    """A checked game record: its players' names and the replayed game."""

    players: tuple[str, ...]
    state: GameState


def check_record(source: object) -> Record:
    """Replay a parsed JSON record and return it as a Record. Raise BadRecord at its first fault."""
    if not isinstance(source, dict):
        raise BadRecord(_("A record must be one JSON object. For several, write one a line"))
    players, setup = _read_header(source)
    state = GameState(setup)
    for number, deal in enumerate(one(source, "deals", list), 1):
        moves: list[str] = []
        try:
            moves = _start(state, deal)
            if moves:
                state.play(moves)
            moves = []
            if "void" in deal and one(deal, "void", bool):
                state.void(number)
        except GameError as error:
            move = len(state.open.moves) + 1 if moves and state.open else 0
            raise BadRecord(error.describe(players), number, move) from None
        except BadRecord as error:
            raise BadRecord(error.cause, number) from None
    if one(source, "ended_early", bool, False):
        if state.over:
            raise BadRecord(_('"ended_early" is true, but every deal was played'))
        state.end()
    for name in ("forfeited", "penalties", "totals_only"):
        try:
            if name in source:
                _read_ruling(state, source, name)
        except GameError as error:
            raise BadRecord(f'"{name}": {error.describe(players)}') from None
    return Record(players, state)


def _read_ruling(state: GameState, source: Mapping[str, Any], name: str) -> None:
    if name == "forfeited":
        for seat in many(source, name, int):
            state.forfeit(seat)
    elif name == "penalties":
        for penalty in many(source, name, dict):
            state.penalize(one(penalty, "seat", int), one(penalty, "points", int))
    else:
        paper = one(source, name, dict)
        state.record_totals(many(paper, "totals", int), one(paper, "deals", int, state.deal_count))


def _read_header(source: Mapping[str, Any]) -> tuple[tuple[str, ...], Setup]:
    if one(source, "format", str) != FORMAT:
        raise BadRecord(_('"format" must be "{format}"').format(format=FORMAT))
    players = many(source, "players", str)
    try:
        rules = resolve(one(source, "game", str), one(source, "rules", dict, {}), len(players))
    except GameError as error:
        raise BadRecord(error.describe()) from None
    first = one(source, "first", int)
    if not 0 <= first < len(players):
        raise BadRecord(_('"first" must be a seat from 0 to {last}').format(last=len(players) - 1))
    return players, Setup(rules, len(players), first)


def _start(state: GameState, deal: object) -> list[str]:
    """Start a record's deal: deal its cards and return the moves to make, or score its tally and return none."""
    if not isinstance(deal, dict):
        raise BadRecord(_("A deal must be a JSON object"))
    if _TALLY_KEYS.isdisjoint(deal):
        state.deal(Cards.read(many(deal, "hands", str), optional(deal, "turned", str)))
        return read_moves(one(deal, "moves", str, ""))
    if "hands" in deal or "moves" in deal:
        raise BadRecord(_("A deal has either hands and moves or a tally, not both"))
    state.record_tally(state.variant.read_tally(deal))
    return []
