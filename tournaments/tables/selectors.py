"""Querysets of tables for lists, with the related rows that each list needs, and a knockout's seeds."""

from django.db.models import Case, Count, Prefetch, Q, QuerySet, When

from tournaments.clubs.access import players_on
from tournaments.common.visitors import Visitor
from tournaments.competition.draw.plans import Newcomer
from tournaments.models import Club, Round, Seat, Stage, Table


def tables_of(round: Round) -> QuerySet[Table]:
    return with_seats(round.tables.order_by("number"))


def table_sizes_in(round: Round) -> set[int]:
    return set(round.tables.annotate(size=Count("seats")).values_list("size", flat=True))


def tables_held_by(visitor: Visitor) -> QuerySet[Table]:
    """Return the tables at which the visitor has a seat, on this device or another of theirs, but for deals of the day.

    Tournament games that are running or waiting to be confirmed come first, then the rest, latest first.
    """
    if not visitor.device:
        return Table.objects.none()
    seats = Seat.objects.filter(Q(player__in=players_on(visitor)) | Q(guest=visitor.device, guest__gt=""))
    practised = Table.owners.through.objects.filter(player__in=players_on(visitor))
    own = seats.order_by().values("table").union(practised.values("table"))
    tables = Table.objects.standing().filter(pk__in=own, tournament__discarded_at=None, daily=None)
    tables = tables.filter(Q(game__isnull=False) | Q(tournament=None))
    due = Q(tournament__isnull=False) & (Q(game__finished_at=None) | Q(verdict=Table.Confirmation.UNCONFIRMED))
    return with_seats(tables.order_by(Case(When(due, then=0), default=1), "-pk"))


def games_of(club: Club) -> QuerySet[Table]:
    """Return a club's friendly and imported games, latest first."""
    return with_seats(club.tables.order_by("-pk"))


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Make a queryset of tables also fetch their games, rounds, clubs, seats and players."""
    seats = Prefetch("seats", Seat.objects.select_related("player", "left", "entrant"))
    return tables.select_related("game", "round", "tournament__club", "club").prefetch_related(seats)


def seeds_in(knockout: Stage) -> dict[int, int]:
    """Return each entrant's seed, from 1, in a knockout whose first round has been drawn."""
    joined = knockout.rounds.values_list("plan__joined", flat=True)[0]
    return {Newcomer(*each).entrant: seed for seed, each in enumerate(joined, 1)}
