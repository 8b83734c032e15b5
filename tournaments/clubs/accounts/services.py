"""Organizers: their invitations, accounts and API tokens."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import passwords
from tournaments.clubs.members import signing_out
from tournaments.common import live
from tournaments.common.address import absolute
from tournaments.common.advisory_locks import advisory_lock
from tournaments.common.errors import Conflict, Refused
from tournaments.common.locking import lock_club
from tournaments.common.names import clean_name, name_key
from tournaments.models import Account, AccountDevice, ApiToken, Club, Invitation, PersonalLink, SignIn, TableCode
from tournaments.tokens import digest, new_token


def invite(*, club: Club | None, replace: bool = True) -> str:
    """Create and return a one-time link for becoming an organizer of the club.

    With no club, the link creates the site's first account and club. Unless `replace` is false, it cancels the earlier
    invitations to the same club.
    """
    with transaction.atomic():
        if replace:
            cancel_invitations(club=club)
        return issue_invitation(Invitation(club=club))


def issue_invitation(invitation: Invitation) -> str:
    """Save an invitation with a new token, and return its link."""
    token = new_token()
    invitation.digest = digest(token)
    invitation.save()
    return absolute(reverse("invitation", args=[token]))


def cancel_invitations(*, club: Club | None) -> None:
    Invitation.objects.filter(club=club, new_club=False).delete()


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=digest(token)).first()
    if invitation is None:
        raise Refused(
            _("This link has been used, revoked or replaced by a newer one. If it was you who used it, sign in."),
            code="dead_link",
        )
    if invitation.expires_at and invitation.expires_at <= timezone.now():
        raise Refused(_("This invitation has expired. Ask for a new one."), code="dead_link")
    return invitation


def new_account(*, username: str, password: str) -> Account:
    """Build an account without saving it."""
    account = Account(username=clean_name(name_key(username), "username"))
    passwords.set_password(account, password)
    return account


def save_account(account: Account) -> None:
    """Save a new account, in the caller's transaction. The site's first account becomes its owner."""
    advisory_lock("accounts")
    if Account.objects.filter(username=account.username).exists():
        raise Refused(_("That name is taken. If it is yours, sign in and open this link again."), field="username")
    account.owns_site = not Account.objects.exists()
    account.save()
    cancel_invitations(club=None)


@transaction.atomic
def accept_invitation(*, token: str, account: Account, club_name: str) -> Club:
    """Use up an invitation, make the account an organizer of its club, and return the club.

    An unsaved account is saved. If the invitation has no club, one is created; otherwise a `club_name` renames it.
    """
    invitation = find_invitation(token)
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refused(_("This link has just been used."), code="dead_link")
    if account.pk is None:
        save_account(account)
    club = invitation.club
    if club is None:
        club = clubs_services.create_club(name=clean_name(club_name, "club_name"))
    elif club_name:
        clubs_services.change_club(club=club, name=clean_name(club_name, "club_name"))
    club.organizers.add(account)
    return club


@transaction.atomic
def remove_organizer(*, club: Club, account: Account, revoke_unknown_links: bool = False) -> None:
    """Remove an organizer from a club, with every way into it that they may hold. The last one cannot be removed.

    That includes the group links and table codes. Players who used their links, or whom they let in, stay signed in.
    """
    lock_club(club.pk)
    if not club.organizers.exclude(pk=account.pk).exists():
        raise Conflict(_("A club needs an organizer. Invite another first."), code="last_organizer")
    club.organizers.remove(account)
    cancel_invitations(club=club)
    links_made_by(account, club).delete()
    if revoke_unknown_links:
        links_made_by(None, club).delete()
    for link in club.group_links.filter(on=True):
        link.renew(on=True)
        live.notify(link)
    TableCode.objects.of_club(club.pk).update(replaced=True)
    for each in SignIn.objects.active().filter(player__club=club, device__in=account.devices.values("device")):
        signing_out.sign_out(player=each.player, devices=[each.device], reason=SignIn.Reason.REMOVED)
    # One club cannot sign an organizer out of another.
    if not account.clubs.exists():
        account.tokens.all().delete()
        theirs = [each.pk for each in Session.objects.all() if each.get_decoded().get(SESSION_KEY) == str(account.pk)]
        Session.objects.filter(pk__in=theirs).delete()


def links_made_by(account: Account | None, club: Club) -> QuerySet[PersonalLink]:
    """Return the club's personal links that this account made; with no account, those whose maker is not known."""
    return PersonalLink.objects.filter(player__club=club, made_by=account)


def remember_device(*, account: Account | None, device: str) -> None:
    """Records that an account was used on a device, if there are both."""
    if account and device:
        AccountDevice.objects.get_or_create(account=account, device=device)


def issue_token(*, account: Account, read_only: bool = False) -> str:
    token = new_token()
    ApiToken.objects.create(account=account, digest=digest(token), read_only=read_only)
    return token


def revoke_token(*, token: str) -> None:
    ApiToken.objects.filter(digest=digest(token)).delete()


def revoke_token_by_id(*, account: Account, token_id: int) -> None:
    account.tokens.filter(pk=token_id).delete()
