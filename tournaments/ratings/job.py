"""Brings a pool's ratings up to date, resuming from the earliest game that changed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Final

from django.db import transaction

from engine.rules import by_side, side_scores
from tournaments.models import Club, Pool, RatedGame, Rating, RatingDebt, Seat, Table, Tournament
from tournaments.ratings.model import Skill, rate
from tournaments.site import live

_BEGINNING: Final = datetime(1, 1, 2, tzinfo=UTC)


def update_ratings(club_id: int, pool: str) -> None:
    """Computes outside any transaction, and stores the outcome only if no other run got there first."""
    owed = RatingDebt.objects.filter(club=club_id, pool=pool)
    while debts := dict(owed.values_list("pk", "since")):
        since = min(debts.values())
        stored = _stored(club_id, pool)
        outdated = RatedGame.objects.filter(club=club_id, pool=pool, finished_at__gte=since)
        skills = defaultdict(Skill, stored)
        for before in outdated.order_by("-finished_at", "-table").values_list("before", flat=True):
            skills.update((player, Skill(*skill)) for player, *skill in before)
        rated = list(_rate_games(skills, club_id, pool, since))
        with transaction.atomic():
            club = Club.objects.select_for_update().get(pk=club_id)
            if not debts.keys() <= set(owed.values_list("pk", flat=True)):
                continue
            for debt in RatingDebt.objects.in_bulk(debts).values():
                debt.delete()
            outdated.delete()
            RatedGame.objects.bulk_create(rated)
            _store(club_id, pool, {player: skill for player, skill in skills.items() if skill != stored.get(player)})
            live.notify(club)


def recompute_ratings(club_id: int, pool: str) -> None:
    """Trusts nothing that is stored."""
    with transaction.atomic():
        Club.objects.select_for_update().get(pk=club_id)
        for rows in (RatingDebt.objects, RatedGame.objects):
            rows.filter(club=club_id, pool=pool).delete()
        Rating.objects.filter(player__club=club_id, pool=pool).delete()
        RatingDebt.objects.create(club_id=club_id, pool=pool, since=_BEGINNING)
    update_ratings(club_id, pool)


def ratings_differ(club_id: int, pool: str) -> bool:
    """Whether ratings that claim to be up to date differ from a full recomputation."""
    stored = _stored(club_id, pool)
    skills: defaultdict[int, Skill] = defaultdict(Skill)
    for _ in _rate_games(skills, club_id, pool, _BEGINNING):
        pass
    if skills == stored or RatingDebt.objects.filter(club=club_id, pool=pool).exists():
        return False
    # If the worker stored new ones meanwhile, there is nothing to compare.
    return stored == _stored(club_id, pool)


def pools_in_use() -> list[tuple[int, Pool]]:
    return sorted({(tournament.club_id, tournament.pool) for tournament in Tournament.objects.all()})


def _stored(club_id: int, pool: str) -> dict[int, Skill]:
    rows = Rating.objects.filter(player__club=club_id, pool=pool).values_list("player", "mu", "sigma", "games")
    return {player: Skill(mu, sigma, games) for player, mu, sigma, games in rows}


def _rate_games(skills: defaultdict[int, Skill], club_id: int, pool: str, since: datetime) -> Iterator[RatedGame]:
    counted = [each.pk for each in Tournament.objects.filter(club=club_id, discarded_at=None) if each.pool == pool]
    tables = Table.objects.filter(
        tournament__in=counted, game__finished_at__gte=since, game__deals_counted__gt=0, game__forfeited=[]
    )
    games = list(tables.order_by("game__finished_at", "pk").values_list("pk", "game__finished_at", "game__totals"))
    players: defaultdict[int, list[int]] = defaultdict(list)
    seats = Seat.objects.filter(table__in=tables, player__isnull=False, left=None)
    for table, player in seats.values_list("table", "player"):
        players[table].append(player)
    for table, finished_at, totals in games:
        # A bot in a seat of its own, or a seat that changed hands, leaves the game unrated.
        if finished_at and len(players[table]) == len(totals):
            partners = pool == Pool.TRIX_PARTNERS
            before = [[player, *skills[player]] for player in players[table]]
            rate(skills, by_side(players[table], partners), side_scores(totals, partners))
            yield RatedGame(table_id=table, club_id=club_id, pool=pool, finished_at=finished_at, before=before)


def _store(club_id: int, pool: str, skills: dict[int, Skill]) -> None:
    Rating.objects.bulk_create(
        [
            Rating(player_id=player, pool=pool, ordinal=skill.ordinal, **skill._asdict())
            for player, skill in skills.items()
        ],
        update_conflicts=True,
        update_fields=["mu", "sigma", "ordinal", "games"],
        unique_fields=["player", "pool"],
    )
    Rating.objects.filter(player__club=club_id, pool=pool, games=0).delete()
