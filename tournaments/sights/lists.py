"""Lists that both the pages and the API show, each with what its rows need."""

from typing import Any

from django.db.models import Case, Count, F, Prefetch, Q, QuerySet, When, Window
from django.db.models.functions import Rank

from tournaments.access import players_on
from tournaments.models import (
    Club,
    Entrant,
    KeptApart,
    PastGame,
    PastScore,
    Player,
    Rating,
    Round,
    Seat,
    Table,
    Tournament,
)
from tournaments.visitors import Visitor

_PEOPLE = ("player", "player_for", "partner", "partner_for")


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.select_related(*_PEOPLE)


def players_in(tournament: Tournament) -> list[Player]:
    players = {player for entrant in entrants_of(tournament) for player in entrant.players}
    # Someone who finishes a game for a leaver needs a link too, and is no entrant.
    stand_ins = Seat.objects.filter(table__tournament=tournament, left__isnull=False).values("player")
    players.update(Player.objects.filter(pk__in=stand_ins))
    for player in players:
        player.club = tournament.club
    return sorted((player for player in players if not player.erased), key=lambda player: player.name_key)


def devices_in(tournament: Tournament) -> list[bool]:
    """For each player who is here, whether they are signed in."""
    here = tournament.entrants.filter(status=Entrant.Status.PRESENT).values_list("player__device", "partner__device")
    return [bool(device) for side in here for device in side if device is not None]


def kept_apart_from(entrant: Entrant) -> QuerySet[Entrant]:
    ones, others = KeptApart.objects.filter(other=entrant), KeptApart.objects.filter(one=entrant)
    return entrants_of(entrant.tournament).filter(Q(pk__in=ones.values("one")) | Q(pk__in=others.values("other")))


def drawn_in(tournament: Tournament) -> set[int]:
    """The entrants who have a place in a round that has started, or in a bracket."""
    drawn = set()
    for joined, replacements in tournament.rounds.started().values_list("plan__joined", "plan__replacements"):
        drawn |= {entrant for entrant, _ in joined} | {entrant for _, entrant, *_ in replacements}
    return drawn


def has_been_drawn(entrant: Entrant) -> bool:
    return entrant.pk in drawn_in(entrant.tournament)


def sitting_out_of(round: Round) -> QuerySet[Entrant]:
    return round.sitting_out.select_related(*_PEOPLE)


def tables_of(round: Round) -> QuerySet[Table]:
    return with_seats(round.tables.order_by("number"))


def table_sizes_in(round: Round) -> set[int]:
    return set(round.tables.annotate(size=Count("seats")).values_list("size", flat=True))


def tables_held_by(visitor: Visitor) -> QuerySet[Table]:
    """Where this device has a seat: tournament games that are running or to be confirmed, then the latest first."""
    if not visitor.device:
        return Table.objects.none()
    seats = Seat.objects.filter(Q(player__in=players_on(visitor)) | Q(guest=visitor.device, guest__gt=""))
    tables = Table.objects.standing().filter(pk__in=seats.values("table"), tournament__discarded_at=None)
    tables = tables.filter(Q(game__isnull=False) | Q(tournament=None))
    due = Q(tournament__isnull=False, game__finished_at=None) | Q(verdict=Table.Verdict.UNCONFIRMED)
    return with_seats(tables.order_by(Case(When(due, then=0), default=1), "-pk"))


def games_of(club: Club) -> QuerySet[Table]:
    """Its friendly and imported games, latest first."""
    return with_seats(club.tables.order_by("-pk"))


def past_games_of(club: Club) -> QuerySet[PastGame]:
    scores = Prefetch("scores", PastScore.objects.select_related("player"))
    return PastGame.objects.filter(source__club=club).select_related("source").prefetch_related(scores).reverse()


def leaderboard(club: Club, pool: str) -> QuerySet[Any]:
    """Ratings, each with its `rank`."""
    ratings = Rating.objects.filter(player__club=club, player__erased=False, pool=pool).select_related("player")
    return ratings.annotate(rank=Window(Rank(), order_by=F("ordinal").desc())).order_by("-ordinal", "player__name_key")


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    seats = Prefetch("seats", Seat.objects.select_related("player", "left"))
    return tables.select_related("game", "round", "tournament__club", "club").prefetch_related(seats)
