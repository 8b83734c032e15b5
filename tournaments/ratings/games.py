"""The games that count for a pool's ratings, in the order in which they count."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from heapq import merge
from typing import NamedTuple

from django.db.models import Q, QuerySet

from engine.rules import by_side, side_scores
from tournaments.common.numbers import tidy_score
from tournaments.models import PastGame, PastScore, Pool, Seat, Table, Tournament


class RatableGame(NamedTuple):
    """A game that counts for ratings: either one played at a table, or an imported past game."""

    finished_at: datetime
    # One of these is None.
    table: int | None
    past: int | None
    sides: Sequence[Sequence[int]]
    scores: Sequence[float]


def start_of(day: date) -> datetime:
    """Return the start of a day in UTC, which is when a past game of that day counts as having finished."""
    return datetime.combine(day, time(), UTC)


def counted_since(club_id: int, pool: str, since: datetime) -> list[RatableGame]:
    """Return the games that count for a pool's ratings and finished at or after `since`, earliest first."""
    return list(merge(_past(club_id, pool, since), _played(club_id, pool, since), key=lambda game: game.finished_at))


def _played(club_id: int, pool: str, since: datetime) -> list[RatableGame]:
    tournaments = [each.pk for each in Tournament.objects.filter(club=club_id, discarded_at=None) if each.pool == pool]
    rated = Table.objects.club_results().in_pool(pool).filter(club=club_id, rated=True, game__finished_at__gte=since)
    tables = Table.objects.counted().filter(
        Q(tournament__in=tournaments) | Q(pk__in=rated),
        game__finished_at__gte=since,
        game__deals_counted__gt=0,
        game__forfeited=[],
    )
    games = list(tables.order_by("game__finished_at", "pk").values_list("pk", "game__finished_at", "game__totals"))
    players: defaultdict[int, list[int]] = defaultdict(list)
    for table, player in Seat.objects.filter(table__in=tables, player__isnull=False, left=None).values_list(
        "table", "player"
    ):
        players[table].append(player)
    partners = Pool(pool).partners
    return [
        RatableGame(finished_at, table, None, by_side(players[table], partners), side_scores(totals, partners))
        for table, finished_at, totals in games
        # A bot in a seat of its own, or a seat that changed hands, leaves the game unrated.
        if finished_at and len(players[table]) == len(totals)
    ]


def _past(club_id: int, pool: str, since: datetime) -> list[RatableGame]:
    games = PastGame.objects.filter(source__club=club_id, source__pool=pool, day__gte=since.date())
    return [game for game in past_games(games) if game.finished_at >= since]


def past_games(games: QuerySet[PastGame]) -> list[RatableGame]:
    """Return these imported games with their sides and each side's total score."""
    days = dict(games.values_list("pk", "day"))
    sides: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    scores: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for game, player, side, score in PastScore.objects.filter(game__in=games).values_list(
        "game", "player", "side", "score"
    ):
        sides[game].setdefault(side, []).append(player)
        scores[game][side] = tidy_score(scores[game][side] + score) if side in scores[game] else score
    return [
        RatableGame(start_of(day), None, pk, [*sides[pk].values()], [*scores[pk].values()])
        for pk, day in days.items()
        if sides[pk]
    ]
