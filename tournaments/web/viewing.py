"""Replacing a viewing link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.words import say
from tournaments import access
from tournaments.services import viewing
from tournaments.web.replies import action
from tournaments.web.visiting import visitor_of


@action
def of_tournament(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.organized_tournament(visitor_of(request), key)
    viewing.replace_tournament_link(tournament=tournament)
    messages.success(request, say("The old link now works only for the club’s members."))
    return redirect("links", tournament.key)


@action
def of_table(request: HttpRequest, key: str) -> HttpResponse:
    table = access.hosted_table(visitor_of(request), key)
    viewing.replace_table_links(tables=[table])
    messages.success(request, say("The old link now works only for the club’s members and this game’s players."))
    return redirect(table)
