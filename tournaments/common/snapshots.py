"""The rows that decide places, as plain values for the history, and the check that the two still agree.

A snapshot is `{kind of row: {id: {field: value}}}`. A history entry has one of just what it changed, with None for a
row that it removed. Laid over each other in order, a tournament's entries give all its rows as they should be."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import date
from typing import Any, Final

from django.db.models import QuerySet

from tournaments.models import Entrant, Fixture, Round, Seat, Stage, Table, Tournament

Snapshot = dict[str, dict[str, dict[str, Any] | None]]

SETTINGS: Final = ("game", "options", "table_size", "fill_with_bots", "ranking", "place_points", "tie_breaks")
_ENTRANT: Final = ("player", "partner", "player_for", "partner_for", "status", "lot", "seed")
_PLAN: Final = ("joined", "by_lot", "matches", "replacements", "doubts", "statuses")
# Recorded only when set, since older entries lack them.
_OPTIONAL: Final = ("fixtures", "min_games", "best", "starts", "ends")
_FIXTURE: Final = ("stage", "round", "group", "match", "entrants", "absent", "table")
_TABLE: Final = ("round", "number", "group", "match", "game", "duplicate")


def of_settings(tournament: Tournament, names: Iterable[str] = SETTINGS) -> Snapshot:
    """Return a snapshot of those of the named settings that decide places."""
    return {"tournament": {str(tournament.pk): {name: getattr(tournament, name) for name in names if name in SETTINGS}}}


def of_stages(tournament: Tournament, with_settings: bool = False) -> Snapshot:
    """Return a snapshot of a tournament's stages, and optionally of its settings."""
    stages = [{"id": stage.pk, **_settings_of(stage)} for stage in Stage.objects.filter(tournament=tournament)]
    settings = {name: getattr(tournament, name) for name in SETTINGS if with_settings}
    return {"tournament": {str(tournament.pk): {**settings, "stages": stages}}}


def _settings_of(stage: Stage) -> dict[str, Any]:
    return {
        name: value.isoformat() if isinstance(value, date) else value
        for name, value in asdict(stage.plan).items()
        if value or name not in _OPTIONAL
    }


def of_entrants(entrants: Iterable[Entrant], *fields: str) -> Snapshot:
    """Return a snapshot of these entrants, with only the named fields if any are given."""
    names = fields or _ENTRANT
    return {"entrant": {str(each.pk): {name: each.serializable_value(name) for name in names} for each in entrants}}


def of_rounds(rounds: QuerySet[Round], *fields: str) -> Snapshot:
    """Return a snapshot of these rounds, with only the named fields if any are given."""
    found = _by_id(
        rounds, number="number", stage="stage", field_size="stage__field_size", **{n: f"plan__{n}" for n in _PLAN}
    )
    benches = Round.sitting_out.through.objects.filter(round__in=rounds).order_by("entrant")
    _attach(found, "sitting_out", benches.values_list("round", "entrant"))
    return {"round": {pk: {name: row[name] for name in fields or row} for pk, row in found.items()}}


def of_tables(tables: QuerySet[Table]) -> Snapshot:
    """Return a snapshot of these tables and their seats."""
    found = _by_id(tables, **{name: name for name in _TABLE})
    seats = Seat.objects.filter(table__in=tables).values_list("table", "entrant", "player", "left")
    _attach(
        found, "seats", ((table, dict(zip(("entrant", "player", "left"), held, strict=True))) for table, *held in seats)
    )
    return {"table": {**found}}


def of_fixtures(fixtures: QuerySet[Fixture]) -> Snapshot:
    """Return a snapshot of these fixtures, without their dates and places."""
    return {"fixture": {**_by_id(fixtures, **{name: name for name in _FIXTURE})}}


def of_removal(kind: str, ids: Iterable[int]) -> Snapshot:
    """Return a snapshot that marks these rows as removed."""
    return {kind: dict.fromkeys(map(str, ids))}


def of_everything(tournament: Tournament) -> Snapshot:
    """Return a snapshot of a whole tournament, without the preview and withdrawn rounds, which decide nothing."""
    rounds = tournament.rounds.started()
    return (
        of_stages(tournament, with_settings=True)
        | of_entrants(tournament.entrants.all())
        | of_rounds(rounds)
        | of_fixtures(tournament.fixtures.all())
        | of_tables(Table.objects.filter(round__in=rounds))
    )


def differences(tournament: Tournament) -> Iterator[str]:
    """Describes each way in which the rows are not as the history says."""
    recorded: dict[tuple[str, str], dict[str, Any]] = {}
    for snapshot in list(tournament.history.exclude(values=None).order_by("pk").values_list("values", flat=True)):
        for key, row in _rows(snapshot or {}):
            if row is None:
                recorded.pop(key, None)
            else:
                recorded.setdefault(key, {}).update(row)
    stored = dict(_rows(of_everything(tournament)))
    for key in sorted(recorded.keys() | stored.keys()):
        name, row = " ".join(key), stored.get(key)
        if row is None or key not in recorded:
            yield f"{name} is in its history, but is not stored" if row is None else f"{name} is not in its history"
            continue
        for field, value in row.items():
            if value != (due := recorded[key].get(field)):
                yield f"{name} has {field} stored as {value!s:.300}, but its history gives {due!s:.300}"


def _rows(snapshot: Snapshot) -> Iterator[tuple[tuple[str, str], dict[str, Any] | None]]:
    return (((kind, pk), row) for kind, rows in snapshot.items() for pk, row in rows.items())


def _by_id(rows: QuerySet[Any], **lookups: str) -> dict[str, dict[str, Any]]:
    found = rows.values_list("pk", *lookups.values())
    return {str(pk): dict(zip(lookups, values, strict=True)) for pk, *values in found}


def _attach(rows: dict[str, dict[str, Any]], field: str, items: Iterable[tuple[Any, Any]]) -> None:
    """Gives each row a list of the items that have its id."""
    for row in rows.values():
        row[field] = []
    for pk, item in items:
        # Its row may have been added since they were read.
        if row := rows.get(str(pk), {}):
            row[field].append(item)
