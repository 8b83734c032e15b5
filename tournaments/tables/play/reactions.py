"""Preset reactions between the players at an online table. They are passed on as they come, and never stored."""

from datetime import timedelta
from typing import Final, NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common import limits, live, throttle
from tournaments.common.errors import Conflict, Refused
from tournaments.common.visitors import Visitor
from tournaments.models import Table
from tournaments.tables.play.selectors import TableDetail, get_table


class Reaction(NamedTuple):
    emoji: str
    text: str


REACTIONS: Final = {
    "hello": Reaction("👋", gettext_noop("Hello!")),
    "good_luck": Reaction("🍀", gettext_noop("Good luck!")),
    "well_played": Reaction("👏", gettext_noop("Well played!")),
    "oops": Reaction("🙈", gettext_noop("Oops!")),
    "thanks": Reaction("🌹", gettext_noop("Thanks!")),
    "good_game": Reaction("🤝", gettext_noop("Good game!")),
}


def react(*, table: Table, visitor: Visitor, reaction: str) -> None:
    """Show the visitor's reaction to the players at their table."""
    detail = get_table(visitor, table)
    if not _at_the_table(detail):
        raise PermissionDenied(_("Only this table’s players can send a reaction."))
    if reaction not in REACTIONS:
        raise Refused(_("Choose one of the reactions on offer."), field="reaction")
    if cause := _why_off(detail):
        raise Conflict(cause, code="no_reactions")
    topic = _topic(table, detail.me)
    throttle.attempt("react", {topic: limits.REACTIONS}, cause=_("You have sent a lot of reactions."))
    live.tell(topic, reaction)


def reaction_topics(detail: TableDetail) -> list[str]:
    """Return the topics on which this visitor hears reactions: none unless they may send one too.

    Each seat has its own, because a socket merges two messages of one topic.
    """
    if not _at_the_table(detail) or _why_off(detail):
        return []
    return [_topic(detail.table, seat.number) for seat in detail.seats]


def _at_the_table(detail: TableDetail) -> bool:
    """Whether the visitor has a seat, and has not left it to the bot for good."""
    return detail.me is not None and not (detail.seats[detail.me].forfeited and detail.seats[detail.me].bot)


def _topic(table: Table, seat: int | None) -> str:
    return f"reaction:{table.pk}:{seat}"


def _why_off(detail: TableDetail) -> str:
    table, finished_at = detail.table, detail.game.finished_at
    if table.tournament_id and detail.rules.partners:
        return _("Reactions are off in a tournament for pairs, so that partners cannot signal.")
    if table.uses_scorepad(detail.game) or sum(seat.person for seat in detail.seats) < 2:
        return _("Reactions are for online games with other people.")
    if finished_at and timezone.now() - finished_at > timedelta(minutes=limits.REACTION_MINUTES):
        return _("This table has already finished.")
    return ""
