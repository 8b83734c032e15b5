"""Pages for standings, their editions and exports, open to anyone with the tournament's link."""

from operator import itemgetter

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from tournaments.clubs import access
from tournaments.common.alphabet import ties_alphabetical
from tournaments.common.former_members import stored_names
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import paged
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.formats.descriptions import scoring_sentences
from tournaments.competition.pages import tournament_page
from tournaments.competition.results.podium import finish_of, get_podium, with_finishes
from tournaments.competition.results.rows import entries_of, players_to_link
from tournaments.competition.results.selectors import Standings, get_state_after
from tournaments.exchange.exports.standings import named
from tournaments.exchange.exports.tournament import download_export
from tournaments.tables.play.corrections import corrections_of


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Show the standings, optionally as they stood after a round (`?after=`) or for one stage (`?stage=`)."""
    visitor = visitor_of(request)
    tournament = access.tournament(visitor, key)
    after, stage = (whole_number(request.GET.get(name)) for name in ("after", "stage"))
    state = get_state_after(tournament, after, stage, recent=True)
    # Stage 0 asks for the whole field, even while it is in groups.
    standings = Standings(state, state.grouped_stage if stage is None else stage)
    in_fixtures = state.complete and any(stage.rounds and stage.plan.fixtures for stage in state.stages)
    lines = paged(request, standings.lines)
    # A shared refresh has no cookies, so a member's page says that it is one. That decides only which names are
    # links: the ids are no secret, and each player's page checks its own reader.
    member = "Trickbook-Member" in request.headers or access.belongs_to(visitor, tournament.club_id)
    everyone = tournament.club.players.filter(erased=False, merged_into=None)
    players = everyone if member else access.visible_players(visitor)
    return tournament_page(
        request,
        "standings",
        tournament,
        standings=standings,
        fixtures=FixtureList(tournament, state) if in_fixtures else None,
        podium=get_podium(standings),
        finish_of=finish_of,
        lines=lines,
        member=member,
        linked=players_to_link(tournament, [line.entrant for line in lines], players),
        rounds=tournament.rounds.started().count(),
        corrections=corrections_of(tournament).count(),
        unconfirmed=tournament.tables.unconfirmed().count(),
        editions=tournament.editions.defer("rows"),
        scoring=scoring_sentences(
            tournament.scoring, [each.plan for each in ([standings.stage] if standings.stage else state.begun)]
        ),
        metrics=list(dict.fromkeys([*tournament.tie_breaks, "score"])),
        decimals=2 if tournament.ranking == "table_points" else 1,
    )


def edition(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Show one published edition of the standings."""
    tournament = access.tournament(visitor_of(request), key)
    found = get_object_or_404(tournament.editions, number=number)
    figures = ties_alphabetical(named(found.rows, entries_of(tournament)), itemgetter("rank"), itemgetter("name"))
    rows = paged(request, with_finishes(figures))
    return tournament_page(request, "edition", tournament, edition=found, rows=rows)


@stored_names()
def export(request: HttpRequest, key: str, kind: str, format: str) -> HttpResponseBase:
    """Download a tournament's standings, results or score sheets as a file."""
    after, stage = (whole_number(request.GET.get(name)) for name in ("after", "stage"))
    return download_export(
        get_state_after(access.tournament(visitor_of(request), key), after, stage), kind, format, stage
    )
