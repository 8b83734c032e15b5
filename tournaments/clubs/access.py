"""Permission checks, and the lookups through which pages and the API fetch everything.

What a visitor may not see is a 404; what they may see but not change is a 403.
"""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from engine.translation import gettext as _
from games.lookups import look_up
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.models import (
    Account,
    Club,
    DailyPlay,
    Entrant,
    Player,
    Rating,
    Round,
    Season,
    Seat,
    Table,
    TableCode,
    Tournament,
)

_Keyed = TypeVar("_Keyed", Table, Tournament)
_MEMBER = (
    Q(registrant=False)
    | Exists(
        Seat.objects.filter(
            Q(player=OuterRef("pk")) | Q(left=OuterRef("pk")),
            table__league=False,
            table__round__started_at__isnull=False,
            table__round__withdrawn_at=None,
        )
    )
    | Exists(
        Round.sitting_out.through.objects.filter(
            Q(entrant__player=OuterRef("pk")) | Q(entrant__partner=OuterRef("pk")),
            round__started_at__isnull=False,
            round__withdrawn_at=None,
        )
    )
)


def organized_clubs(visitor: Visitor) -> QuerySet[Club]:
    return Club.objects.filter(organizers=visitor.account) if visitor.account else Club.objects.none()


def players_on(visitor: Visitor) -> QuerySet[Player]:
    """Return the players that the visitor's device is signed in as: at most one member or registrant of each club."""
    if not visitor.device:
        return Player.objects.none()
    return Player.objects.filter(sign_ins__device=visitor.device, sign_ins__ended_at=None)


def with_membership(players: QuerySet[Player]) -> QuerySet[Player]:
    """Filter these players down to club members.

    A registrant counts as one once drawn into a round that has started and has not been withdrawn. A league
    has no draw: its entrants seat themselves, so its games make nobody a member.
    """
    return players.filter(_MEMBER)


def mark_members(players: QuerySet[Player]) -> QuerySet[Player]:
    """Annotate each player with `member`, which is false for those who are only registrants."""
    return players.annotate(member=_MEMBER)


def is_member(player: Player) -> bool:
    return not player.registrant or with_membership(Player.objects.filter(pk=player.pk)).exists()


def member_on(visitor: Visitor, club_id: int) -> Player | None:
    """Return the club's member that the visitor's device is signed in as, if any."""
    return with_membership(players_on(visitor)).filter(club=club_id).first()


def organizes(visitor: Visitor, club_id: int) -> bool:
    return organized_clubs(visitor).filter(pk=club_id).exists()


def _inside(visitor: Visitor, club: str) -> Q:
    if visitor.reader:
        return Q(**{f"{club}__in": visitor.reader.clubs.values("pk")})
    return Q(**{f"{club}__in": organized_clubs(visitor).values("pk")}) | Q(
        **{f"{club}__in": with_membership(players_on(visitor)).values("club")}
    )


def entries_on(visitor: Visitor) -> QuerySet[Entrant]:
    """Return the tournament entries of the players that the visitor's device is signed in as."""
    mine = players_on(visitor)
    return Entrant.objects.filter(Q(player__in=mine) | Q(partner__in=mine))


def visible_clubs(visitor: Visitor) -> QuerySet[Club]:
    return Club.objects.filter(Q(published=True, status=Club.Status.APPROVED) | _inside(visitor, "pk"))


def listed_tournaments(visitor: Visitor) -> QuerySet[Tournament]:
    """Return the tournaments that the visitor may find without being given the link."""
    entered = Q(pk__in=entries_on(visitor).values("tournament"))
    listed = Q(listed=True, club__status=Club.Status.APPROVED)
    found = Tournament.objects.filter(listed | _inside(visitor, "club") | entered, discarded_at=None)
    return found.select_related("club")


def club(visitor: Visitor, slug: str) -> Club:
    """Return a club that the visitor may see, or raise 404."""
    return get_object_or_404(visible_clubs(visitor), slug=slug)


def belongs_to(visitor: Visitor, club_id: int) -> bool:
    """Return whether the visitor is an organizer or a member of the club, or has an organizer's read-only token."""
    return Club.objects.filter(_inside(visitor, "pk"), pk=club_id).exists()


def own_club(visitor: Visitor, slug: str) -> Club:
    """Return a club, requiring the visitor to be one of its members or organizers."""
    found = club(visitor, slug)
    if not belongs_to(visitor, found.pk):
        raise PermissionDenied(_("That is for this club’s members."))
    return found


def organized_club(visitor: Visitor, slug: str) -> Club:
    """Return a club, requiring the visitor to be one of its organizers."""
    found = club(visitor, slug)
    require_organizer(visitor, found.pk)
    return found


def organized_player(visitor: Visitor, player_id: int) -> Player:
    """Return a player of a club that the visitor organizes, or raise 404."""
    players = _members_of(organized_clubs(visitor))
    return get_object_or_404(players, pk=player_id)


