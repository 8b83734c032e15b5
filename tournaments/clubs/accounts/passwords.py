"""Checking, changing and resetting an organizer's password."""

from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from engine.translation import gettext as _
from tournaments.common import limits, throttle
from tournaments.common.address import absolute
from tournaments.common.errors import Refused
from tournaments.common.names import name_key
from tournaments.common.numbers import whole_number
from tournaments.models import Account, Attempt


def count_attempt(*, username: str, address: str, trusted: str = "") -> list[Attempt]:
    """Count a try at a password, or raise `Busy`. Forgive the attempts if it proves right.

    `trusted` names a browser or token that has been this account before. Strangers cannot use up its tries."""
    # A new password starts the count again.
    name = f"{name_key(username)} {Account.objects.filter(username=name_key(username)).values_list('password').first()}"
    allowed = {
        f"{name} from {address}": limits.WRONG_PASSWORDS,
        f"as {name}": 10 * limits.WRONG_PASSWORDS,
        f"from {address}": 30 * limits.WRONG_PASSWORDS,
    }
    return throttle.attempt("sign in", {f"on {trusted}": limits.WRONG_PASSWORDS} if trusted else allowed)


def account_with(*, username: str, password: str, address: str, trusted: str = "") -> Account | None:
    """Find the account with this name and password, within the limit on tries."""
    attempts = count_attempt(username=username, address=address, trusted=trusted)
    account = authenticate(username=username, password=password)
    if not isinstance(account, Account):
        return None
    throttle.forgive(attempts)
    return account


def set_password(account: Account, password: str) -> None:
    """Validate a password and set it on the account, without saving.

    Hashing is slow, and should not happen while the database is locked.
    """
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), field="password") from None
    account.set_password(password)


def change_password(*, account: Account, old_password: str, password: str) -> None:
    """Check the old password and save the new one, which signs other browsers out."""
    if not account_with(username=account.username, password=old_password, address="", trusted=f"{account.pk}"):
        raise Refused(_("That is not your present password."), field="old_password")
    set_password(account, password)
    account.save(update_fields=["password"])


def reset_link(*, username: str) -> str:
    """Return a link with which an organizer chooses a new password.

    It works once, for three days, and not after its owner has signed in again.
    """
    account = Account.objects.filter(username=name_key(username)).first()
    if account is None:
        raise Refused(_("No organizer has that sign-in name."), field="username")
    return absolute(reverse("reset_password", args=[f"{account.pk}_{default_token_generator.make_token(account)}"]))


def account_to_reset(token: str) -> Account:
    """Return the account that a reset link's token is for. Refuse a token that is used, expired or wrong."""
    number, __, proof = token.partition("_")
    account = Account.objects.filter(pk=pk).first() if (pk := whole_number(number)) else None
    if account is None or not default_token_generator.check_token(account, proof):
        raise Refused(_("This link has been used, or is too old. Ask for a new one."), code="dead_link")
    return account


def reset_password(*, token: str, password: str) -> Account:
    """Set a new password with a reset link's token, and return the account.

    Its browsers are signed out and its API tokens deleted, so whoever knew the old password loses access.
    """
    account = account_to_reset(token)
    set_password(account, password)
    with transaction.atomic():
        account.save(update_fields=["password"])
        account.tokens.all().delete()
    return account
