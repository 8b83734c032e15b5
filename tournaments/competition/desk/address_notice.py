"""The desk's notice that the site's address has changed, which each organizer's browser dismisses for itself."""

from typing import Final

from django.contrib.sessions.backends.base import SessionBase

from tournaments.common.address import AddressChange, latest_change, recent_change
from tournaments.models import Club

_DISMISSED: Final = "dismissed_address_change"


def change_to_show(session: SessionBase, club: Club) -> AddressChange | None:
    """Return the change to tell this organizer of. A club that began after it has no outdated links."""
    change = recent_change()
    if not change or session.get(_DISMISSED) == _stamp(change):
        return None
    return change if club.tournaments.filter(created_at__lt=change.at).exists() else None


def dismiss(session: SessionBase) -> None:
    """Hide the notice until the address changes again."""
    if change := latest_change():
        session[_DISMISSED] = _stamp(change)


def _stamp(change: AddressChange) -> str:
    return change.at.isoformat()
