"""Everything that a club has, as one zip file that is written while it is sent."""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zoneinfo import ZoneInfo

import orjson
from django.http import HttpResponseBase
from django.utils.text import slugify

from games.batches import in_batches
from tournaments.competition.desk.selectors import describe_entries, history_of
from tournaments.competition.fixtures.calendar import calendar_of
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.results.state import TournamentState
from tournaments.competition.setup.services import setup_of
from tournaments.exchange.exports import games
from tournaments.exchange.exports.club import (
    accuracy_report,
    club_games_report,
    daily_report,
    members_report,
    past_report,
    ratings_report,
    season_report,
)
from tournaments.exchange.exports.downloads import download
from tournaments.exchange.exports.spreadsheets import Report, to_csv
from tournaments.exchange.exports.standings import COLUMNS, named
from tournaments.exchange.exports.tournament import export
from tournaments.models import Club, Pool, Rating, Tournament
from tournaments.tables.play.corrections import corrections_of, get_corrections

ZipEntry = tuple[str, Iterable[bytes]]


class _Outlet(io.RawIOBase):
    """A write-only buffer that holds the zip file's bytes until they are sent.

    It cannot seek, which makes zipfile write each entry in one pass.
    """

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def download_archive(club: Club) -> HttpResponseBase:
    return download(archive(club), "application/zip", club.name, "zip")


def archive(club: Club) -> Iterator[bytes]:
    """Yield a zip file of all the club's data, chunk by chunk."""
    outlet, now = _Outlet(), datetime.now(ZoneInfo(club.time_zone)).timetuple()[:6]
    with ZipFile(outlet, "w") as file:
        for name, chunks in _entries(club):
            info = ZipInfo(name, now)
            info.compress_type = ZIP_DEFLATED
            with file.open(info, "w", force_zip64=True) as entry:
                for chunk in chunks:
                    entry.write(chunk)
                    yield outlet.drain()
    yield outlet.drain()


def _entries(club: Club) -> Iterator[ZipEntry]:
    yield "club.json", [orjson.dumps({"name": club.name, "slug": club.slug, "time_zone": club.time_zone})]
    yield "people.json", [orjson.dumps({str(pk): name for pk, name in club.players.values_list("pk", "name")})]
    yield "members.csv", to_csv(members_report(club))
    yield "accuracy.csv", to_csv(accuracy_report(club))
    yield "games.jsonl", games.records_of(club)
    yield "club-games.csv", to_csv(club_games_report(club))
    yield "corrections.csv", to_csv(_corrections_report(club))
    if club.daily_deals.exists():
        yield "daily-deals.csv", to_csv(daily_report(club))
    for pool in Pool:
        if Rating.objects.filter(player__club=club, pool=pool).exists():
            yield f"ratings-{pool}.csv", to_csv(ratings_report(club, pool))
        if club.past_imports.filter(pool=pool).exists():
            yield f"past-results-{pool}.csv", to_csv(past_report(club, pool))
    for season in list(club.seasons.all()):
        yield f"seasons/{_file_name(season.pk, season.name)}.csv", to_csv(season_report(season))
    for tournament in in_batches(club.tournaments.all(), 50):
        folder = (
            f"{'discarded' if tournament.discarded_at else 'tournaments'}/{_file_name(tournament.pk, tournament.name)}"
        )
        yield from ((f"{folder}/{name}", chunks) for name, chunks in _tournament(tournament))


def _tournament(tournament: Tournament) -> Iterator[ZipEntry]:
    state = TournamentState.of(tournament)
    yield "settings.json", [orjson.dumps({**setup_of(tournament), "created_at": tournament.created_at})]
    yield "standings.json", export(state, "standings", "json")
    for kind in ("standings", "results", "sheets"):
        yield f"{kind}.csv", export(state, kind, "csv")
    if tournament.fixtures.exclude(starts_at=None).exists():
        yield "fixtures.ics", [calendar_of(FixtureList(tournament, state))]
    for edition in list(tournament.editions.all()):
        rows = [[row[name] for name in COLUMNS] for row in named(edition.rows, state.entries)]
        yield f"edition-{edition.number}.csv", to_csv(Report("Edition", COLUMNS, rows))
    yield "games.jsonl", games.records_of(tournament)
    yield "events.jsonl", games.events_at(tournament.tables.standing())
    entries = [(each.at.isoformat(), each.text, each.by) for each in describe_entries(history_of(tournament).reverse())]
    yield "history.csv", to_csv(Report("History", ("at", "what", "by"), entries))
    yield "history.jsonl", _history_lines(tournament)
    yield "corrections.csv", to_csv(_corrections_report(tournament))


def _corrections_report(of: Club | Tournament) -> Report:
    made = [
        (each.at.isoformat(), each.table.key, each.text, each.author, each.reason)
        for each in get_corrections(corrections_of(of).reverse())
    ]
    return Report("Corrections", ("at", "game", "what", "by", "reason"), made)


def _history_lines(tournament: Tournament) -> Iterator[bytes]:
    """Yield the tournament's history entries, with their values, as JSON Lines.

    They name people by id, so `people.json` goes with them.
    """
    for entry in in_batches(tournament.history.all(), 200):
        line = {
            name: entry.serializable_value(name) for name in ("at", "action", "people", "table", "number", "values")
        }
        yield orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _file_name(number: int, name: str) -> str:
    return f"{number}-{slugify(name, allow_unicode=True)[:50]}".rstrip("-")
