"""Services for a group link: replacing it, asking by it to be signed in, and an organizer's answers."""

import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common import limits, live, throttle
from tournaments.common.errors import Busy, Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.competition.group_links import selectors
from tournaments.competition.group_links.selectors import Doubt, recent_requests
from tournaments.models import GroupLink, SignInRequest
from tournaments.tables.seats import devices

Status = SignInRequest.Status


class Skipped(NamedTuple):
    """A request that was not answered, and why."""

    id: int
    reason: str


class Outcome(NamedTuple):
    """The ids of the requests that were answered, and the others."""

    answered: list[int]
    skipped: list[Skipped]


@transaction.atomic
def set_on(*, link: GroupLink, on: bool) -> None:
    """Turn a link on or off. Turning it off drops its requests, and turning it on again makes a new link."""
    _lock(link)
    if on != link.on:
        _renew(link, on)


@transaction.atomic
def replace(*, link: GroupLink, seen: str | None = None) -> None:
    """Give a link a new key, and drop its requests. Whoever has been let in stays in.

    `seen` is the key that the organizer saw, so that a form sent twice does not replace a link that was just shared.
    """
    _lock(link)
    if seen not in (None, link.key):
        raise Conflict(_("That link has already been replaced, and the new one still works."))
    _renew(link, True)


@transaction.atomic
def ask(*, link: GroupLink, player_id: int, device: str, address: str) -> SignInRequest:
    """Ask for a device to be signed in as a player, in place of whatever it was waiting for in this club.

    Nobody is signed in or out until an organizer agrees. Asking again for the same name changes nothing.
    """
    lock_club(link.club_id)
    link = selectors.get_link(link.key)
    player = selectors.listed_players(link).filter(pk=player_id).first()
    if player is None:
        raise Refused(_("That name is not on the list any more. Pick again, or ask your organizer."), field="player")
    if selectors.is_signed_in(player, device):
        withdraw(link=link, device=device)
        return SignInRequest(link=link, player=player, device=device, status=Status.APPROVED)
    same_name = recent_requests().filter(player=player)
    if earlier := same_name.filter(link=link, device=device, status=Status.WAITING).first():
        return earlier
    if same_name.filter(link=link, status=Status.WAITING).count() >= limits.REQUESTS_FOR_A_NAME:
        raise Busy(_("Too many devices are asking to be {name}. Please tell the organizer.").format(name=player.name))
    # Replacing a link that has been flooded starts the counts again.
    allowed = {f"{link.key} {address}": limits.REQUESTS_BY_ADDRESS, f"{link.key} {device}": limits.REQUESTS_BY_DEVICE}
    throttle.attempt("ask to be let in", allowed)
    withdraw(link=link, device=device)
    free = set(range(1000, 10_000)) - {int(code) for code in same_name.values_list("code", flat=True)}
    _tell_organizers(link)
    return link.requests.create(player=player, device=device, code=str(secrets.choice(list(free))))


@transaction.atomic
def withdraw(*, link: GroupLink, device: str) -> None:
    """Take back a device's waiting request in the link's club, if it has one."""
    lock_club(link.club_id)
    for each in SignInRequest.objects.filter(link__club=link.club_id, device=device, status=Status.WAITING):
        live.notify(each)
        each.delete()
        _tell_organizers(link)


def let_in(*, link: GroupLink, ids: Sequence[int], despite: Collection[str] = ()) -> Outcome:
    """Sign in the devices behind these requests, and refuse any others that wait for the same names.

    `despite` lists the doubts that the organizer has seen and accepts. A request that now has any other is skipped.
    Only `SIGNED_IN` can be accepted for many at once.
    """
    ids = _at_most_a_page(ids)
    if len(ids) > 1 and set(despite) - {Doubt.SIGNED_IN}:
        raise Refused(_("Doubtful requests are let in one at a time."), field="despite")
    outcome, done = Outcome([], []), _let_in_together(link, ids, despite)
    for pk in ids:
        try:
            if pk not in done:
                _let_one_in(link, pk, despite)
            outcome.answered.append(pk)
        except Refused as error:
            outcome.skipped.append(Skipped(pk, str(error)))
    _tell_organizers(link)
    return outcome


@transaction.atomic
def refuse(*, link: GroupLink, ids: Sequence[int]) -> Outcome:
    """Refuse these requests. Any further one from their devices, or for their names, is doubtful for a while."""
    ids = _at_most_a_page(ids)
    lock_club(link.club_id)
    found = list(recent_requests().filter(link=link, pk__in=ids, status=Status.WAITING))
    _mark(found, Status.REFUSED)
    _tell_organizers(link)
    answered = [each.pk for each in found]
    return Outcome(answered, [Skipped(pk, _no_longer_waiting()) for pk in ids if pk not in answered])


def forget_expired_requests() -> None:
    if (old := SignInRequest.objects.filter(asked_at__lt=selectors.expiry())).exists():
        old.delete()


@transaction.atomic
def _let_in_together(link: GroupLink, ids: Sequence[int], despite: Collection[str]) -> set[int]:
    """Let in those of these requests that have no rival and disturb no game, and return their ids."""
    lock_club(link.club_id)
    accepted = {Doubt.SIGNED_IN} & set(despite)
    clear = [each.id for each in selectors.get_requests(link, only=ids) if set(each.doubts) <= accepted]
    requests = list(link.requests.filter(pk__in=clear).select_related("player"))
    signed_in = devices.claim_together({each.device: each.player for each in requests})
    _mark(done := [each for each in requests if each.device in signed_in], Status.APPROVED)
    return {each.pk for each in done}


# One transaction each, so that moves go on meanwhile and games are locked in the usual order.
@transaction.atomic
def _let_one_in(link: GroupLink, pk: int, despite: Collection[str]) -> None:
    lock_club(link.club_id)
    detail = next(iter(selectors.get_requests(link, only=[pk])), None)
    if detail is None:
        raise Conflict(_no_longer_waiting())
    if set(detail.doubts) - set(despite):
        raise Conflict(_("{name} was not let in: there is a doubt to look at first.").format(name=detail.name))
    rivals = list(recent_requests().filter(player=detail.player, status=Status.WAITING).select_related("player"))
    request = next(each for each in rivals if each.pk == pk)
    rivals.remove(request)
    devices.claim(player=request.player, device=request.device)
    _mark([request], Status.APPROVED)
    _mark(rivals, Status.REFUSED)


def _at_most_a_page(ids: Sequence[int]) -> list[int]:
    if len(ids) > limits.REQUESTS_AT_ONCE:
        raise Refused(_("Answer no more than {most} at once.").format(most=limits.REQUESTS_AT_ONCE), field="ids")
    return list(dict.fromkeys(ids))


def _no_longer_waiting() -> str:
    return _("A request has been changed or answered meanwhile.")


def _mark(requests: Sequence[SignInRequest], status: str) -> None:
    SignInRequest.objects.filter(pk__in=[each.pk for each in requests]).update(status=status)
    for each in requests:
        live.notify(each)


def _lock(link: GroupLink) -> None:
    lock_club(link.club_id)
    link.refresh_from_db(fields=["key", "on"])


def _renew(link: GroupLink, on: bool) -> None:
    link.renew(on)
    live.notify(link)
    _tell_organizers(link)


def _tell_organizers(link: GroupLink) -> None:
    # Not the club's or the tournament's topic, or every phone in the room would fetch its page again.
    for account in link.club.organizers.all():
        live.notify(account)
