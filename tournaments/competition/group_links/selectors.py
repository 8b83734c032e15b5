"""Selectors for a group link: the names that it offers, and the requests that wait, with any doubts about them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.alphabet import alphabetical
from tournaments.common.not_found import NotFound
from tournaments.common.search import Search
from tournaments.common.visitors import Visitor
from tournaments.competition.selectors import signed_in_here
from tournaments.models import Club, Entrant, GroupLink, Player, Seat, SignIn, SignInRequest, Tournament

Status = SignInRequest.Status
_GONE = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


class Doubt(StrEnum):
    """A reason to look twice at a request."""

    # Another device is waiting for the same name.
    CONTESTED = "contested"
    # This device, or another that asked for this name, has been refused.
    REFUSED_BEFORE = "refused_before"
    # The device is signed in as someone else in the club.
    OTHER_PLAYER = "other_player"
    # The name is signed in on another device.
    SIGNED_IN = "signed_in"


class Name(NamedTuple):
    """Someone to pick, with their partner and team name if they have them."""

    id: int
    name: str
    partner: str
    team: str


class RequestDetail(NamedTuple):
    """A waiting request, with what an organizer needs to judge it."""

    id: int
    player: int
    name: str
    code: str
    asked_at: datetime
    doubts: list[Doubt]
    # With `OTHER_PLAYER`, who the device is now.
    now_is: str


class Waiting(NamedTuple):
    """A link's waiting requests, in three lists that are each cut to what one tap may answer."""

    clear: list[RequestDetail]
    # Their only doubt is `SIGNED_IN`, as for a whole room after the site's address has changed.
    returning: list[RequestDetail]
    doubtful: list[RequestDetail]
    total: int


def link_of(owner: Club | Tournament) -> GroupLink:
    """Return a club's or a tournament's group link, made when it is first wanted. Show it only to organizers."""
    club, tournament = (owner.club, owner) if isinstance(owner, Tournament) else (owner, None)
    link, __ = GroupLink.objects.get_or_create(club=club, tournament=tournament)
    link.club, link.tournament = club, tournament
    return link


def organized_link(visitor: Visitor, key: str = "", slug: str = "") -> GroupLink:
    """Return the link of the tournament with this key or the club with this slug, which the visitor must organize."""
    return link_of(access.organized_tournament(visitor, key) if key else access.organized_club(visitor, slug))


def get_link(token: str) -> GroupLink:
    """Return the working link with this key, or raise `NotFound`."""
    link = GroupLink.objects.select_related("club", "tournament").filter(key=token).first()
    if link is None or not link.on:
        raise NotFound(_("This link has been replaced or turned off. Ask your organizer for the new one."))
    if not link.works:
        raise NotFound(_("This tournament is over. To sign in, ask your organizer for the club’s link."))
    return link


def listed_players(link: GroupLink) -> QuerySet[Player]:
    """Return those whom a link can sign in: the club's members, or whoever plays in the tournament now."""
    if link.tournament_id is None:
        return access.with_membership(link.club.members)
    entries = _entries(link)
    # Someone who finishes a game for a leaver is no entrant.
    seats = Seat.objects.filter(
        table__tournament=link.tournament_id, table__game__isnull=False, table__game__finished_at=None
    )
    # Not EXISTS, for which SQLite reads the whole entry list again for each member.
    entered = Q(pk__in=entries.values("player")) | Q(pk__in=entries.values("partner"))
    return link.club.members.filter(entered | Q(pk__in=seats.values("player")))


def get_names(link: GroupLink, search: str = "") -> list[Name]:
    """Return the names to pick, in order. Each word of `search` must be in a name or its team, accents apart."""
    company: dict[int, tuple[str, str]] = {}
    if link.tournament and link.tournament.partners:
        pairs = _entries(link).values_list("player", "player__name", "partner", "partner__name", "team")
        for one, ones_name, other, others_name, team in pairs:
            company |= {one: (others_name or "", team), other: (ones_name, team)}
    wanted, people = Search(search), listed_players(link).order_by("pk").values_list("pk", "name")
    names = (Name(pk, name, *company.get(pk, ("", ""))) for pk, name in people)
    return alphabetical((each for each in names if wanted.finds(each.name, each.team)), lambda each: each.name)


def attendance(link: GroupLink) -> tuple[int, int]:
    """Return how many of a link's people are signed in, and how many there are."""
    people = listed_players(link)
    return len(signed_in_here(people)), people.count()


def expiry() -> datetime:
    """Return the time before which requests have expired."""
    return timezone.now() - timedelta(hours=limits.REQUEST_HOURS)


