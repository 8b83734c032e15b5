"""Lists that both the pages and the API show, each with what its rows need."""

from django.db.models import F, Prefetch, Q, QuerySet, Window
from django.db.models.functions import Rank

from tournaments.access import players_on
from tournaments.models import Club, Entrant, HistoryEntry, Player, Rating, Round, Seat, Table, Tournament
from tournaments.visitors import Visitor


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.select_related("player", "partner")


def players_in(tournament: Tournament) -> list[Player]:
    players = [player for entrant in entrants_of(tournament) for player in entrant.players]
    for player in players:
        player.club = tournament.club
    return sorted(players, key=lambda player: player.name_key)


def sitting_out_of(round: Round) -> QuerySet[Entrant]:
    return round.sitting_out.select_related("player", "partner")


def tables_of(round: Round) -> QuerySet[Table]:
    return with_seats(round.tables.all())


def tables_held_by(visitor: Visitor) -> QuerySet[Table]:
    """Where this device has a seat, latest first."""
    if not visitor.device:
        return Table.objects.none()
    seats = Seat.objects.filter(Q(player__in=players_on(visitor)) | Q(guest=visitor.device, guest__gt=""))
    tables = Table.objects.filter(pk__in=seats.values("table"), tournament__discarded_at=None)
    tables = tables.filter(Q(game__isnull=False) | Q(tournament=None))
    return with_seats(tables.order_by("-pk"))


def games_of(club: Club) -> QuerySet[Table]:
    """Its friendly and imported games, latest first."""
    return with_seats(club.tables.order_by("-pk"))


def history_of(tournament: Tournament) -> QuerySet[HistoryEntry]:
    return tournament.history.select_related("by", "player", "table__round")


def leaderboard(club: Club, pool: str) -> QuerySet[Rating]:
    ratings = Rating.objects.filter(player__club=club, pool=pool).select_related("player")
    return ratings.annotate(rank=Window(Rank(), order_by=F("ordinal").desc())).order_by("-ordinal", "player__name_key")


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return tables.select_related("game", "round", "tournament").prefetch_related(seats)
