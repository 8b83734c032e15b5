"""The history in words, with the names that people have now."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import QuerySet

from engine.words import say, say_as, say_count
from tournaments.models import HistoryEntry, Player, Tournament

_MOST_NAMED: Final = 20


class HistoryLine(NamedTuple):
    at: datetime
    action: str
    text: str
    by: str | None


def history_of(tournament: Tournament) -> QuerySet[HistoryEntry]:
    return tournament.history.select_related("by", "table__round").defer("values")


def describe_entries(found: Iterable[HistoryEntry]) -> list[HistoryLine]:
    entries = list(found)
    ids = {player for entry in entries for side in entry.people[:_MOST_NAMED] for player in side}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    return [
        HistoryLine(each.at, each.action, _text(each, names), each.by.username if each.by else None) for each in entries
    ]


def _text(entry: HistoryEntry, names: dict[int, str]) -> str:
    someone = say("Someone")
    sides = [" / ".join(names.get(player, someone) for player in side) for side in entry.people[:_MOST_NAMED]]
    who, other, *_ = *sides, someone, someone
    everyone, where = say(", ").join(sides), ""
    if more := len(entry.people) - len(sides):
        everyone = say_count("{names} and {count:,} more", "{names} and {count:,} more", more, names=everyone)
    if (table := entry.table) and table.round:
        # Translators: the {table} of every line in the history, such as "{who} forfeited at {table}".
        where = say("table {table} of round {round}", table=table.number, round=table.round.number)
    return HistoryEntry.Action(entry.action).label.format(
        number=entry.number,
        who=who,
        other=other,
        everyone=everyone,
        table=where,
        settings=": " + _settings(entry.settings) if entry.settings else "",
    )


def _settings(names: Iterable[str]) -> str:
    titles = {
        "bank_seconds": say_as("setting", "bank seconds"),
        "break_seconds": say_as("setting", "break seconds"),
        "cap": say_as("setting", "cap"),
        "check_in": say_as("setting", "check in"),
        "fill_with_bots": say_as("setting", "fill with bots"),
        "grace_minutes": say_as("setting", "grace minutes"),
        "listed": say_as("setting", "listed"),
        "move_seconds": say_as("setting", "move seconds"),
        "name": say_as("setting", "name"),
        "place_points": say_as("setting", "place points"),
        "ranking": say_as("setting", "ranking"),
        "real cards at a table": say_as("setting", "real cards at a table"),
        "real_cards": say_as("setting", "real cards"),
        "round_minutes": say_as("setting", "round minutes"),
        "rules": say_as("setting", "rules"),
        "starts_at": say_as("setting", "starts at"),
        "table_size": say_as("setting", "table size"),
        "tie_breaks": say_as("setting", "tie breaks"),
    }
    return say(", ").join(titles.get(name, name) for name in names)
