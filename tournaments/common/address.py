"""The address that goes into links and QR codes. It never comes from a request."""

from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

from tournaments.config import data

_FILE = "address"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg")


def site_url() -> str:
    return settings.SITE_URL or data.read(settings.DATA_FOLDER / _FILE).partition("\n")[0] or "http://127.0.0.1:8000"


def absolute(path: str) -> str:
    """Return the full URL of a path on this site."""
    return site_url() + path


def only_this_computer() -> bool:
    """Return whether the site's address is a loopback one, which no other device can reach."""
    return urlsplit(site_url()).hostname in ("127.0.0.1", "localhost", "::1")


def remember(url: str) -> None:
    """Save the site's address in the data folder, so that commands run beside `serve` print links that lead to it.

    The file's second line is where the server listens.
    """
    (settings.DATA_FOLDER / _FILE).write_text(f"{settings.SITE_URL or url}\n{url}")


def lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, first the one that a phone on the same wifi is likeliest to reach."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [str(ip) for *_, ip in sorted(found) if not (ip.is_loopback or ip.is_link_local)]
