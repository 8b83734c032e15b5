"""A tournament's life, from creating it to publishing or discarding it."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from tournaments import limits
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Club, Stage, Tournament
from tournaments.names import clean_name
from tournaments.ratings.debts import owe
from tournaments.services import history
from tournaments.services.history import Action
from tournaments.services.setups import checked_rules, table_sizes
from tournaments.site import live


@transaction.atomic
def create_tournament(
    *,
    club: Club,
    by: Account | None,
    name: str,
    game: str,
    options: Mapping[str, object] | None = None,
    round_count: int = 3,
    table_size: int = 4,
    listed: bool = False,
    seed: int | None = None,
) -> Tournament:
    checked_rules(game, options or {}, table_size)
    _check_round_count(round_count, started=0)
    tournament = Tournament.objects.create(
        club=club, name=clean_name(name), game=game, options=dict(options or {}), table_size=table_size, listed=listed
    )
    seed = secrets.randbits(62) if seed is None else seed
    Stage.objects.create(tournament=tournament, round_count=round_count, seed=seed)
    history.record(tournament, Action.CREATED, by)
    return tournament


def setup_of(tournament: Tournament) -> dict[str, Any]:
    """The keywords with which `create_tournament` makes another like it."""
    return {
        name: getattr(tournament, name) for name in ("name", "game", "options", "round_count", "table_size", "listed")
    }


@transaction.atomic
def change_tournament(
    *,
    tournament: Tournament,
    by: Account | None,
    name: str | None = None,
    listed: bool | None = None,
    round_count: int | None = None,
    options: Mapping[str, object] | None = None,
    table_size: int | None = None,
) -> None:
    """Whatever is left out stays as it is."""
    _lock(tournament)
    started = tournament.rounds.started().count()
    tournament.name = tournament.name if name is None else clean_name(name)
    tournament.listed = tournament.listed if listed is None else listed
    if round_count is not None and round_count != tournament.round_count:
        require_open(tournament)
        _check_round_count(round_count, started)
        tournament.stages.update(round_count=round_count)
        tournament.rounds.filter(number__gt=round_count).delete()
    options = tournament.options if options is None else dict(options)
    table_size = tournament.table_size if table_size is None else table_size
    rules = checked_rules(tournament.game, options, table_size)
    if (options, table_size) != (tournament.options, tournament.table_size):
        require_open(tournament)
        if started and options != tournament.options:
            raise Conflict("The rules cannot change once the first round has started.")
        if rules.partners != tournament.partners and tournament.entrants.exists():
            raise Refused("Remove the entrants before changing between pairs and single players.", field="rules")
        tournament.options, tournament.table_size = options, table_size
        seating_changed(tournament)
    tournament.save()
    history.record(tournament, Action.CHANGED, by)


@transaction.atomic
def publish(*, tournament: Tournament, by: Account | None) -> None:
    """Closes the tournament, whether or not every planned round was played."""
    lock_open(tournament)
    if not tournament.rounds.started().exists():
        raise Conflict("No round has been played yet.")
    require_no_table_playing(tournament)
    tournament.rounds.preview().delete()
    tournament.published_at = timezone.now()
    tournament.save(update_fields=["published_at"])
    history.record(tournament, Action.PUBLISHED, by)


@transaction.atomic
def set_discarded(*, tournament: Tournament, by: Account | None, discarded: bool) -> None:
    """Hides it and takes it out of the ratings, or brings it back. Its events stay either way."""
    _lock(tournament)
    if discarded == (tournament.discarded_at is not None):
        return
    tournament.discarded_at = timezone.now() if discarded else None
    tournament.save(update_fields=["discarded_at"])
    if since := tournament.tables.aggregate(first=Min("game__finished_at"))["first"]:
        owe(tournament.club_id, tournament.pool, since=since)
    for table in tournament.tables.playing():
        live.notify(table)
    live.notify(tournament.club)
    history.record(tournament, Action.DISCARDED if discarded else Action.RESTORED, by)


def lock_open(tournament: Tournament) -> None:
    _lock(tournament)
    require_open(tournament)


def require_open(tournament: Tournament) -> None:
    if tournament.discarded_at:
        raise Conflict("This tournament has been discarded. Restore it first.")
    if tournament.published_at:
        raise Conflict("This tournament is over: its final standings are published.")


def require_no_table_playing(tournament: Tournament) -> None:
    table = tournament.tables.playing().first()
    if table:
        raise Conflict(f"Table {table.number} is still playing. Wait for it, or end it.")


def seating_changed(tournament: Tournament) -> None:
    """Drops the preview, and refuses a change that would leave the next round impossible."""
    tournament.rounds.preview().delete()
    if tournament.rounds.exists():
        table_sizes(tournament, tournament.entrants.count())


def _lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())


def _check_round_count(round_count: int, started: int) -> None:
    if not 1 <= round_count <= limits.ROUNDS:
        raise Refused(f"A tournament has 1 to {limits.ROUNDS} rounds.", field="round_count")
    if round_count < started:
        raise Refused(f"{started} rounds have already started.", field="round_count")
