"""Helpers shared by a tournament's pages."""

from collections import defaultdict

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.names import clean_name, name_key, near_key
from tournaments.common.pairs import as_pair
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import page
from tournaments.competition.results.rows import entries_of
from tournaments.competition.rounds.preview_selectors import latest_preview_action
from tournaments.models import HistoryEntry, Tournament


def tournament_page(request: HttpRequest, template: str, tournament: Tournament, **context: object) -> HttpResponse:
    """Render a template from `tournaments/` with the context that every tournament page needs."""
    visitor = visitor_of(request)
    prefetch_related_objects([tournament], "stages")
    return page(
        request,
        f"tournaments/{template}",
        200,
        tournament=tournament,
        organizer=access.organizes(visitor, tournament.club_id),
        club_visible=access.visible_clubs(visitor).filter(pk=tournament.club_id).exists(),
        **context,
    )


def preview_question(tournament: Tournament) -> str:
    """Return the confirmation to ask before a change that could drop a preview with manual swaps, or else ""."""
    if latest_preview_action(tournament) != HistoryEntry.Action.SWAPPED or not tournament.rounds.preview().exists():
        return ""
    return _("If this changes the next round’s draw, its preview is dropped, with the swaps that you made. Go on?")


def entrants_named(tournament: Tournament, text: str, field: str) -> list[int]:
    """Return the ids of the entrants named in `text`, one a line.

    A pair can be named by its team name, or by either or both of its players. Accents may be left out where only one
    entrant fits. An unknown or ambiguous name is refused as an error on `field`.
    """
    found: dict[str, set[int]] = defaultdict(set)
    for entrant, entry in entries_of(tournament).items():
        people = entry.name.split(" / ")
        for name in (entry.name, " / ".join(reversed(people)), *people, *entry.substitutes.split(" / "), entry.team):
            found[name_key(name)].add(entrant)
    near: dict[str, set[int]] = defaultdict(set)
    for key, entrants in found.items():
        near[near_key(key)] |= entrants
    named: list[int] = []
    for name in (clean_name(line, field) for line in text.splitlines() if line.strip()):
        matching = found[name_key(name)] or found[name_key(" / ".join(as_pair(name) or [name]))]
        if not matching and len(near[near_key(name)]) == 1:
            matching = near[near_key(name)]
        if not matching:
            raise Refused(_("Nobody called {name} is entered.").format(name=name), field=field)
        if len(matching) > 1:
            raise Refused(_("{name} is in two pairs. Write the pair’s name.").format(name=name), field=field)
        named += matching
    return named
