"""Views for the buttons that run a round: real cards, the clock, last deals, calls, announcements and conflicts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action
from tournaments.competition.corrections import advancement_conflicts
from tournaments.competition.desk import round_clock
from tournaments.tables.play import announcements
from tournaments.tables.scorepad import switching

EXTRA_MINUTES = 5


@action
def set_real_cards(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    switching.set_real_cards(
        table=access.organized_table(visitor, key), by=visitor.account, real_cards="real" in request.POST
    )


@action
def add_time(request: HttpRequest, key: str) -> None:
    """Add `EXTRA_MINUTES` to a table's clock, or take them off."""
    visitor, minutes = visitor_of(request), -EXTRA_MINUTES if "less" in request.POST else EXTRA_MINUTES
    round_clock.add_time(table=access.organized_table(visitor, key), by=visitor.account, minutes=minutes)


@action
def set_stopping(request: HttpRequest, key: str) -> None:
    """Call the last deal at a table, or cancel that call."""
    visitor = visitor_of(request)
    round_clock.set_stopping(
        table=access.organized_table(visitor, key), by=visitor.account, stopping="stop" in request.POST
    )


@action
def call(request: HttpRequest, key: str) -> None:
    """Call an organizer to a table, or end the call."""
    visitor = visitor_of(request)
    announcements.call_organizer(
        table=access.scored_table(visitor, key), visitor=visitor, calling="call" in request.POST
    )


@action
def set_clock(request: HttpRequest, key: str) -> None:
    visitor, sent = visitor_of(request), request.POST
    tournament, more = access.organized_tournament(visitor, key), "more" in sent or "less" in sent
    minutes = (EXTRA_MINUTES if "more" in sent else -EXTRA_MINUTES) if more else whole_number(sent.get("minutes"))
    if minutes is None and "clear" not in sent:
        raise Refused(_("Type how many minutes are left."))
    round_clock.set_clock(tournament=tournament, by=visitor.account, minutes=minutes, more=more)


@action
def stop_round(request: HttpRequest, key: str) -> None:
    """Call the last deal at every table that has no extra time left."""
    visitor = visitor_of(request)
    round_clock.stop_round(tournament=access.organized_tournament(visitor, key), by=visitor.account)


@action
def announce(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    announcements.announce(
        tournament=access.organized_tournament(visitor, key), by=visitor.account, text=request.POST.get("text", "")
    )


@action
def decide(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Resolve the advancement conflict of round `number`."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    advancement_conflicts.decide(
        tournament=tournament, by=visitor.account, number=number, put_right="put_right" in request.POST
    )
    return redirect("desk", key)
