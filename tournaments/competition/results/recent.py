"""Keeping a large league's state between requests, for the pages that rank it."""

from functools import lru_cache
from typing import Final

from django.db.models import Count, Q

from tournaments.competition.results.rows import entries_of
from tournaments.competition.results.state import TournamentState
from tournaments.models import Table, Tournament

# With more games than this, ranking a league is too slow to do for every request.
MANY_GAMES: Final = 1_000


def recent_state(tournament: Tournament) -> TournamentState:
    """Return the tournament's state for showing its standings. It may be shared, so never change it.

    In a large league it is loaded again only after a result or a change, so a running game's score may be old.
    """
    if not any(stage.plan.league for stage in tournament.stages.all()):
        return TournamentState.of(tournament)
    # Games end and are confirmed without the club's lock, so the history's newest entry need not show that.
    games = tournament.tables.aggregate(
        finished=Count("game__finished_at"), confirmed=Count("pk", filter=Q(verdict=Table.Confirmation.CONFIRMED))
    )
    if games["finished"] <= MANY_GAMES:
        return TournamentState.of(tournament)
    # A member's name changes outside the tournament's history.
    return _kept(tournament.key, (tournament.latest_change(), *games.values(), repr(entries_of(tournament))))


@lru_cache(maxsize=1)
def _kept(key: str, version: object) -> TournamentState:
    return TournamentState.of(Tournament.objects.get(key=key))
