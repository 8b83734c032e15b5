"""Reads and appends events. Plain SQL, since every move passes here and model instances cost more than
replaying them does."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple

from django.db import connection

from games.event_types import LANDMARKS, LogEntry
from games.events import replay
from games.models import Game
from games.state import GameState

_COLUMNS: Final = ", ".join(LogEntry._fields)
_SELECT: Final = f"SELECT {_COLUMNS} FROM games_event WHERE game_id = %s"
_SELECT_MANY: Final = f"SELECT game_id, {_COLUMNS} FROM games_event WHERE game_id IN ({{}}) ORDER BY game_id, seq"
_RECENT: Final = (
    f"{_SELECT} AND seq < %s AND type IN {LANDMARKS} UNION ALL {_SELECT} AND seq BETWEEN %s AND %s ORDER BY seq"
)
_INSERT: Final = (
    "INSERT INTO games_event (game_id, seq, deal, type, seat, move, data, by_bot, request_id, at) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)"
)


class NewEvent(NamedTuple):
    """An entry waiting to be stored, with whether a bot made it and its request id."""

    entry: LogEntry
    by_bot: bool = False
    request_id: str = ""


def entries(game_id: int) -> list[LogEntry]:
    """Return a game's whole log, in order."""
    return _fetch(f"{_SELECT} ORDER BY seq", [game_id])


def load(game: Game) -> GameState:
    """Replay a game's whole log, and return its state."""
    return replay(entries(game.pk))


def load_all(game_ids: Sequence[int]) -> dict[int, GameState]:
    """Replay the whole logs of several games, read in one query, and return their states by id."""
    return {game_id: replay(entries) for game_id, entries in entries_of_all(game_ids).items()}


def entries_of_all(game_ids: Sequence[int]) -> dict[int, list[LogEntry]]:
    """Return the whole logs of several games by id, read in one query."""
    found: dict[int, list[LogEntry]] = {game_id: [] for game_id in game_ids}
    with connection.cursor() as cursor:
        cursor.execute(_SELECT_MANY.format(", ".join(["%s"] * len(game_ids))), game_ids)
        for row in cursor.fetchall():
            found[row[0]].append(LogEntry._make(row[1:]))
    return found


def load_recent(game: Game) -> GameState:
    """Return a game's state with at least the open deal and the one before it replayed.

    The state is exactly as of this reading of the game's row: later events are ignored.
    """
    start = 0 if game.amended else game.recent_seq
    return replay(_fetch(_RECENT, [game.pk, start, game.pk, start, game.seq]), start)


def append(events: Mapping[int, Sequence[NewEvent]], at: datetime) -> None:
    """Insert new events, given by game id, all with the time `at`."""
    stamp = connection.ops.adapt_datetimefield_value(at)
    rows: list[Any] = [(game_id, *entry, *sender, stamp) for game_id, new in events.items() for entry, *sender in new]
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT, rows)


def _fetch(sql: str, parameters: Sequence[int]) -> list[LogEntry]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(map(LogEntry._make, cursor.fetchall()))
