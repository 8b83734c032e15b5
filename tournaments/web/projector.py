"""The page on the wall. It turns its own pages: each refresh names the slide on show, and since when."""

import time
from typing import Any, Final

from django.http import HttpRequest, HttpResponse

from tournaments import access
from tournaments.sights.course import Course
from tournaments.sights.registration import registration_link
from tournaments.sights.seating import seating_by_name
from tournaments.sights.standings import Standings
from tournaments.site.address import absolute
from tournaments.web.qr import qr_code
from tournaments.web.replies import page, whole_number
from tournaments.web.visiting import visitor_of

# projector.css has room for two columns of eleven.
_LINES: Final = 22
SECONDS: Final = 10


def show(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournament, now = access.tournament(visitor, key), int(time.time())
    round, playing = tournament.rounds.started().last(), tournament.tables.playing().exists()
    course = Course.of(tournament)
    parts: list[tuple[str, list[Any]]] = [("seating", seating_by_name(round))] if round and playing else []
    standings = Standings(course, course.grouped_stage)
    if any(table.finished for each in course.rounds for table in each.tables):
        parts.append(("standings", standings.lines))
    elif not parts:
        parts.append(("entrants", list(course.entries.values())))
    slides = [(kind, lines[at : at + _LINES]) for kind, lines in parts for at in range(0, len(lines) or 1, _LINES)]
    slide, since = (whole_number(request.GET.get(name)) for name in ("slide", "since"))
    slide, since = slide or 0, since or now
    if now - since >= SECONDS - 2:
        slide, since = slide + 1, now
    joining = registration_link(tournament) if access.organizes(visitor, tournament.club_id) else None
    return page(
        request,
        "tournaments/projector",
        tournament=tournament,
        round=round,
        playing=playing,
        standings=standings,
        slides=slides,
        slide=slide % len(slides),
        since=since,
        seconds=SECONDS,
        joining=bool(joining),
        qr=qr_code(joining or absolute(tournament.get_absolute_url())),
    )