def own_or_organized_player(visitor: Visitor, player_id: int) -> Player:
    """Return a player that the visitor is signed in as, or one of a club that they organize, or raise 404."""
    own = players_on(visitor).select_related("club").filter(pk=player_id).first()
    return own or organized_player(visitor, player_id)


def visible_players(visitor: Visitor) -> QuerySet[Player]:
    """Return the players whose pages the visitor may see.

    Outsiders see those who are in a published club's ratings or seasons, but not its whole list of members.
    """
    rated = Rating.objects.filter(player=OuterRef("pk"))
    placed = Entrant.objects.filter(
        Q(player=OuterRef("pk")) | Q(partner=OuterRef("pk")), tournament__seasons__isnull=False
    )
    return _members_of(visible_clubs(visitor)).filter(_inside(visitor, "club") | Exists(rated) | Exists(placed))


def player(visitor: Visitor, player_id: int) -> Player:
    """Return a player whom the visitor may see, or raise 404."""
    return get_object_or_404(visible_players(visitor), pk=player_id)


def _members_of(clubs: QuerySet[Club]) -> QuerySet[Player]:
    return Player.objects.filter(club__in=clubs, merged_into=None, erased=False).select_related("club")


def season(of: Club, season_id: int) -> Season:
    """Return one of the club's seasons, or raise 404."""
    return get_object_or_404(of.seasons, pk=season_id)


def tournament(visitor: Visitor, key: str) -> Tournament:
    """Return the tournament with this key, or raise 404. Only its organizers see a discarded one."""
    found = _by_key(visitor, Tournament.objects.select_related("club"), key)
    _hide_if_discarded(visitor, found)
    return found


def organized_tournament(visitor: Visitor, key: str) -> Tournament:
    """Return a tournament, requiring the visitor to organize its club."""
    found = tournament(visitor, key)
    require_organizer(visitor, found.club_id)
    return found


def organized_entrant(visitor: Visitor, key: str, entrant_id: int) -> Entrant:
    """Return one of a tournament's entrants, requiring the visitor to organize its club."""
    return get_object_or_404(organized_tournament(visitor, key).entrants, pk=entrant_id)


def own_entrant(visitor: Visitor, key: str) -> Entrant:
    """Return the visitor's own entry in a tournament, or raise 403."""
    # Half of a pair that has withdrawn may have a second entry.
    found = entries_on(visitor).filter(tournament=tournament(visitor, key)).order_by("status").first()
    if found is None:
        raise PermissionDenied(_("This device is not one of the tournament’s players."))
    return found


def rounds(visitor: Visitor, of: Tournament) -> QuerySet[Round]:
    """Return the rounds that the visitor may see. Only organizers see the preview."""
    return of.rounds.all() if organizes(visitor, of.club_id) else of.rounds.started()


def table(visitor: Visitor, key: str, or_waiting: bool = False) -> Table:
    """Return a table that has started, or raise 404.

    With `or_waiting`, a friendly table that is waiting for players is returned too.
    """
    found = next(iter(look_up(Table, "key", key, related="tournament")), None) or _by_former_key(
        visitor, Table.objects.select_related("tournament"), key
    )
    if found.game_id is None and not (or_waiting and found.kind == Table.Kind.FRIENDLY):
        raise Http404
    if found.kind == Table.Kind.IMPORTED and found.club_id is None:
        raise Http404
    if found.tournament:
        _hide_if_discarded(visitor, found.tournament)
    if found.daily_cards:
        _hide_until_played(visitor, found)
    return found


def scored_table(visitor: Visitor, key: str) -> Table:
    """Return a tournament's table that has started, or a kitchen table, or raise 404.

    Only these have a scorepad, corrections and an organizer to call.
    """
    found = table(visitor, key)
    if found.kind not in (Table.Kind.TOURNAMENT, Table.Kind.KITCHEN):
        raise NotFound(_("Only a tournament’s tables and games with real cards have that."))
    return found


def organized_table(visitor: Visitor, key: str) -> Table:
    """Return a tournament's table, which may still be a preview, requiring the visitor to organize its club."""
    found = _by_key(visitor, Table.objects.select_related("tournament").in_tournaments(), key)
    assert found.tournament
    if found.game_id is None and not organizes(visitor, found.tournament.club_id):
        raise Http404
    require_organizer(visitor, found.tournament.club_id)
    return found


def friendly_table(visitor: Visitor, key: str) -> Table:
    """Return a friendly table, whether or not it has started, or raise 404."""
    return _by_key(visitor, Table.objects.friendly(), key)


def hosted_table(visitor: Visitor, key: str) -> Table:
    """Return a table outside any tournament, requiring the visitor to be its host or to organize its club."""
    found = table(visitor, key, or_waiting=True)
    if found.kind == Table.Kind.TOURNAMENT:
        raise Http404
    if not (found.club_id and organizes(visitor, found.club_id)) and not _keeps_score(visitor, found):
        require_table_manager(visitor, found)
    return found


