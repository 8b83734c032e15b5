from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser

from tournaments.models import Account, Seat


@dataclass(frozen=True)
class Visitor:
    """Whoever is asking: an organizer's account, a player's device, both or neither."""

    # Often lazy, so that a player's move never reads the session.
    user: Account | AnonymousUser | None = None
    # The digest of the device's token.
    device: str = ""

    @property
    def account(self) -> Account | None:
        return self.user if isinstance(self.user, Account) else None

    def holds(self, device: str) -> bool:
        return bool(device) and device == self.device

    def seat_among(self, seats: Iterable[Seat]) -> Seat | None:
        return next((seat for seat in seats if self.holds(seat.device)), None)
