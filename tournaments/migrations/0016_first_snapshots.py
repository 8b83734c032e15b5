"""Starts each tournament's record of values from one snapshot of its rows, and notes who was away at each round."""

from typing import Any

from django.db import migrations

SETTINGS = ("game", "options", "table_size", "fill_with_bots", "ranking", "place_points", "tie_breaks")
STAGE = (
    "id",
    "format",
    "round_count",
    "groups",
    "cut",
    "cut_per_group",
    "seeding",
    "advance",
    "third_place",
    "duplicate",
)
PEOPLE = ("player", "partner", "player_for", "partner_for")
PLAN = ("joined", "by_lot", "matches", "replacements", "doubts", "statuses")


def note_statuses(tournament: Any, rounds: list[Any]) -> None:
    """Someone who is away now was so at each round that started after the history last said that they left."""
    left_at: dict[int, Any] = {}
    leaving = tournament.history.filter(action__in=("withdrew", "disqualified", "checked_out", "waiting"))
    for people, at in leaving.order_by("pk").values_list("people", "at"):
        left_at |= dict.fromkeys((player for side in people for player in side), at)
    for pk, status, *people in tournament.entrants.exclude(status="present").values_list("pk", "status", *PEOPLE):
        since = max((left_at[each] for each in people if each in left_at), default=None)
        for round in rounds:
            if since is None or since < round.started_at:
                round.plan.statuses[str(pk)] = status
    for round in rounds:
        round.plan.save(update_fields=["statuses"])


def by_id(rows: Any, *fields: str) -> dict[str, dict[str, Any]]:
    return {str(row.pop("pk")): row for row in rows.values("pk", *fields)}


def snapshot(tournament: Any, rounds: list[Any], seats: Any) -> dict[str, Any]:
    tables = by_id(tournament.tables.filter(round__in=rounds), "round", "number", "group", "match", "game", "duplicate")
    for seat in seats.filter(table__round__in=rounds).order_by("number").values("table", "entrant", "player", "left"):
        tables[str(seat.pop("table"))].setdefault("seats", []).append(seat)
    stages = list(tournament.stages.order_by("number").values(*STAGE))
    return {
        "tournament": {
            str(tournament.pk): {**{name: getattr(tournament, name) for name in SETTINGS}, "stages": stages}
        },
        "entrant": by_id(tournament.entrants, *PEOPLE, "status", "lot", "seed"),
        "round": {
            str(round.pk): {
                "number": round.number,
                "stage": round.stage_id,
                "field_size": round.stage.field_size,
                **{name: getattr(round.plan, name) for name in PLAN},
                "sitting_out": sorted(round.sitting_out.values_list("pk", flat=True)),
            }
            for round in rounds
        },
        "table": {pk: {"seats": [], **table} for pk, table in tables.items()},
    }


def take_snapshots(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    seats = apps.get_model("tournaments", "Seat").objects.using(database)
    for tournament in list(apps.get_model("tournaments", "Tournament").objects.using(database)):
        started = tournament.rounds.filter(started_at__isnull=False, withdrawn_at=None)
        rounds = list(started.select_related("plan", "stage"))
        note_statuses(tournament, rounds)
        tournament.history.create(action="snapshot", values=snapshot(tournament, rounds, seats))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_history_values")]
    operations = [migrations.RunPython(take_snapshots)]
