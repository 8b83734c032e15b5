"""Limits on a club that a stranger has created, which hold until the site's owner approves it."""

from typing import Final, Literal

from django.conf import settings
from django.db.models import Q

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common import limits, throttle
from tournaments.common.errors import Conflict
from tournaments.config import disk
from tournaments.models import Account, Club, PersonalLink, Player, Table, Tournament

Stored = Literal["members", "tournaments", "games", "links"]

_FULL: Final = {
    "members": gettext_noop("A club on trial can have up to {most:,} members."),
    "tournaments": gettext_noop("A club on trial can have up to {most:,} tournaments, counting discarded ones."),
    "games": gettext_noop("A club on trial can have up to {most:,} games."),
    "links": gettext_noop("A club on trial can have up to {most:,} personal links."),
}


class NotApproved(Conflict):
    """A refusal of something that a club could do if the site's owner approved it."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} {_('Ask whoever runs this site to approve the club.')}", code="not_approved")


class NoSpareDisk(NotApproved):
    """A refusal that also ends when the server's disk has room again."""


def is_trusted(account: Account | None) -> bool:
    """Return whether this account owns the site or organizes an approved club."""
    return account is not None and (account.owns_site or account.clubs.filter(status=Club.Status.APPROVED).exists())


def require_room(club_id: int | None, what: Stored, more: int = 0) -> None:
    """Raise `NotApproved` if the club is suspended, or is on trial and has more of these than it may.

    Call it after adding some, in the same transaction, so that a refusal takes them back. With `more`, it only
    asks whether that many could be added.
    """
    club = Club.objects.filter(pk=club_id).exclude(status=Club.Status.APPROVED).first() if club_id else None
    if club is None:
        return
    if club.status == Club.Status.SUSPENDED:
        raise NotApproved(_("This club is suspended, so nothing can be added to it."))
    stored = {
        "members": Player.objects.filter(club=club),
        "tournaments": Tournament.objects.filter(club=club),
        "games": Table.objects.filter(Q(club=club) | Q(tournament__in=club.tournaments.all())),
        "links": PersonalLink.objects.filter(player__club=club),
    }
    if stored[what].count() + more > limits.ON_TRIAL[what]:
        raise NotApproved(_(_FULL[what]).format(most=limits.ON_TRIAL[what]))
    _require_spare_disk()


def require_approved(club: Club) -> None:
    """Raise `NotApproved` unless the club may import games and publish its pages."""
    if club.status != Club.Status.APPROVED:
        raise NotApproved(_("Only an approved club can import games or publish its pages."))


def count_change(account: Account | None) -> None:
    """Count a change by an organizer with no approved club against a daily limit, or raise a refusal.

    This bounds all that `require_room` does not, such as seasons, tokens and a tournament's history.
    """
    if account is None or is_trusted(account):
        return
    _require_spare_disk()
    # By club, since an organizer can invite more accounts.
    club = account.clubs.order_by("pk").values_list("pk", flat=True).first()
    cause = _("A club on trial can make up to {most:,} changes in a day.").format(most=limits.TRIAL_CHANGES)
    throttle.attempt("change a club on trial", {f"club {club}": limits.TRIAL_CHANGES}, daily=True, cause=cause)


def has_spare_disk() -> bool:
    """Return whether the disk has room beyond what is kept for approved clubs."""
    return disk.has_room(settings.DATA_FOLDER, limits.RESERVED_BYTES)


def _require_spare_disk() -> None:
    if not has_spare_disk():
        raise NoSpareDisk(_("The server has no more room for clubs on trial."))