def manages_table(visitor: Visitor, at: Table) -> bool:
    """Return whether the visitor may manage this table.

    Organizers manage their club's tables, apart from imported ones. Outside a tournament, so does the host, or the
    player of a practice game. Nobody manages a rated online friendly in which they are playing.
    A kitchen table has no host, and nobody manages a deal of the day.
    """
    if at.tournament:
        return organizes(visitor, at.tournament.club_id)
    if at.kind in (Table.Kind.IMPORTED, Table.Kind.DAILY):
        return False
    if at.kind == Table.Kind.KITCHEN:
        return at.club_id is not None and organizes(visitor, at.club_id)
    seats = list(at.seats.select_related("player"))
    if at.hostless and visitor.seat_among(seats):
        return False
    if visitor.seat_among(at.hosts_among(seats) if at.kind == Table.Kind.FRIENDLY else seats):
        return True
    return at.club_id is not None and organizes(visitor, at.club_id)


def managed_table(visitor: Visitor, key: str) -> Table:
    """Return a table that has started, requiring that the visitor may manage it."""
    found = table(visitor, key)
    require_table_manager(visitor, found)
    return found


def table_to_end(visitor: Visitor, key: str) -> Table:
    """Return a table that has started, requiring that the visitor may manage it, or sits at a kitchen table."""
    found = table(visitor, key)
    if not _keeps_score(visitor, found):
        require_table_manager(visitor, found)
    return found


def _keeps_score(visitor: Visitor, at: Table) -> bool:
    return at.kind == Table.Kind.KITCHEN and visitor.seat_among(at.seats.select_related("player")) is not None


def require_table_manager(visitor: Visitor, at: Table) -> None:
    """Raise 403 unless the visitor may manage this table, as its organizer or host."""
    if manages_table(visitor, at):
        return
    if at.kind == Table.Kind.KITCHEN:
        raise PermissionDenied(_("Only this club’s organizers can do that."))
    if at.kind == Table.Kind.DAILY:
        raise PermissionDenied(_("Today’s deal is yours to play to its end. You can leave it and come back."))
    if at.hostless:
        raise PermissionDenied(
            _("A rated game has no host. It ends early only if every player agrees, but you can leave it to the bot.")
        )
    raise PermissionDenied(_("Only this table’s organizers or host can do that."))


def require_account(visitor: Visitor) -> Account:
    if visitor.account is None:
        raise PermissionDenied(_("Only an organizer can do that."))
    return visitor.account


def require_organizer(visitor: Visitor, club_id: int) -> None:
    if not organizes(visitor, club_id):
        raise PermissionDenied(_("Only this club’s organizers can do that."))


def require_site_owner(visitor: Visitor) -> None:
    if not (visitor.account and visitor.account.owns_site):
        raise PermissionDenied(_("Only the site’s first account can do that."))


def _by_key(visitor: Visitor, rows: QuerySet[_Keyed], key: str) -> _Keyed:
    return rows.filter(key=key).first() or _by_former_key(visitor, rows, key)


def _by_former_key(visitor: Visitor, rows: QuerySet[_Keyed], key: str) -> _Keyed:
    found = get_object_or_404(rows, former_keys__key=key)
    seated = isinstance(found, Table) and visitor.seat_among(found.seats.select_related("player"))
    within = (found.tournament or found) if isinstance(found, Table) else found
    entered = isinstance(within, Tournament) and entries_on(visitor).filter(tournament=within).exists()
    scoring = isinstance(found, Table) and _scores_by_code(visitor, found)
    if not (seated or entered or scoring or (within.club_id and belongs_to(visitor, within.club_id))):
        raise Http404
    return found


def _scores_by_code(visitor: Visitor, at: Table) -> bool:
    """Whether the visitor has the present code of a table that is still being played or agreed."""
    unsettled = Table.objects.playing() | Table.objects.unconfirmed()
    held = TableCode.objects.of_table(at).filter(key__in=visitor.table_codes, replaced=False)
    return held.exists() and unsettled.filter(pk=at.pk).exists()


def _hide_until_played(visitor: Visitor, found: Table) -> None:
    """Raise 404 unless the visitor has finished this table's deal of the day, or is playing it here.

    Organizers are no exception, since they play it too.
    """
    plays = DailyPlay.objects.filter(deal=found.daily_cards, player__in=players_on(visitor))
    if not (plays.finished() | plays.filter(table=found)).exists():
        raise NotFound(_("A deal of the day opens only to the club’s members who have finished it."))


def _hide_if_discarded(visitor: Visitor, found: Tournament) -> None:
    if found.discarded_at and not organizes(visitor, found.club_id):
        raise Http404
