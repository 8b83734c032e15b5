"""The address that goes into links and QR codes. It never comes from a request."""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from tournaments.config import data

_FILE = "address"
# The last address that other devices were given. It outlasts runs on loopback, as printed cards do.
_SHARED_FILE = "shared-address.json"
_RECENT = timedelta(days=7)


class AddressChange(NamedTuple):
    """A change of the site's address, after which earlier links and QR codes lead nowhere."""

    old: str
    new: str
    at: datetime


def site_url() -> str:
    return settings.SITE_URL or data.read(settings.DATA_FOLDER / _FILE).partition("\n")[0] or "http://127.0.0.1:8000"


def absolute(path: str) -> str:
    """Return the full URL of a path on this site."""
    return site_url() + path


def only_this_computer(url: str = "") -> bool:
    """Return whether this URL, or else the site's, has a loopback address, which no other device can reach."""
    host = (urlsplit(url or site_url()).hostname or "").rstrip(".")
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def remember(url: str, still_answering: frozenset[str] = frozenset()) -> AddressChange | None:
    """Save where the server listens, so that every process and command makes links that lead to it.

    Returns the change, if the address that other devices were last given is neither the site's now, nor one of
    `still_answering`.
    """
    new, shared, change = settings.SITE_URL or url, _read_shared(), None
    _write(_FILE, f"{new}\n{url}")
    if only_this_computer(new) or shared.get("new") == new:
        return None
    shared, old = shared | {"new": new}, shared.get("new")
    if old and old not in still_answering:
        change = AddressChange(old, new, timezone.now())
        shared |= {"old": old, "at": change.at.isoformat()}
    _write(_SHARED_FILE, json.dumps(shared))
    return change


def latest_change() -> AddressChange | None:
    """Return the change that gave the site its present address, if there was one."""
    shared = _read_shared()
    with suppress(KeyError, ValueError):
        if shared["old"] != shared["new"] == site_url():
            return AddressChange(shared["old"], shared["new"], datetime.fromisoformat(shared["at"]))
    return None


def recent_change() -> AddressChange | None:
    """Return the latest change, for as long as people may still be finding their way to the new address."""
    change = latest_change()
    return change if change and change.at > timezone.now() - _RECENT else None


def _read_shared() -> dict[str, str]:
    with suppress(ValueError):
        return dict(json.loads(data.read(settings.DATA_FOLDER / _SHARED_FILE)))
    return {}


def _write(name: str, text: str) -> None:
    """Replace a file in one step, since requests read it meanwhile."""
    if data.read(path := settings.DATA_FOLDER / name) != text:
        (draft := path.with_suffix(".new")).write_text(text)
        draft.replace(path)
