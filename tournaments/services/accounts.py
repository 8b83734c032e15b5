"""Organizers: their invitations, accounts and API tokens."""

from django.db import transaction
from django.urls import reverse

from engine.words import say
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, ApiToken, Club, Invitation
from tournaments.names import clean_name, name_key
from tournaments.services import clubs, passwords
from tournaments.services.locking import lock_club
from tournaments.site.address import absolute
from tournaments.site.locks import one_at_a_time
from tournaments.tokens import digest, new_token


def invite(*, club: Club | None) -> str:
    """A one-time link. With no club it is the site's first. It replaces any earlier link to the same."""
    token = new_token()
    with transaction.atomic():
        Invitation.objects.filter(club=club).delete()
        Invitation.objects.create(club=club, digest=digest(token))
    return absolute(reverse("invitation", args=[token]))


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=digest(token)).first()
    if invitation is None:
        raise Refused(
            say("This link has been used, or replaced by a newer one. If it was you who used it, sign in."),
            code="dead_link",
        )
    return invitation


def new_account(*, username: str, password: str) -> Account:
    """Unsaved."""
    account = Account(username=clean_name(name_key(username), "username"))
    passwords.set_password(account, password)
    return account


@transaction.atomic
def accept_invitation(*, token: str, account: Account, club_name: str) -> Club:
    invitation = find_invitation(token)
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refused(say("This link has just been used."), code="dead_link")
    if account.pk is None:
        one_at_a_time("accounts")
        if Account.objects.filter(username=account.username).exists():
            raise Refused(
                say("That name is taken. If it is yours, sign in and open this link again."), field="username"
            )
        account.owns_site = not Account.objects.exists()
        account.save()
        Invitation.objects.filter(club=None).delete()
    club = invitation.club
    if club is None:
        club = clubs.create_club(name=clean_name(club_name, "club_name"))
    elif club_name:
        clubs.change_club(club=club, name=clean_name(club_name, "club_name"))
    club.organizers.add(account)
    return club


@transaction.atomic
def remove_organizer(*, club: Club, account: Account) -> None:
    """Any open invitation goes too, since they may hold it."""
    lock_club(club.pk)
    if not club.organizers.exclude(pk=account.pk).exists():
        raise Conflict(say("A club needs an organizer. Invite another first."), code="last_organizer")
    club.organizers.remove(account)
    club.invitation_set.all().delete()


def issue_token(*, account: Account) -> str:
    token = new_token()
    ApiToken.objects.create(account=account, digest=digest(token))
    return token
