"""The registration link, and the registrations that wait for a director."""

from typing import NamedTuple

from django.db.models.functions import Coalesce
from django.urls import reverse

from tournaments.models import Tournament
from tournaments.names import name_key
from tournaments.site.address import absolute


class ApplicationSight(NamedTuple):
    id: int
    name: str
    partner: str
    # Approving makes the device a member that it is not now; and that member is signed in elsewhere.
    takes_over: bool
    signs_out: bool


def registration_link(tournament: Tournament) -> str | None:
    """Show it only to organizers: the tournament's own link is for spectators too."""
    is_open = tournament.registration and not (tournament.published_at or tournament.discarded_at)
    return absolute(reverse("register", args=[tournament.registration])) if is_open else None


def see_applications(tournament: Tournament) -> list[ApplicationSight]:
    found = list(tournament.applications.all())
    members = tournament.club.players.filter(name_key__in=[name_key(each.name) for each in found])
    device_of = dict(members.values_list("name_key", Coalesce("merged_into__device", "device")))
    sights = []
    for each in found:
        device = device_of.get(name_key(each.name), each.device)
        other = device != each.device
        sights.append(ApplicationSight(each.pk, each.name, each.partner, other, other and bool(device)))
    return sights
