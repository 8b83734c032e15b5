"""The effective history: a log as it would read had there been no mistakes."""

from collections.abc import Sequence
from typing import Any

from games import event_types
from games.event_types import LogEntry, written


def effective(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """Raises ValueError where an amendment has nothing to amend."""
    kept: list[LogEntry] = []
    for entry in entries:
        if entry.type in event_types.AMENDMENTS:
            kept = _amended(kept, entry)
        else:
            kept.append(entry)
    return kept


def _amended(kept: list[LogEntry], entry: LogEntry) -> list[LogEntry]:
    played = [each for each in kept if each.deal == entry.deal and (each.move or each.type == event_types.DEALT)]
    match entry.type:
        case event_types.FIRST:
            return [kept[0]._replace(data=written({**kept[0].read(), "first": entry.seat})), *kept[1:]]
        case event_types.GATHERED:
            # A sealed deal may already have been voided, or have had its game ended.
            orders = [
                each
                for each in kept
                if each.deal == entry.deal and each.type in (event_types.VOIDED, event_types.ENDED)
            ]
            return _without(kept, [*played, *orders]) if played else kept
        case event_types.TAKEN_BACK:
            return _without(kept, [each for each in played if each.move and each.seq >= entry.read()["from"]])
        case event_types.FORFEIT_LIFTED:
            return _without(
                kept, [each for each in kept if each.type == event_types.FORFEIT and each.seat == entry.seat]
            )
        case event_types.RESUMED:
            return _without(kept, [each for each in kept if each.type in (event_types.ENDED, event_types.TOTALS)])
        case event_types.RESEATED:
            return [_reseated(each, entry.read()["order"]) for each in kept] if "order" in entry.read() else kept
        case event_types.CORRECTED:
            # A tally is replaced where it stands, since its contract limits those after it.
            earlier = (event_types.VOIDED, event_types.CORRECTED)
            kept = [each for each in kept if not (each.deal == entry.deal and each.type in earlier)]
            at = next(
                (at for at, each in enumerate(kept) if (each.deal, each.type) == (entry.deal, event_types.TALLY)), 0
            )
            return [*kept[:at], kept[at]._replace(data=entry.data), *kept[at + 1 :]] if at else [*kept, entry]
        case _:
            return [*kept, entry]


def _without(kept: list[LogEntry], undone: Sequence[LogEntry]) -> list[LogEntry]:
    if not undone:
        raise ValueError("there is nothing for it to undo")
    gone = {each.seq for each in undone}
    return [each for each in kept if each.seq not in gone]


def _reseated(entry: LogEntry, order: Sequence[int]) -> LogEntry:
    """What was written for a seat goes with its player. `order` only swaps seats, so it is its own inverse."""
    if entry.type == event_types.DEALT:
        raise ValueError("cards that were dealt online cannot change seats")
    data = entry.read()
    # Planowanie's first dealer goes with the seat, but the seven of hearts went to a person.
    if entry.type != event_types.CREATED or data["game"] == "trix":
        data = {name: _moved(name, value, order) for name, value in data.items()}
    return entry._replace(seat=None if entry.seat is None else order[entry.seat], data=written(data))


def _moved(name: str, value: Any, order: Sequence[int]) -> Any:
    match name, value:
        case "taken", dict():
            return {penalty: _moved(name, counts, order) for penalty, counts in value.items()}
        case (("bids" | "tricks" | "taken" | "totals"), _):
            return [value[seat] for seat in order]
        case "out", _:
            return [order[seat] for seat in value]
        case "doubled", _:
            return [{key: _moved(key, each, order) for key, each in double.items()} for double in value]
        case (("first" | "by" | "taker" | "leader"), int()):
            return order[value]
        case _:
            return value
