"""Limits on what people can store without an organizer's approval. Strangers and members are counted separately."""

from typing import NamedTuple

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.hosting import trials
from tournaments.common import limits, throttle
from tournaments.common.visitors import Visitor
from tournaments.models import Club
from tournaments.tokens import digest


class Requester(NamedTuple):
    """Whom a request is counted against: an organizer, a club member, or else a stranger's address."""

    key: str
    stranger: bool

    @property
    def share(self) -> str:
        """A label that groups a stranger's requests, too short to give the address away. Empty for anyone else."""
        return digest(self.key)[:4] if self.stranger else ""


def requester(visitor: Visitor, address: str) -> Requester:
    """Return whom this visitor's requests are counted against. A club's people are strangers until it is approved."""
    if visitor.account and trials.is_trusted(visitor.account):
        return Requester(f"account {visitor.account.pk}", stranger=False)
    players = access.players_on(visitor).filter(club__status=Club.Status.APPROVED)
    if member := access.with_membership(players).order_by("pk").first():
        return Requester(f"member {member.pk}", stranger=False)
    return Requester(f"address {address}", stranger=True)


def count_game(by: Requester) -> None:
    """Count a new practice game against the requester's quota, or raise `Busy`.

    The rules bound a game's length, so this covers all its moves, and no move is ever refused for quota.
    """
    causes = (
        _("Too many practice games have been started from here."),
        _("Visitors have started too many practice games today. Club members who are signed in still can."),
    )
    _count("start a practice game", by, limits.NEW_GAMES, causes)


def count_rematch(by: Requester) -> None:
    """Count a new table for a friendly's rematch against the requester's quota, or raise `Busy`."""
    causes = (
        _("Too many rematches have been asked for from here."),
        _("Guests have asked for too many rematches today. Club members who are signed in still can."),
    )
    _count("ask for a rematch", by, limits.NEW_GAMES, causes)


def count_scored_game(by: Requester) -> None:
    """Count a new kitchen table against the requester's quota, or raise `Busy`. A stranger's counts as practice too."""
    causes = (
        _("Too many games have been started from here."),
        _("Visitors have started too many games today. Club members who are signed in still can."),
    )
    _count("start a practice game" if by.stranger else "keep score", by, limits.NEW_GAMES, causes)


def count_analysis(by: Requester, deals: int) -> None:
    """Count the analysis of so many deals against the requester's quota, or raise `Busy`."""
    causes = (
        _("Too many analyses have been asked for from here."),
        _("Visitors have asked for too many analyses today. Club members who are signed in still can."),
    )
    _count("have a deal analysed", by, limits.NEW_ANALYSES, causes, deals)


def count_registration(by: Requester) -> None:
    """Count a registration against the requester's quota, or raise `Busy`."""
    causes = (
        _("Too many registrations have come from here. The organizer can still enter you."),
        _("Too many people have registered today. The organizer can still enter you."),
    )
    _count("register", by, limits.REGISTRATIONS, causes)


def _count(what: str, by: Requester, allowed: tuple[int, int, int], causes: tuple[str, str], times: int = 1) -> None:
    """Count one request, so many `times`, against each limit that applies to the requester, or raise `Busy`.

    Call it in the transaction that stores the thing, so that a refused request uses up nothing.
    """
    (recently, in_a_day, by_all), (from_here, from_everywhere) = allowed, causes
    if by.stranger:
        throttle.attempt(what, {f"{by.key} in a day": in_a_day}, daily=True, cause=from_here, times=times)
    throttle.attempt(what, {by.key: recently}, cause=from_here, times=times)
    if by.stranger:
        throttle.attempt(what, {"all strangers": by_all}, daily=True, cause=from_everywhere, times=times)
