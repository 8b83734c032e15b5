"""The kinds of event, and the one function that turns a log into a game."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import orjson

from engine.errors import GameError
from engine.moves import kind_of
from engine.rules import all_options, resolve
from games.dealing import Cards
from games.progress import Progress
from games.records.errors import BadRecord
from games.records.tallies import read_tally
from games.rotation import Setup

# A move's type is its kind: "contract", "double", "bid" or "card".
CREATED: Final = "created"
DEALT: Final = "dealt"
TALLY: Final = "tally"
ENDED: Final = "ended"
FORFEIT: Final = "forfeit"

# All that a later deal needs to know of the earlier ones.
LANDMARKS: Final = (CREATED, "contract", TALLY)


class Entry(NamedTuple):
    """An event's meaning, without who sent it or when."""

    seq: int
    deal: int
    type: str
    seat: int | None = None
    move: str = ""
    # JSON text, parsed only where it is needed.
    data: str | None = None


class BrokenLog(Exception):
    """Stored events that do not replay. The product never writes such a log."""


def setup_data(setup: Setup) -> dict[str, Any]:
    return {"game": setup.rules.game, "rules": all_options(setup.rules), "seats": setup.seats, "first": setup.first}


def replay(entries: Sequence[Entry], from_seq: int = 0) -> Progress:
    """Checks and applies every event from `from_seq`, where a deal begins. Before it, landmarks suffice."""
    if not entries or entries[0].type != CREATED:
        raise BrokenLog("the log does not begin with the game's creation")
    entry = entries[0]
    try:
        data = _data(entry)
        setup = Setup(resolve(data["game"], data["rules"], data["seats"]), data["seats"], data["first"])
        earlier = [each for each in entries[1:] if each.seq < from_seq]
        recent = entries[1 + len(earlier) :]
        chosen = [each.move or _data(each).get("contract", "") for each in earlier if each.type in LANDMARKS]
        progress = Progress(setup, recent[0].deal - 1 if recent else 0, chosen)
        for entry in recent:
            apply(progress, entry)
    except (GameError, BadRecord, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"event {entry.seq}: {error}") from error
    return progress


def apply(progress: Progress, entry: Entry) -> None:
    if entry.deal != progress.finished_count + 1:
        raise ValueError(f"it does not belong to deal {entry.deal}")
    if entry.move:
        if entry.seat != progress.turn:
            raise ValueError(f"it is not seat {entry.seat}'s turn")
        progress.play((entry.move,))
        if entry.type != kind_of(entry.move):
            raise ValueError(f"{entry.move} is not a {entry.type}")
    elif entry.type == DEALT:
        progress.deal(Cards.read(**_data(entry)))
    elif entry.type == TALLY:
        progress.record_tally(read_tally(progress.setup.rules, _data(entry)))
    elif entry.type == ENDED:
        progress.end()
    elif entry.type == FORFEIT and entry.seat is not None:
        progress.forfeit(entry.seat)
    else:
        raise ValueError(f"unexpected type {entry.type!r}")


def _data(entry: Entry) -> Any:
    return orjson.loads(entry.data or "{}")
