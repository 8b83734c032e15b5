"""Selectors that describe a tournament's history in words, using people's current names."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import QuerySet

from engine.translation import gettext as _
from engine.translation import ngettext, pgettext
from tournaments.models import HistoryEntry, Player, Tournament

_MOST_NAMED: Final = 20


class HistoryLine(NamedTuple):
    """A history entry, prepared for display."""

    at: datetime
    action: str
    text: str
    by: str | None


def history_of(tournament: Tournament) -> QuerySet[HistoryEntry]:
    return tournament.history.select_related("by", "table__round").defer("values")


def describe_entries(found: Iterable[HistoryEntry]) -> list[HistoryLine]:
    """Turn history entries into lines of text in the reader's language."""
    entries = list(found)
    ids = {player for entry in entries for side in entry.people[:_MOST_NAMED] for player in side}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    return [
        HistoryLine(each.at, each.action, _text(each, names), each.by.username if each.by else None) for each in entries
    ]


def _text(entry: HistoryEntry, names: dict[int, str]) -> str:
    someone = _("Someone")
    sides = [" / ".join(names.get(player, someone) for player in side) for side in entry.people[:_MOST_NAMED]]
    who, other, *__ = *sides, someone, someone
    everyone, where = _(", ").join(sides), ""
    if more := len(entry.people) - len(sides):
        everyone = ngettext("{names} and {count:,} more", "{names} and {count:,} more", more).format(
            count=more, names=everyone
        )
    if (table := entry.table) and table.league:
        where = _("league game {number}").format(number=table.number)
    elif table and table.round and table.round.name:
        where = table.title
    elif table and table.round:
        # Translators: the {table} of every line in the history, such as "{who} forfeited at {table}".
        where = _("table {table} of round {round}").format(table=table.number, round=table.round.number)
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
        "bank_seconds": pgettext("setting", "bank seconds"),
        "break_seconds": pgettext("setting", "break seconds"),
        "cap": pgettext("setting", "cap"),
        "check_in": pgettext("setting", "check in"),
        "description": pgettext("setting", "description"),
        "ends_on": pgettext("setting", "last day"),
        "prizes": pgettext("setting", "prizes"),
        "starts_on": pgettext("setting", "first day"),
        "venue": pgettext("setting", "venue"),
        "fill_with_bots": pgettext("setting", "fill with bots"),
        "grace_minutes": pgettext("setting", "grace minutes"),
        "listed": pgettext("setting", "listed"),
        "move_seconds": pgettext("setting", "move seconds"),
        "name": pgettext("setting", "name"),
        "place_points": pgettext("setting", "place points"),
        "ranking": pgettext("setting", "ranking"),
        "real cards at a table": pgettext("setting", "real cards at a table"),
        "real_cards": pgettext("setting", "real cards"),
        "round_minutes": pgettext("setting", "round minutes"),
        "rules": pgettext("setting", "rules"),
        "starts_at": pgettext("setting", "starts at"),
        "table code": pgettext("setting", "a table’s QR code"),
        "table_size": pgettext("setting", "table size"),
        "tie_breaks": pgettext("setting", "tie breaks"),
    }
    return _(", ").join(titles.get(name, name) for name in names)
