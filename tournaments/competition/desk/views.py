"""The organizer's desk and its actions. The desk shows the whole round, with the next step as its main button."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, paged
from tournaments.competition import selectors as competition_selectors
from tournaments.competition.corrections.conflict_selectors import open_conflicts
from tournaments.competition.desk import address_notice
from tournaments.competition.desk.calls import calling_tables, describe_calls
from tournaments.competition.desk.selectors import describe_entries, history_of
from tournaments.competition.entrants.vacancies import vacancies
from tournaments.competition.entrants.withdrawing import withdrawn_but_seated
from tournaments.competition.fixtures.forms import result_form
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.formats import services as formats_services
from tournaments.competition.group_links.panel import Panel
from tournaments.competition.group_links.selectors import link_of
from tournaments.competition.leagues.selectors import League
from tournaments.competition.pages import entrants_named, tournament_page
from tournaments.competition.registration.selectors import get_applications
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import autopilot, previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.rounds.preview_selectors import latest_preview_action
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.rounds.views import round_context
from tournaments.models import HistoryEntry, Tournament
from tournaments.tables.selectors import tables_held_by


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Render the organizer's desk."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    schedule, playing = Schedule(tournament), tournament.tables.playing().count()
    # Only a bracket or a cut has places to fill, and finding them means working out the standings.
    closed = not playing and schedule.begun and not schedule.begun[-1].open_to_latecomers
    state = TournamentState.of(tournament) if closed and schedule.next_stage is schedule.begun[-1] else None
    league, shown = League.find(tournament), round_context(request, round := tournament.rounds.last())
    if league and round and round.stage == league.stage:
        shown["tables"] = paged(request, league.unsettled(), 30)
    fixtures = _fixtures_due(tournament, schedule)
    if fixtures:
        ready = [each for each in fixtures.to_play if each.state == "ready"]
        shown |= {"cards": paged(request, fixtures.unsettled + ready, 12), "result_form": result_form}
        state = fixtures.state
    return tournament_page(
        request,
        "desk",
        tournament,
        **shown,
        league=league if league and not league.closed else None,
        fixtures=fixtures,
        address_change=address_notice.change_to_show(request.session, tournament.club),
        schedule=schedule,
        holdup=autopilot.cause_of_holdup(tournament),
        playing=playing,
        preview_dropped=not playing and latest_preview_action(tournament) == HistoryEntry.Action.PREVIEW_DROPPED,
        attendance=tournament.attendance(),
        devices=competition_selectors.devices_in(tournament),
        vacancies=vacancies(state.begun[-1])[:20] if state else [],
        entries=state.entries if state else {},
        calls=describe_calls(calling_tables(tournament)[:30]),
        leavers=withdrawn_but_seated(tournament)[:20] if playing else [],
        awaited=_awaited(tournament) if round and round.stage.plan.duplicate else [],
        verdicts=Counter(tournament.tables.unconfirmed().values_list("verdict", flat=True)),
        stoppable=tournament.tables.playing().filter(stop_at=None).exists(),
        conflicts=open_conflicts(tournament),
        panel=Panel(link_of(tournament)),
        applications=get_applications(tournament),
        my_table=tables_held_by(visitor).filter(tournament=tournament, game__finished_at=None).first(),
        history=describe_entries(history_of(tournament)[:5]),
    )


def _awaited(tournament: Tournament) -> list[int]:
    """Return the numbers of the tables for which the others of a duplicate round are waiting."""
    sealed = dict(tournament.tables.playing().order_by("number").values_list("number", "game__sealed"))
    return [number for number, done in sealed.items() if not done] if any(sealed.values()) else []


def _fixtures_due(tournament: Tournament, schedule: Schedule) -> FixtureList | None:
    """Return the fixtures, while there are some to play or the next step is to publish them."""
    if tournament.published_at or tournament.discarded_at or not any(each.fixtures for each in schedule.stages):
        return None
    found, coming = FixtureList(tournament), schedule.next_stage
    if found.to_play or found.unsettled:
        return found
    unlisted = coming and coming.fixtures and not found.state.stages[coming.number - 1].listed_beforehand
    settled = all(each.settled for round in found.state.rounds for each in round.tables)
    # An open league has its own desk, from which the fixtures after it are published.
    return found if unlisted and settled and not found.state.begun[-1].plan.league else None


def history(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.organized_tournament(visitor_of(request), key)
    entries = paged(request, history_of(tournament))
    return tournament_page(request, "history", tournament, entries=entries, history=describe_entries(entries))


@action
def dismiss_address_change(request: HttpRequest, key: str) -> None:
    access.organized_tournament(visitor_of(request), key)
    address_notice.dismiss(request.session)


@action
def draw(request: HttpRequest, key: str) -> HttpResponse:
    """Draw the next round as a preview."""
    visitor = visitor_of(request)
    previews.draw_round(tournament=access.organized_tournament(visitor, key), by=visitor.account)
    return redirect("desk", key)


@action
def swap(request: HttpRequest, key: str, number: int) -> None:
    """Swap two entrants in the previewed round."""
    visitor = visitor_of(request)
    tournament, seen = access.organized_tournament(visitor, key), whole_number(request.GET.get("draw"))
    chosen = [whole_number(each) or 0 for each in request.POST.getlist("entrant")]
    chosen += entrants_named(tournament, request.POST.get("name", ""), "name")
    if len(chosen) != 2:
        raise Refused(_("Tick exactly two names to swap."))
    previews.swap(tournament=tournament, number=number, by=visitor.account, entrants=chosen, draw=seen)


@action
def start(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Start the previewed round."""
    visitor = visitor_of(request)
    tournament, seen = access.organized_tournament(visitor, key), whole_number(request.GET.get("draw"))
    rounds_services.start_round(tournament=tournament, number=number, by=visitor.account, draw=seen)
    return redirect("desk", key)


@action
def withdraw(request: HttpRequest, key: str, number: int) -> None:
    """Withdraw the latest round, so that it can be drawn again."""
    visitor = visitor_of(request)
    rounds_services.withdraw_round(
        tournament=access.organized_tournament(visitor, key), number=number, by=visitor.account
    )
    messages.success(
        request, _("Round {number} is withdrawn. Put the entrants right, then draw it again.").format(number=number)
    )


@action
def set_rounds(request: HttpRequest, key: str, count: int) -> None:
    """Set the number of rounds in the current stage."""
    visitor = visitor_of(request)
    formats_services.set_round_count(
        tournament=access.organized_tournament(visitor, key), by=visitor.account, round_count=count
    )


@action
def publish(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    publishing.publish(tournament=access.organized_tournament(visitor, key), by=visitor.account)
    return redirect("tournament", key)


@action
def reopen(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    publishing.reopen(tournament=access.organized_tournament(visitor, key), by=visitor.account)
