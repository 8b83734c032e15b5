"""Replays a game's log of events into a GameState."""

from collections.abc import Sequence
from typing import Any

from engine.errors import GameError
from engine.moves import kind_of
from engine.rules import all_options, resolve
from games import event_types
from games.amendments import effective
from games.dealing import Cards
from games.event_types import LogEntry
from games.records.errors import BadRecord
from games.setup import Setup
from games.state import GameState


class BrokenLog(Exception):
    """Raised when stored events do not replay. The product never writes such a log."""


def setup_data(setup: Setup) -> dict[str, Any]:
    """Return the data of the event that creates a game with this set-up."""
    return {"game": setup.rules.game, "rules": all_options(setup.rules), "seats": setup.seats, "first": setup.first}


def replay(entries: Sequence[LogEntry], from_seq: int = 0) -> GameState:
    """Check and apply a log's events, and return the game's state. Raise BrokenLog if they do not replay.

    With `from_seq`, which must be where a deal begins, only the events from there on are applied. Of the earlier ones,
    the landmarks (`event_types.LANDMARKS`) suffice.
    """
    if not entries or entries[0].type != event_types.CREATED:
        raise BrokenLog("the log does not begin with the game's creation")
    entry = entries[-1]
    try:
        entry, *later = entries if from_seq else effective(entries)
        data = entry.read()
        setup = Setup(resolve(data["game"], data["rules"], data["seats"]), data["seats"], data["first"])
        earlier = [each for each in later if each.seq < from_seq]
        recent = later[len(earlier) :]
        chosen = [
            each.move or each.read().get("contract", "") for each in earlier if each.type in event_types.LANDMARKS
        ]
        state = GameState(setup, recent[0].deal - 1 if from_seq else 0, chosen)
        for entry in recent:
            apply(state, entry)
    except (GameError, BadRecord, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"event {entry.seq}: {error}") from error
    return state


def apply(state: GameState, entry: LogEntry) -> None:
    """Check one event against the game's state, and apply it."""
    if entry.deal != state.finished_count + 1 and entry.type not in (event_types.CORRECTED, event_types.VOIDED):
        raise ValueError(f"it does not belong to deal {entry.deal}")
    if entry.move:
        if entry.seat != state.turn:
            raise ValueError(f"it is not seat {entry.seat}'s turn")
        state.play((entry.move,), entry.data is not None and "sealed" in entry.read())
        if entry.type != kind_of(entry.move):
            raise ValueError(f"{entry.move} is not a {entry.type}")
        return
    match entry.type, entry.seat:
        case event_types.DEALT, _:
            state.deal(Cards.read(**entry.read()))
        case event_types.TALLY, _:
            state.record_tally(state.variant.read_tally(entry.read()))
        case event_types.REVEALED, _:
            state.reveal()
        case event_types.ENDED, _:
            state.end()
        case event_types.FORFEIT, int(seat):
            state.forfeit(seat)
        case event_types.CORRECTED, _:
            state.correct(entry.deal, state.variant.read_tally(entry.read()))
        case event_types.VOIDED, _:
            state.void(entry.deal)
        case event_types.PENALTY, int(seat):
            state.penalize(seat, entry.read()["points"])
        case event_types.TOTALS, _:
            state.record_totals(**entry.read())
        case _:
            raise ValueError(f"unexpected type {entry.type!r}")


def finishing_seq(entries: Sequence[LogEntry], state: GameState) -> int:
    """Return the sequence number of the event that ended a finished game. Later corrections do not move it."""
    if state.target is not None:
        # Here a correction can be what ends the game.
        return next(entries[at].seq for at in range(len(entries) - 1, 0, -1) if not replay(entries[:at]).over)
    closing, standing = 0, effective(entries)
    revealed = {entry.deal: entry.seq for entry in standing if entry.type == event_types.REVEALED}
    for entry in standing:
        if entry.move or entry.type in (event_types.TALLY, event_types.REVEALED):
            closing = entry.seq
        elif entry.type == event_types.ENDED or (entry.type == event_types.TOTALS and entry.deal <= state.deal_count):
            return revealed.get(entry.deal, entry.seq)
    return closing
