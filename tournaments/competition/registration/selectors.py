"""Selectors for the registration link, and for the registrations that wait for an organizer's approval."""

from typing import NamedTuple

from django.urls import reverse

from engine.translation import gettext as _
from tournaments.clubs.access import entries_on
from tournaments.common.address import absolute
from tournaments.common.names import name_key
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.competition.leagues.selectors import League
from tournaments.competition.registration.queue import Queue
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Entrant, Tournament


class ApplicationDetail(NamedTuple):
    """A registration that waits for approval, with what approving it would do."""

    id: int
    name: str
    partner: str
    team: str
    # Approving makes the device a member that it is not now; and that member is signed in elsewhere.
    takes_over: bool
    signs_out: bool
    holds_place: bool
    # From 1, on the waiting list.
    queue: int | None


def too_late(tournament: Tournament) -> bool:
    """Return whether it is too late to enter, because a new entrant could no longer be drawn."""
    schedule = Schedule(tournament)
    if not schedule.begun:
        return False
    latest, following = schedule.begun[-1], schedule.next_stage
    if latest.plan.league:
        return League(tournament, latest).past_its_end
    if following is None or not latest.open_to_latecomers:
        return True
    # With no game behind them, a newcomer gets through a cut only if it has a place to spare.
    return following.cut is not None and (following.cut_per_group or schedule.headcount >= following.cut)


def registration_link(tournament: Tournament) -> str | None:
    """Return the absolute URL for registering, or None if registration is closed.

    Show it only to organizers. It is separate from the tournament's own link, which spectators have too.
    """
    is_open = tournament.registration and not (
        tournament.published_at or tournament.discarded_at or too_late(tournament)
    )
    return absolute(reverse("register", args=[tournament.registration])) if is_open else None


def get_applications(tournament: Tournament) -> list[ApplicationDetail]:
    found = list(tournament.applications.order_by("registered_at", "pk"))
    members = tournament.club.players.filter(name_key__in=[name_key(each.name) for each in found])
    devices_of = {each.name_key: (each.merged_into or each).devices for each in members.select_related("merged_into")}
    details, queue = [], Queue(tournament)
    for each in found:
        devices = devices_of.get(name_key(each.name), [each.device])
        other = each.device not in devices
        place = (tournament.cap is not None and each in queue.held, queue.positions.get(each))
        details.append(
            ApplicationDetail(each.pk, each.name, each.partner, each.team, other, other and bool(devices), *place)
        )
    return details


def get_registration_tournament(visitor: Visitor, token: str) -> Tournament:
    """Return the tournament that a registration token belongs to, or raise `NotFound`.

    Once it is too late to enter, it is found only for visitors who have already registered.
    """
    found = Tournament.objects.filter(registration=token, published_at=None, discarded_at=None).select_related("club")
    if not (token and found):
        raise NotFound(_("Registration is closed, or this link has been replaced. Ask the organizer."))
    entry = entries_on(visitor).filter(tournament=found[0]).exclude(status=Entrant.Status.WITHDRAWN)
    if too_late(found[0]) and not (entry.exists() or found[0].applications.filter(device=visitor.device).exists()):
        raise NotFound(_("Registration has closed, because nobody new can be drawn any more."))
    return found[0]
