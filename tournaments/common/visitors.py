from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from tournaments.models import Account, Seat


def address_of(request: HttpRequest) -> str:
    """For rate limits."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """What limits count as one address. One connection to the internet has a whole /64 of IPv6 addresses."""
    try:
        return str(IPv6Address(address).ipv4_mapped or IPv6Network(f"{address}/64", strict=False))
    except ValueError:
        return address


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
