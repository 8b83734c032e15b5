"""Applies a log's amendments to give its effective history: the log as it would read without the mistakes."""

from collections.abc import Sequence

from games import event_types
from games.event_types import LogEntry, written
from games.variants import variant_named


def effective(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the log's entries with its amendments applied. Raise ValueError if one has nothing to amend."""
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
            game, order = kept[0].read()["game"], entry.read().get("order")
            return kept if order is None else [_reseated(each, game, order) for each in kept]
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


def _reseated(entry: LogEntry, game: str, order: Sequence[int]) -> LogEntry:
    """Return an entry with its seats swapped, so that what was written for a seat goes with its player.

    `order` only swaps seats, so it is its own inverse.
    """
    if entry.type == event_types.DEALT:
        raise ValueError("cards that were dealt online cannot change seats")
    variant, data = variant_named(game), entry.read()
    if entry.type in (event_types.TALLY, event_types.CORRECTED):
        data = variant.swap_seats(data, order)
    elif entry.type == event_types.TOTALS:
        data["totals"] = [data["totals"][seat] for seat in order]
    elif entry.type == event_types.CREATED and variant.opening_card:
        # The first dealer goes with the seat, but an opening card went to a person.
        data["first"] = order[data["first"]]
    return entry._replace(seat=None if entry.seat is None else order[entry.seat], data=written(data))
