"""The projector page, a slide show of the seating, the standings or the entrants.

It advances by itself: each refresh sends the number of the current slide and the time it was first shown. It also
sends the room that the screen has for a list, which decides how many slides there are.
"""

import time
from typing import Final

from django.http import HttpRequest, HttpResponse

from tournaments.clubs import access
from tournaments.common.address import absolute
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.qr import qr_code
from tournaments.common.web.responses import page
from tournaments.competition.desk import slide_rows
from tournaments.competition.desk.slides import Room, Row, divide
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.group_links.panel import Panel
from tournaments.competition.group_links.selectors import link_of
from tournaments.competition.registration.selectors import registration_link
from tournaments.competition.results.recent import recent_state
from tournaments.competition.results.selectors import Standings

_NEXT_MATCHES: Final = 8
_LEAST_ROOM, _MOST_ROOM = 8, 80
SECONDS: Final = 10


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Render the projector's current slide, or the next one if its time is up."""
    visitor = visitor_of(request)
    tournament, now = access.tournament(visitor, key), int(time.time())
    round, playing = tournament.rounds.started().last(), tournament.tables.playing().exists()
    state = recent_state(tournament)
    lists: dict[str, list[Row]] = {}
    if round and round.stage.fixtures:
        fixtures = FixtureList(tournament, state)
        due = [each for each in fixtures.unsettled if each.state == "playing"] + fixtures.to_play[:_NEXT_MATCHES]
        if due and not tournament.published_at:
            lists["matches"] = slide_rows.matches(due, tournament.club.time_zone)
    elif round and playing:
        lists["seating"] = slide_rows.seating(round)
    standings = Standings(state, state.grouped_stage)
    if any(table.finished for each in state.rounds for table in each.tables):
        lists["standings"] = slide_rows.standings(standings)
    elif not lists:
        lists["entrants"] = slide_rows.entrants(state)
    space = _room(request)
    slides = [slide for kind, rows in lists.items() for slide in divide(kind, rows, space)]
    slide, since = (whole_number(request.GET.get(name)) for name in ("slide", "since"))
    slide, since = slide or 0, since or now
    if now - since >= SECONDS - 2:
        slide, since = slide + 1, now
    joining = signing_in = None
    if access.organizes(visitor, tournament.club_id):
        joining, panel = registration_link(tournament), Panel(link_of(tournament))
        # The group link leads on to registration. The standings keep the code by which to follow them.
        if (joining or slides[slide % len(slides)].kind != "standings") and panel.wanted:
            signing_in = panel.url
    return page(
        request,
        "tournaments/projector",
        tournament=tournament,
        round=round,
        playing=playing,
        standings=standings,
        space=space,
        slides=slides,
        slide=slide % len(slides),
        since=since,
        seconds=SECONDS,
        joining=bool(joining),
        signing_in=bool(signing_in),
        qr=qr_code(signing_in or joining or absolute(tournament.get_absolute_url())),
    )


def _room(request: HttpRequest) -> Room:
    given = (whole_number(request.GET.get(name)) or usual for name, usual in Room()._asdict().items())
    return Room(*(min(max(each, _LEAST_ROOM), _MOST_ROOM) for each in given))
