"""The projector page, a slide show of the seating, the standings or the entrants.

It advances by itself: each refresh sends the number of the current slide and the time it was first shown.
"""

import time
from typing import Any, Final

from django.http import HttpRequest, HttpResponse

from tournaments.clubs import access
from tournaments.common.address import absolute
from tournaments.common.alphabet import alphabetical
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.qr import qr_code
from tournaments.common.web.responses import page
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.group_links.panel import Panel
from tournaments.competition.group_links.selectors import link_of
from tournaments.competition.registration.selectors import registration_link
from tournaments.competition.results.podium import finish_of
from tournaments.competition.results.recent import recent_state
from tournaments.competition.results.selectors import Standings
from tournaments.competition.rounds.seating import seating_by_name

# projector.css has room for two columns of eleven.
_LINES: Final = 22
_MATCHES: Final = 4
SECONDS: Final = 10


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Render the projector's current slide, or the next one if its time is up."""
    visitor = visitor_of(request)
    tournament, now = access.tournament(visitor, key), int(time.time())
    round, playing = tournament.rounds.started().last(), tournament.tables.playing().exists()
    state = recent_state(tournament)
    parts: list[tuple[str, list[Any]]] = []
    if round and round.stage.fixtures:
        fixtures = FixtureList(tournament, state)
        due = [each for each in fixtures.unsettled if each.state == "playing"] + fixtures.to_play[: 2 * _MATCHES]
        shown = () if tournament.published_at else range(0, len(due), _MATCHES)
        parts += [("matches", due[at : at + _MATCHES]) for at in shown]
    elif round and playing:
        parts.append(("seating", seating_by_name(round)))
    standings = Standings(state, state.grouped_stage)
    if any(table.finished for each in state.rounds for table in each.tables):
        parts.append(("standings", standings.lines))
    elif not parts:
        parts.append(("entrants", alphabetical(state.entries.values(), lambda entry: entry.name)))
    slides = [(kind, lines[at : at + _LINES]) for kind, lines in parts for at in range(0, len(lines) or 1, _LINES)]
    slide, since = (whole_number(request.GET.get(name)) for name in ("slide", "since"))
    slide, since = slide or 0, since or now
    if now - since >= SECONDS - 2:
        slide, since = slide + 1, now
    joining = signing_in = None
    if access.organizes(visitor, tournament.club_id):
        joining, panel = registration_link(tournament), Panel(link_of(tournament))
        # The group link leads on to registration. The standings keep the code by which to follow them.
        if (joining or slides[slide % len(slides)][0] != "standings") and panel.wanted:
            signing_in = panel.url
    return page(
        request,
        "tournaments/projector",
        tournament=tournament,
        round=round,
        playing=playing,
        standings=standings,
        finish_of=finish_of,
        slides=slides,
        slide=slide % len(slides),
        since=since,
        seconds=SECONDS,
        joining=bool(joining),
        signing_in=bool(signing_in),
        qr=qr_code(signing_in or joining or absolute(tournament.get_absolute_url())),
    )
