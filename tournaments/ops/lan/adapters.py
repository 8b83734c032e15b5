"""This computer's network addresses. They are read from the system's own tables, and no packet is sent."""

import subprocess
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import Final, NamedTuple

import ifaddr

from tournaments.config import data

_LINUX_ROUTES: Final = Path("/proc/net/route")
_CONTAINERS: Final = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "podman", "cni", "lxc", "lxd")
_VPNS: Final = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "proton", "cscotun", "gpd")


class Adapter(NamedTuple):
    """One IPv4 address of one network adapter."""

    ip: str
    # Of a VPN, a container or a virtual machine, which phones on the wifi cannot reach.
    virtual: bool
    has_default_route: bool


def find_adapters() -> list[Adapter]:
    """Return this computer's addresses, first the one that a phone on the same wifi is likeliest to reach.

    Real adapters come first, even where a VPN has taken over the default route, and then the order is the routes'.
    """
    routes, found = _default_routes(), []
    for adapter in ifaddr.get_adapters():
        order = routes.index(adapter.name) if adapter.name in routes else len(routes)
        for each in adapter.ips:
            if isinstance(each.ip, str) and not ((ip := IPv4Address(each.ip)).is_loopback or ip.is_link_local):
                # An address that is alone in its network is the end of a tunnel, whatever the adapter is called.
                virtual = adapter.name.startswith(_CONTAINERS + _VPNS) or each.network_prefix == 32
                rank = virtual, order, not each.ip.startswith("192.168."), ip
                found.append((rank, Adapter(each.ip, virtual, adapter.name in routes)))
    return [adapter for _, adapter in sorted(found)]


def _default_routes() -> list[str]:
    """Return the names of the adapters that have a default route through a gateway, the system's favourite first."""
    if table := data.read(_LINUX_ROUTES):
        # Iface, Destination, Gateway, Flags, RefCnt, Use, Metric, Mask
        rows = [line.split() for line in table.splitlines()[1:]]
        defaults = [row for row in rows if row[1] == row[7] == "00000000" != row[2]]
        return [row[0] for row in sorted(defaults, key=lambda row: int(row[6]))]
    # On macOS: Destination, Gateway, Flags, Netif
    rows = [line.split() for line in output_of("netstat", "-rn", "-f", "inet").splitlines()]
    return [row[3] for row in rows if len(row) > 3 and row[0] == "default" and "G" in row[2]]


def output_of(*command: str) -> str:
    """Return what a system command prints, or an empty string if it is missing or fails."""
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, timeout=2, check=True).stdout
    return ""
