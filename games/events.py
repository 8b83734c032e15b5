"""The one function that turns a log into a game."""

from collections.abc import Sequence
from typing import Any

from engine.errors import GameError
from engine.moves import kind_of
from engine.rules import all_options, resolve
from games import kinds
from games.amendments import effective
from games.dealing import Cards
from games.kinds import Entry
from games.progress import Progress
from games.records.errors import BadRecord
from games.records.tallies import read_tally
from games.rotation import Setup


class BrokenLog(Exception):
    """Stored events that do not replay. The product never writes such a log."""


def setup_data(setup: Setup) -> dict[str, Any]:
    return {"game": setup.rules.game, "rules": all_options(setup.rules), "seats": setup.seats, "first": setup.first}


def replay(entries: Sequence[Entry], from_seq: int = 0) -> Progress:
    """Checks and applies every event from `from_seq`, where a deal begins. Before it, landmarks suffice."""
    if not entries or entries[0].type != kinds.CREATED:
        raise BrokenLog("the log does not begin with the game's creation")
    entry = entries[-1]
    try:
        entry, *later = entries if from_seq else effective(entries)
        data = entry.read()
        setup = Setup(resolve(data["game"], data["rules"], data["seats"]), data["seats"], data["first"])
        earlier = [each for each in later if each.seq < from_seq]
        recent = later[len(earlier) :]
        chosen = [each.move or each.read().get("contract", "") for each in earlier if each.type in kinds.LANDMARKS]
        progress = Progress(setup, recent[0].deal - 1 if from_seq else 0, chosen)
        for entry in recent:
            apply(progress, entry)
    except (GameError, BadRecord, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"event {entry.seq}: {error}") from error
    return progress


def apply(progress: Progress, entry: Entry) -> None:
    if entry.deal != progress.finished_count + 1 and entry.type not in (kinds.CORRECTED, kinds.VOIDED):
        raise ValueError(f"it does not belong to deal {entry.deal}")
    if entry.move:
        if entry.seat != progress.turn:
            raise ValueError(f"it is not seat {entry.seat}'s turn")
        progress.play((entry.move,), entry.data is not None and "sealed" in entry.read())
        if entry.type != kind_of(entry.move):
            raise ValueError(f"{entry.move} is not a {entry.type}")
        return
    match entry.type, entry.seat:
        case kinds.DEALT, _:
            progress.deal(Cards.read(**entry.read()))
        case kinds.TALLY, _:
            progress.record_tally(read_tally(progress.setup.rules, entry.read()))
        case kinds.REVEALED, _:
            progress.reveal()
        case kinds.ENDED, _:
            progress.end()
        case kinds.FORFEIT, int(seat):
            progress.forfeit(seat)
        case kinds.CORRECTED, _:
            progress.correct(entry.deal, read_tally(progress.setup.rules, entry.read()))
        case kinds.VOIDED, _:
            progress.void(entry.deal)
        case kinds.PENALTY, int(seat):
            progress.penalize(seat, entry.read()["points"])
        case kinds.TOTALS, _:
            progress.record_totals(**entry.read())
        case _:
            raise ValueError(f"unexpected type {entry.type!r}")


def finishing_seq(entries: Sequence[Entry], deal_count: int) -> int:
    """The event with which a game that is over became so. Later corrections do not move it."""
    closing, standing = 0, effective(entries)
    revealed = {entry.deal: entry.seq for entry in standing if entry.type == kinds.REVEALED}
    for entry in standing:
        if entry.move or entry.type in (kinds.TALLY, kinds.REVEALED):
            closing = entry.seq
        elif entry.type == kinds.ENDED or (entry.type == kinds.TOTALS and entry.deal <= deal_count):
            return revealed.get(entry.deal, entry.seq)
    return closing
