"""People entering themselves, by a link. Typing a member's name takes a director's word."""

from django.db import transaction
from django.db.models import Q

from engine.words import say
from tournaments import limits
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Application, Entrant, Player, Tournament
from tournaments.names import clean_name, name_key, too_many_entrants
from tournaments.services import devices, history, members
from tournaments.services.history import Action
from tournaments.services.locking import drop_preview, lock_club, lock_open
from tournaments.services.waiting import places_left, status_on_entry
from tournaments.sights.lists import has_been_drawn
from tournaments.site import live
from tournaments.tokens import new_key

Status = Entrant.Status


@transaction.atomic
def set_open(*, tournament: Tournament, by: Account | None, open: bool) -> None:
    """Opening it again makes a new link."""
    lock_open(tournament)
    if open != bool(tournament.registration):
        tournament.registration = new_key() if open else ""
        tournament.save(update_fields=["registration"])
        history.record(tournament, Action.REGISTRATION_OPENED if open else Action.REGISTRATION_CLOSED, by)


@transaction.atomic
def register(*, tournament: Tournament, device: str, name: str = "", partner: str = "") -> Entrant | Application:
    """A device that is already a member of the club registers as that member. Registering twice does so once."""
    lock_open(tournament)
    if not tournament.registration:
        raise Conflict(say("Registration has closed."))
    me = Player.objects.filter(club=tournament.club_id, device=device).first()
    if me and (entrant := entry_of(tournament, me)) and entrant.status != Status.WITHDRAWN:
        return entrant
    names = [me.name if me else clean_name(name), *([clean_name(partner, "partner")] if tournament.partners else [])]
    if len({name_key(each) for each in names}) < len(names):
        raise Refused(say("A pair is two different people."), field="partner")
    if any("/" in each for each in names[bool(me) :]):
        raise Refused(say("Type one person’s name, with no slash in it."), field="name")
    lock_club(tournament.club_id)
    if not any(map(members.Directory(tournament.club).knows, names[bool(me) :])):
        return _enter(tournament, device, names, None)
    if tournament.applications.exclude(device=device).count() >= limits.APPLICATIONS:
        raise Conflict(say("Too many registrations are waiting for the organizer. Please see them in person."))
    live.notify(tournament)
    # A new row, so that a director never approves one name while looking at another.
    tournament.applications.filter(device=device).delete()
    return tournament.applications.create(device=device, name=names[0], partner="".join(names[1:]))


@transaction.atomic
def answer(*, application: Application, by: Account | None, approve: bool) -> None:
    """Approving makes the device that member, as their personal link would."""
    tournament = application.tournament
    lock_open(tournament)
    if not tournament.applications.filter(pk=application.pk).delete()[0]:
        raise Conflict(say("That registration has been changed or answered."))
    if approve:
        _enter(tournament, application.device, [*filter(None, (application.name, application.partner))], by)
    else:
        history.record(tournament, Action.DECLINED, by)


def entry_of(tournament: Tournament, player: Player) -> Entrant | None:
    """Half of a pair that has withdrawn may have two."""
    roles = Q(player=player) | Q(partner=player) | Q(player_for=player) | Q(partner_for=player)
    return min(tournament.entrants.filter(roles), key=lambda each: each.status == Status.WITHDRAWN, default=None)


def _enter(tournament: Tournament, device: str, names: list[str], by: Account | None) -> Entrant:
    tournament.applications.filter(device=device).delete()
    players = list(members.find_or_add(club=tournament.club, names=names).values())
    devices.claim(player=players[0], device=device)
    ids, entrant = {player.pk for player in players}, None
    for player in players:
        found = entry_of(tournament, player)
        if found and set(found.player_ids) == ids:
            entrant = found
        elif found and found.status != Status.WITHDRAWN:
            raise Refused(
                say("{name} is already entered, as {entrant}.", name=player.name, entrant=found.name), field="partner"
            )
    if entrant and has_been_drawn(entrant) and entrant.status == Status.WITHDRAWN and by is None:
        raise Conflict(say("You have been withdrawn. Ask the organizer to bring you back."))
    if entrant is None or (entrant.status == Status.WITHDRAWN and not has_been_drawn(entrant)):
        # Someone who gave up their place goes to the back of the queue.
        if entrant:
            entrant.seats.update(entrant=None)
            entrant.delete()
        entrant = _new_entrant(tournament, players)
    history.record(tournament, Action.APPROVED if by else Action.REGISTERED, by, entrant)
    live.notify(tournament.club)
    return entrant


def _new_entrant(tournament: Tournament, players: list[Player]) -> Entrant:
    if tournament.entrants.count() >= limits.ENTRANTS:
        raise Conflict(too_many_entrants())
    full = places_left(tournament) == 0 or tournament.entrants.filter(status=Status.WAITING).exists()
    status = Status.WAITING if full else status_on_entry(tournament)
    if status == Status.PRESENT:
        drop_preview(tournament)
    return tournament.entrants.create(player=players[0], partner=next(iter(players[1:]), None), status=status)
