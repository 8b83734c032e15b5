"""Creating a club with no invitation, and what the site's owner decides: invitations, approvals and who may create."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.hosting import selectors, trials
from tournaments.common import limits, throttle
from tournaments.common.advisory_locks import advisory_lock
from tournaments.common.errors import Conflict
from tournaments.common.locking import lock_club
from tournaments.common.names import clean_name
from tournaments.models import Account, Club, Invitation, SiteSettings


class Invited(NamedTuple):
    invitation: Invitation
    # Only its digest is stored.
    link: str


def set_club_creation(*, club_creation: str) -> None:
    """Choose who can create a club with no invitation."""
    SiteSettings.objects.update_or_create(pk=1, defaults={"club_creation": club_creation})


@transaction.atomic
def invite_club(*, note: str = "") -> Invited:
    """Create a one-time link with which someone creates a club. `note` reminds the owner whom it is for."""
    now = timezone.now()
    Invitation.objects.filter(expires_at__lte=now).delete()
    invitation = Invitation(
        new_club=True,
        note=clean_name(note, "note") if note else "",
        expires_at=now + timedelta(days=limits.INVITATION_DAYS),
    )
    return Invited(invitation, accounts_services.issue_invitation(invitation))


def cancel_invitation(*, invitation_id: int) -> None:
    selectors.open_invitations().filter(pk=invitation_id).delete()


def count_try(*, address: str) -> None:
    """Count a try at creating an account with no invitation, or raise `Busy`. Call it before hashing the password."""
    throttle.attempt("create an account", {address: limits.ACCOUNT_TRIES})


@transaction.atomic
def start_club(*, account: Account, name: str, address: str, time_zone: str | None = None) -> Club:
    """Create a club with this account as its organizer, saving the account if it is new.

    The club is on trial unless the account is trusted already. The caller checks `selectors.may_create_club`.
    """
    if account.pk is None:
        accounts_services.save_account(account)
    trusted = trials.is_trusted(account)
    if not trusted:
        _count_strangers_club(address)
    elif not account.owns_site:
        cause = _("You have created too many clubs today.")
        throttle.attempt("create a club", {f"account {account.pk}": limits.OWN_CLUBS}, daily=True, cause=cause)
    club = clubs_services.create_club(name=clean_name(name, "club_name"))
    club.organizers.add(account)
    if not trusted:
        set_status(club=club, status=Club.Status.TRIAL)
    clubs_services.change_club(club=club, time_zone=time_zone)
    return club


@transaction.atomic
def set_status(*, club: Club, status: str) -> None:
    """Approve a club, put it on trial or suspend it. Nothing that it has stored is lost."""
    lock_club(club.pk)
    club.status = status
    club.save(update_fields=["status"])
    # A tournament that the old status held up would otherwise wait for a change of its own.
    club.tournaments.filter(holdup__isnull=False).update(holdup=None)


def _count_strangers_club(address: str) -> None:
    advisory_lock("clubs")
    if Club.objects.filter(status=Club.Status.TRIAL).count() >= limits.TRIAL_CLUBS or not trials.has_spare_disk():
        cause = _("This site has no room for another club on trial. Ask whoever runs it for an invitation.")
        raise Conflict(cause, code="site_full")
    from_here, by_all = limits.NEW_CLUBS
    cause = _("Too many clubs have been created from here today.")
    throttle.attempt("create a club", {f"address {address}": from_here}, daily=True, cause=cause)
    cause = _("Too many clubs have been created on this site today.")
    throttle.attempt("create a club", {"all strangers": by_all}, daily=True, cause=cause)