def recent_requests() -> QuerySet[SignInRequest]:
    return SignInRequest.objects.filter(asked_at__gte=expiry())


def request_of(link: GroupLink, device: str) -> SignInRequest | None:
    """Return a device's latest request by this link, unless it has expired or its name has left the list."""
    latest = recent_requests().filter(link=link, device=device).select_related("player", "link").last()
    if latest is None or not listed_players(link).filter(pk=latest.player_id).exists():
        return None
    if latest.status == Status.WAITING and is_signed_in(latest.player, device):
        latest.status = Status.APPROVED
    return latest


def is_signed_in(player: Player, device: str) -> bool:
    return access.players_on(Visitor(device=device)).filter(pk=player.pk).exists()


def get_requests(link: GroupLink, only: Iterable[int] | None = None) -> list[RequestDetail]:
    """Return the requests that wait at a link, oldest first, or with `only` just those with these ids."""
    waiting = recent_requests().filter(link=link, status=Status.WAITING)
    waiting = waiting if only is None else waiting.filter(pk__in=only)
    rows = list(waiting.values_list("pk", "player", "code", "asked_at", "device")) if link.works else []
    if not rows:
        return []
    players, devices = waiting.values("player"), waiting.values("device")
    listed = dict(listed_players(link).filter(pk__in=players).order_by().values_list("pk", "name"))
    related = recent_requests().filter(Q(player__in=players) | Q(device__in=devices), link__club=link.club_id)
    asking, refused = defaultdict(set), set[int | str]()
    for player, device, status in related.values_list("player", "device", "status"):
        if status == Status.WAITING:
            asking[player].add(device)
        elif status == Status.REFUSED:
            refused |= {player, device}
    signed_in = {player for player, __ in _sign_ins(Player.objects.filter(pk__in=players))}
    player_on = {device: player for player, device in _sign_ins(link.club.members, devices)}
    names = dict(link.club.players.filter(pk__in=player_on.values()).values_list("pk", "name"))
    details = []
    for pk, player, code, asked_at, device in rows:
        # Someone who has used their personal link meanwhile needs no answer.
        if player in listed and player_on.get(device) != player:
            doubts = {
                Doubt.CONTESTED: len(asking[player]) > 1,
                Doubt.REFUSED_BEFORE: player in refused or device in refused,
                Doubt.OTHER_PLAYER: device in player_on,
                Doubt.SIGNED_IN: player in signed_in,
            }
            now_is = names[player_on[device]] if device in player_on else ""
            found = [each for each in doubts if doubts[each]]
            details.append(RequestDetail(pk, player, listed[player], code, asked_at, found, now_is))
    return details


def get_waiting(link: GroupLink) -> Waiting:
    requests, most = get_requests(link), limits.REQUESTS_AT_ONCE
    clear = [each for each in requests if not each.doubts]
    returning = [each for each in requests if each.doubts == [Doubt.SIGNED_IN]]
    # Rivals for a name stand together.
    first = {each.player: each.id for each in reversed(requests)}
    doubtful = sorted(
        (each for each in requests if set(each.doubts) - {Doubt.SIGNED_IN}), key=lambda each: first[each.player]
    )
    return Waiting(clear[:most], returning[:most], doubtful[:most], len(requests))


def links_with_requests(clubs: QuerySet[Club]) -> list[tuple[GroupLink, int]]:
    """Return up to five of these clubs' links at which people wait, each with the number waiting."""
    links = GroupLink.objects.filter(
        club__in=clubs, requests__status=Status.WAITING, requests__asked_at__gte=expiry()
    ).select_related("club", "tournament")
    busiest = links.annotate(asked=Count("requests")).order_by("-asked", "pk")[:5]
    return [(link, count) for link in busiest if (count := len(get_requests(link)))]


def waiting_request(visitor: Visitor) -> SignInRequest | None:
    """Return the visitor's own request that still waits for an organizer, or None."""
    mine = recent_requests().filter(device=visitor.device, status=Status.WAITING)
    latest = mine.select_related("link__club", "link__tournament").last() if visitor.device else None
    found = request_of(latest.link, visitor.device) if latest and latest.link.works else None
    return found if found and found.status == Status.WAITING else None


def _entries(link: GroupLink) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=link.tournament_id).exclude(status__in=_GONE)


def _sign_ins(players: QuerySet[Player], devices: Iterable[object] | None = None) -> list[tuple[int, str]]:
    """Return a player's id and a device for each device that one of these players is signed in on."""
    found = SignIn.objects.active().filter(player__in=players)
    return list((found if devices is None else found.filter(device__in=devices)).values_list("player", "device"))
