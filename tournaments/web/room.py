"""The buttons that run the room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.words import say
from tournaments import access
from tournaments.errors import Refused
from tournaments.services import clock, doubts, notices, switching
from tournaments.web.replies import action, whole_number
from tournaments.web.visiting import visitor_of

EXTRA_MINUTES = 5


@action
def set_real_cards(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    switching.set_real_cards(
        table=access.organized_table(visitor, key), by=visitor.account, real_cards="real" in request.POST
    )


@action
def add_time(request: HttpRequest, key: str) -> None:
    visitor, minutes = visitor_of(request), -EXTRA_MINUTES if "less" in request.POST else EXTRA_MINUTES
    clock.add_time(table=access.organized_table(visitor, key), by=visitor.account, minutes=minutes)


@action
def set_stopping(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    clock.set_stopping(table=access.organized_table(visitor, key), by=visitor.account, stopping="stop" in request.POST)


@action
def call(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    notices.call_director(table=access.scored_table(visitor, key), visitor=visitor, calling="call" in request.POST)


@action
def set_clock(request: HttpRequest, key: str) -> None:
    visitor, sent = visitor_of(request), request.POST
    tournament, more = access.organized_tournament(visitor, key), "more" in sent or "less" in sent
    minutes = (EXTRA_MINUTES if "more" in sent else -EXTRA_MINUTES) if more else whole_number(sent.get("minutes"))
    if minutes is None and "clear" not in sent:
        raise Refused(say("Type how many minutes are left."))
    clock.set_clock(tournament=tournament, by=visitor.account, minutes=minutes, more=more)


@action
def stop_round(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    clock.stop_round(tournament=access.organized_tournament(visitor, key), by=visitor.account)


@action
def announce(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    notices.announce(
        tournament=access.organized_tournament(visitor, key), by=visitor.account, text=request.POST.get("text", "")
    )


@action
def decide(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    doubts.decide(tournament=tournament, by=visitor.account, number=number, put_right="put_right" in request.POST)
    return redirect("desk", key)
