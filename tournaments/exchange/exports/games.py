"""Games as records and as event logs. Neither ever holds an unfinished deal."""

from collections.abc import Iterator
from typing import Final

import orjson
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.functional import Promise
from django.utils.text import format_lazy

from games import log
from games.batches import batches_of
from games.records.writing import write_record
from games.review import public_events
from tournaments.exchange.exports.downloads import download
from tournaments.models import Club, Table, Tournament
from tournaments.tables.selectors import with_seats

JSON_LINES: Final = "application/jsonl"
EVENT_FIELDS: Final = ("seq", "deal", "type", "seat", "move", "data", "by_bot", "at")


def download_record(table: Table) -> HttpResponseBase:
    return download(_records(_only(table)), "application/json", _title(table), "json", streamed=False)


def download_records(of: Tournament | Club) -> HttpResponseBase:
    return download(records_of(of), JSON_LINES, f"{of.name} games", "jsonl")


def records_of(of: Tournament | Club) -> Iterator[bytes]:
    """Yield the records of a tournament's finished games, or of a club's finished and imported games.

    Games that are voided, or that count only once they are confirmed and have not been, are left out.
    """
    return _records(of.tables.counted().finished_or_imported())


def download_events(of: Tournament | Table) -> HttpResponseBase:
    tables, title = (_only(of), _title(of)) if isinstance(of, Table) else (of.tables.standing(), of.name)
    return download(events_at(tables), JSON_LINES, format_lazy("{} events", title), "jsonl")


def _only(table: Table) -> QuerySet[Table]:
    return Table.objects.filter(pk=table.pk)


def _title(table: Table) -> str | Promise:
    if table.league:
        return f"{table.of_tournament.name} game {table.number}"
    if table.tournament and table.round:
        return f"{table.tournament.name} round {table.round.number} table {table.number}"
    return format_lazy("{} {}", table.kind.label, table.pk)


def _records(tables: QuerySet[Table]) -> Iterator[bytes]:
    for batch in _started(with_seats(tables)):
        games = log.load_all([table.started_game_id for table in batch])
        for table in batch:
            yield write_record([seat.name for seat in table.seats.all()], games[table.started_game_id])


def events_at(tables: QuerySet[Table]) -> Iterator[bytes]:
    """Yield the public events of the games at these tables, as JSON Lines."""
    for batch in _started(tables.select_related("round")):
        places = {
            table.started_game_id: {
                "game": table.key,
                "round": table.round and table.round.number,
                "table": table.number,
            }
            for table in batch
        }
        events = public_events(*places).values("game_id", *EVENT_FIELDS)
        yield b"".join(
            orjson.dumps(places[event.pop("game_id")] | event, option=orjson.OPT_APPEND_NEWLINE) for event in events
        )


def _started(tables: QuerySet[Table]) -> Iterator[list[Table]]:
    return batches_of(tables.filter(game__isnull=False), 25)
