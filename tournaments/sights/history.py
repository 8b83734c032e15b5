"""The history in words, with the names that people have now."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import QuerySet

from tournaments.models import HistoryEntry, Player, Tournament

_MOST_NAMED: Final = 20


class Told(NamedTuple):
    at: datetime
    action: str
    text: str
    by: str | None


def history_of(tournament: Tournament) -> QuerySet[HistoryEntry]:
    return tournament.history.select_related("by", "table__round")


def told(found: Iterable[HistoryEntry]) -> list[Told]:
    entries = list(found)
    ids = {player for entry in entries for side in entry.people[:_MOST_NAMED] for player in side}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    return [Told(each.at, each.action, _text(each, names), each.by.username if each.by else None) for each in entries]


def _text(entry: HistoryEntry, names: dict[int, str]) -> str:
    sides = [" / ".join(names.get(player, "Someone") for player in side) for side in entry.people[:_MOST_NAMED]]
    who, other, *_ = *sides, "Someone", "Someone"
    more, table = len(entry.people) - len(sides), entry.table
    return HistoryEntry.Action(entry.action).label.format(
        number=entry.number,
        who=who,
        other=other,
        everyone=", ".join(sides) + (f" and {more:,} more" if more else ""),
        table=f"table {table.number} of round {table.round.number}" if table and table.round else "",
        settings=": " + ", ".join(entry.settings).replace("_", " ") if entry.settings else "",
    )
