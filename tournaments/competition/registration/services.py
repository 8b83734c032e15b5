"""Services for self-registration by link. Registering under a member's name needs an organizer's approval."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access, quotas
from tournaments.clubs.access import players_on
from tournaments.clubs.members import services as members_services
from tournaments.common import history, limits, live, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.names import clean_person_name, clean_team_name, name_key, too_many_entrants
from tournaments.common.pairs import as_pair
from tournaments.common.visitors import Visitor
from tournaments.competition.entrants.teams import name_teams, require_free
from tournaments.competition.registration.queue import Queue
from tournaments.competition.registration.selectors import too_late
from tournaments.competition.registration.waitlist import admit_waiting, status_on_entry
from tournaments.competition.rounds.stale_previews import checking_preview
from tournaments.competition.selectors import has_been_drawn
from tournaments.models import Account, Application, Entrant, Player, Tournament
from tournaments.tables.seats import devices
from tournaments.tokens import new_key

Status = Entrant.Status


@transaction.atomic
def set_open(*, tournament: Tournament, by: Account | None, open: bool) -> None:
    """Open or close registration. Opening it again after closing it makes a new link."""
    lock_open(tournament)
    if open:
        _require_in_time(tournament)
    if open != bool(tournament.registration):
        tournament.registration = new_key() if open else ""
        tournament.save(update_fields=["registration"])
        history.record(tournament, Action.REGISTRATION_OPENED if open else Action.REGISTRATION_CLOSED, by)


@transaction.atomic
def register(
    *,
    tournament: Tournament,
    device: str,
    name: str = "",
    partner: str = "",
    team: str = "",
    by: quotas.Requester | None = None,
) -> Entrant | Application:
    """Register a device's player, and return the entrant, or an application if an organizer must approve.

    Approval is needed when a typed name is one that the club already knows. A device that is already a member of the
    club registers as that member. Repeating a registration changes nothing.
    """
    lock_open(tournament)
    if not tournament.registration:
        raise Conflict(_("Registration has closed."))
    me = players_on(Visitor(device=device)).filter(club=tournament.club_id).first()
    if me and (entrant := entry_of(tournament, me)) and entrant.status != Status.WITHDRAWN:
        return entrant
    _require_in_time(tournament)
    if tournament.partners:
        name, partner = _typed_pair(me.name if me else name, partner, may_split=not me)
    team = clean_team_name(team)
    require_free(tournament, [team], _entries_named(tournament, me.name if me else name))
    names = [
        me.name if me else clean_person_name(name),
        *([clean_person_name(partner, "partner")] if tournament.partners else []),
    ]
    if len({name_key(each) for each in names}) < len(names):
        raise Refused(_("A pair is two different people."), field="partner")
    if any("/" in each for each in names[bool(me) :]):
        raise Refused(_("Type one person’s name, with no slash in it."), field="name")
    earlier = tournament.applications.filter(device=device).first()
    if earlier and (earlier.names, earlier.team) == (names, team):
        return earlier
    if by:
        quotas.count_registration(by)
    since = _first_applied(tournament, device, me)
    # A new row, so that an organizer never approves one name while looking at another.
    tournament.applications.filter(device=device).delete()
    known = list(filter(members_services.Directory(tournament.club).knows, names[bool(me) :]))
    if not known:
        return _enter(tournament, device, names, team, None, since)
    if not (me and access.is_member(me)):
        _require_room_to_apply(tournament, known)
    application = tournament.applications.create(
        device=device, name=names[0], partner="".join(names[1:]), team=team, registered_at=since or timezone.now()
    )
    if earlier:
        admit_waiting(tournament)
    live.notify(tournament)
    return application


@transaction.atomic
def answer(*, application: Application, by: Account | None, approve: bool) -> None:
    """Approve or decline an application.

    Approving enters the applicant and signs their device in as that member, as their personal link would.
    """
    tournament = application.tournament
    lock_open(tournament)
    if not tournament.applications.filter(pk=application.pk).delete()[0]:
        raise Conflict(_("That registration has been changed or answered."))
    if approve:
        # Another pair may have taken the team name meanwhile, which is no reason to turn these two away.
        taken = map(name_key, tournament.entrants.values_list("team", flat=True))
        team = "" if name_key(application.team) in taken else application.team
        _enter(tournament, application.device, application.names, team, by, application.registered_at)
    else:
        history.record(tournament, Action.DECLINED, by)
        admit_waiting(tournament)


def entry_of(tournament: Tournament, player: Player) -> Entrant | None:
    """Return the player's entry in the tournament, or None.

    Half of a pair that has withdrawn may have two entries. The one that is not withdrawn is preferred.
    """
    roles = Q(player=player) | Q(partner=player) | Q(player_for=player) | Q(partner_for=player)
    return min(tournament.entrants.filter(roles), key=lambda each: each.status == Status.WITHDRAWN, default=None)


def _typed_pair(name: str, partner: str, may_split: bool) -> tuple[str, str]:
    """Return a player's name and their partner's, even if both were typed in one box."""
    if both := as_pair(partner):
        others = [each for each in both if name_key(each) != name_key(name)]
        if len(others) == 1:
            return name, others[0]
    if may_split and (both := as_pair(name)):
        others = [each for each in both if name_key(each) != name_key(partner)]
        if not partner or len(others) == 1:
            return (others[0], partner) if partner else both
    if not partner:
        raise Refused(_("Type your partner’s name."), field="partner")
    return name, partner


def _entries_named(tournament: Tournament, name: str) -> list[Entrant]:
    key = name_key(name)
    return list(tournament.entrants.filter(Q(player__name_key=key) | Q(partner__name_key=key)))


def _require_in_time(tournament: Tournament) -> None:
    if too_late(tournament):
        raise Conflict(_("Registration has closed, because nobody new can be drawn any more."))


def _first_applied(tournament: Tournament, device: str, me: Player | None) -> datetime | None:
    """Return the time of this device's or this member's earliest pending application, or None.

    It lets someone who corrects a name, or signs in and registers again, keep their turn in the queue.
    """
    mine = (
        each.registered_at
        for each in tournament.applications.all()
        if each.device == device or (me and name_key(each.name) == me.name_key)
    )
    return min(mine, default=None)


def _require_room_to_apply(tournament: Tournament, known: list[str]) -> None:
    """Refuse a further application in the same names when too many applications are waiting.

    The first application in a name is always allowed, so that others cannot crowd a member out.
    """
    waiting = list(tournament.applications.all())
    taken = {name_key(name) for each in waiting for name in each.names}
    if len(waiting) >= limits.APPLICATIONS and taken.issuperset(map(name_key, known)):
        raise Conflict(_("Too many registrations are waiting for the organizer. Please see them in person."))


def _enter(
    tournament: Tournament, device: str, names: list[str], team: str, by: Account | None, applied: datetime | None
) -> Entrant:
    players = list(members_services.find_or_add(club=tournament.club, names=names, registrants=True).values())
    devices.claim(player=players[0], device=device)
    ids, entrant = {player.pk for player in players}, None
    for player in players:
        found = entry_of(tournament, player)
        if found and set(found.player_ids) == ids:
            entrant = found
        elif found and found.status != Status.WITHDRAWN:
            raise Refused(
                _("{name} is already entered, as {entrant}.").format(name=player.name, entrant=found.name),
                field="partner",
            )
    if entrant and has_been_drawn(entrant) and entrant.status == Status.WITHDRAWN and by is None:
        raise Conflict(_("You have been withdrawn. Ask the organizer to bring you back."))
    values = None
    if entrant is None or (entrant.status == Status.WITHDRAWN and not has_been_drawn(entrant)):
        # Someone who gave up their place goes to the back of the queue.
        if entrant:
            gone = snapshots.of_removal("entrant", [entrant.pk])
            history.record(tournament, Action.REMOVED, by, entrant, values=gone)
            entrant.seats.update(entrant=None)
            entrant.delete()
        entrant = _new_entrant(tournament, players, applied)
        values = snapshots.of_entrants([entrant])
    history.record(tournament, Action.APPROVED if by else Action.REGISTERED, by, entrant, values=values)
    if team:
        name_teams(tournament, by, {entrant: team})
    if applied:
        admit_waiting(tournament)
        entrant.refresh_from_db(fields=["status"])
    live.notify(tournament.club)
    return entrant


def _new_entrant(tournament: Tournament, players: list[Player], applied: datetime | None) -> Entrant:
    """Create an entrant, with a place if one is free for them and otherwise on the waiting list.

    Someone who applied earlier, at the time `applied`, takes the place that was held for them. Anyone else waits if
    others are waiting.
    """
    _require_in_time(tournament)
    if tournament.entrants.count() >= limits.ENTRANTS:
        raise Conflict(too_many_entrants())
    registrants = tournament.entrants.filter(player__registrant=True)
    if not access.is_member(players[0]) and registrants.count() >= limits.REGISTRANTS:
        raise Conflict(_("Too many people from outside the club have registered. The organizer can still enter you."))
    entrant = tournament.entrants.create(
        player=players[0],
        partner=next(iter(players[1:]), None),
        status=Status.WAITING,
        registered_at=applied or timezone.now(),
    )
    queue = Queue(tournament)
    if entrant in queue.first and (applied or queue.positions[entrant] == 1):
        entrant.status = status_on_entry(tournament)
        with checking_preview(tournament):
            entrant.save(update_fields=["status"])
    return entrant
