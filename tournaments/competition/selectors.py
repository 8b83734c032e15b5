"""Selectors for a tournament's entrants and players, with their related rows loaded."""

from django.db.models import Q, QuerySet

from tournaments.common.address import recent_change
from tournaments.common.alphabet import alphabetical
from tournaments.common.names import side_name
from tournaments.common.search import Search
from tournaments.competition.draw.knockout import Replacement
from tournaments.competition.draw.plans import Newcomer
from tournaments.models import Entrant, KeptApart, Player, Round, Seat, SignIn, Table, Tournament

_PEOPLE = ("player", "player_for", "partner", "partner_for")


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.select_related(*_PEOPLE)


def find_entrants(tournament: Tournament, typed: str = "") -> dict[int, str]:
    """Return the names of the entrants that a search finds, by id and in order of entering.

    It looks in their players' names, those of substitutes, and their team's.
    """
    search = Search(typed)
    rows = tournament.entrants.order_by("registered_at", "pk").values_list(
        "pk", "team", *(f"{person}__name" for person in _PEOPLE)
    )
    return {pk: side_name(*people) for pk, team, *people in rows if search.finds(team, *people)}


def players_in(tournament: Tournament) -> list[Player]:
    """Return the tournament's players in order of name, with those who took over a seat and without the erased."""
    players = {player for entrant in entrants_of(tournament) for player in entrant.players}
    # Someone who finishes a game for a leaver needs a link too, and is no entrant.
    stand_ins = Seat.objects.filter(table__tournament=tournament, left__isnull=False).values("player")
    players.update(Player.objects.filter(pk__in=stand_ins))
    for player in players:
        player.club = tournament.club
    return alphabetical((player for player in players if not player.erased), lambda player: player.name)


def devices_in(tournament: Tournament) -> list[bool]:
    """Return, for each player who is present, whether they are signed in on a device."""
    here = tournament.entrants.filter(status=Entrant.Status.PRESENT).values_list("player", "partner")
    signed_in = signed_in_here(Player.objects.filter(club=tournament.club_id))
    return [player in signed_in for side in here for player in side if player is not None]


def signed_in_here(players: QuerySet[Player]) -> set[int]:
    """Return the ids of those who are signed in. Soon after a change of address, only those who are back."""
    found = SignIn.objects.active().filter(player__in=players)
    # A browser keeps its cookies by address.
    if change := recent_change():
        found = found.filter(used_at__gte=change.at)
    return set(found.values_list("player", flat=True))


def kept_apart_from(entrant: Entrant) -> QuerySet[Entrant]:
    ones, others = KeptApart.objects.filter(other=entrant), KeptApart.objects.filter(one=entrant)
    return entrants_of(entrant.tournament).filter(Q(pk__in=ones.values("one")) | Q(pk__in=others.values("other")))


def drawn_in(tournament: Tournament) -> set[int]:
    """Return the ids of the entrants who have a place in a round that has started, a bracket or a league game."""
    drawn = set(_league_seats(tournament.tables.all()).values_list("entrant", flat=True).distinct())
    for joined, replacements in tournament.rounds.started().values_list("plan__joined", "plan__replacements"):
        drawn |= {Newcomer(*each).entrant for each in joined} | {Replacement(*each).entrant for each in replacements}
    return drawn


def has_been_drawn(entrant: Entrant) -> bool:
    return entrant.pk in drawn_in(entrant.tournament)


def _league_seats(tables: QuerySet[Table]) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in=tables.filter(league=True, round__withdrawn_at=None)).order_by()


def sitting_out_of(round: Round) -> QuerySet[Entrant]:
    return round.sitting_out.select_related(*_PEOPLE)
