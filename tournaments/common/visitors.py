"""The `Visitor` behind a request, and the network address that rate limits count it under."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from tournaments.models import Account, Player, Seat


def address_of(request: HttpRequest) -> str:
    """Return the client's address as rate limits count it."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """Return what limits count as one address: an IPv4 address, or an IPv6 address's /64 network.

    One connection to the internet has a whole /64 of IPv6 addresses.
    """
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
    # The account whose read-only token this is. It is not `account`, so nothing that needs an organizer lets it in.
    reader: Account | None = None
    # The tables' QR codes that they have scanned, which may be unknown or outdated.
    table_codes: tuple[str, ...] = ()

    @property
    def account(self) -> Account | None:
        return self.user if isinstance(self.user, Account) else None

    def holds(self, device: str) -> bool:
        """Return whether this digest is that of the visitor's device. An empty one never is."""
        return bool(device) and device == self.device

    def signed_in_as(self, player: Player) -> bool:
        return self.device in player.devices

    def sits_in(self, seat: Seat) -> bool:
        """Return whether this is the visitor's seat, even if another of their devices holds it."""
        return self.device in seat.devices

    def seat_among(self, seats: Iterable[Seat]) -> Seat | None:
        """Return the visitor's seat among these, or None. Only a device that `holds(seat.device)` may see its hand."""
        own = [seat for seat in seats if self.sits_in(seat)]
        # A guest may since have signed in as a member who sat down on another device.
        return min(own, key=lambda seat: not self.holds(seat.device), default=None)
