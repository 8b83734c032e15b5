"""The Format page, on which an organizer chooses a tournament's stages, seeds and ranking."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, posted, refusals_on
from tournaments.competition.formats import services
from tournaments.competition.formats.descriptions import scoring_sentences
from tournaments.competition.formats.forms import RankingForm, SeedsForm, StageForm, TimeForm
from tournaments.competition.formats.selectors import USUAL_MINUTES, get_stages, minutes_for, offers, open_suggestion
from tournaments.competition.pages import entrants_named, preview_question, tournament_page
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.selectors import entrants_of
from tournaments.competition.setup import services as setup_services


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Show the Format page, and save whichever of its forms was posted."""
    visitor = visitor_of(request)
    tournament, by = access.organized_tournament(visitor, key), visitor.account
    schedule = Schedule(tournament)
    stage_forms = _stage_forms(request, schedule)
    ranking = RankingForm(posted(request, "ranking_form"), setup_services.setup_of(tournament))
    by_hand = any(stage.seeding == "hand" for stage in schedule.stages[len(schedule.begun) :])
    seeded = entrants_of(tournament).exclude(seed=None).order_by("seed") or entrants_of(tournament) if by_hand else []
    seeds = SeedsForm(posted(request, "seeds_form"), initial={"seeds": "\n".join(each.name for each in seeded)})
    saved = False
    if all([form.is_valid() for form in stage_forms]):  # noqa: C419
        with refusals_on(stage_forms[0]):
            services.set_stages(tournament=tournament, by=by, stages=[*filter(None, (f.chosen() for f in stage_forms))])
            saved = True
    elif ranking.is_valid():
        with refusals_on(ranking):
            setup_services.change_tournament(tournament=tournament, by=by, **ranking.chosen())
            saved = True
    elif seeds.is_valid():
        with refusals_on(seeds):
            order = entrants_named(tournament, seeds.cleaned_data["seeds"], "seeds")
            services.set_seeds(tournament=tournament, by=by, order=order)
            saved = True
    if saved:
        messages.success(request, _("Saved."))
        return redirect("format", key)
    tournament.refresh_from_db()
    minutes, rounds = _minutes(request), schedule.total_rounds
    found = [] if schedule.begun else offers(tournament, schedule.headcount, minutes)
    return tournament_page(
        request,
        "format",
        tournament,
        schedule=schedule,
        question=preview_question(tournament),
        stages=get_stages(schedule),
        duration=rounds and minutes_for(tournament, rounds),
        offers=found,
        suggestion=open_suggestion(tournament, found),
        time=TimeForm(initial={"minutes": minutes}),
        minutes=minutes,
        stage_forms=stage_forms,
        ranking=ranking,
        scoring=scoring_sentences(tournament.scoring, [each.plan for each in schedule.stages]),
        seeds=seeds if by_hand else None,
    )


@action
def use_template(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """Replace the tournament's stages with the ready-made format called `name`."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    found = offers(tournament, Schedule(tournament).headcount, _minutes(request))
    offer = next((each for each in found if each.name == name), None)
    if offer is None:
        raise Refused(_("That format does not suit the entrants as they are now. Choose another."))
    services.set_stages(tournament=tournament, by=visitor.account, stages=offer.stages)
    messages.success(request, _("The format is now: {title}.").format(title=offer.title))
    return redirect("links" if "go_on" in request.POST else "format", key)


def _minutes(request: HttpRequest) -> int:
    time = TimeForm(request.GET)
    return time.cleaned_data["minutes"] if time.is_valid() else USUAL_MINUTES


def _stage_forms(request: HttpRequest, schedule: Schedule) -> list[StageForm]:
    """Return a form for each stage, and a blank one for a further stage if the limit allows it."""
    data, table_sizes, begun = posted(request, "stages_form"), schedule.tournament.table_sizes, len(schedule.begun)
    forms = []
    for number, plan in enumerate([*(stage.plan for stage in schedule.stages), None][: limits.STAGES], 1):
        adjustable = plan and number == begun and not plan.knockout
        open_to = "anything" if number > begun else "rounds" if adjustable else "nothing"
        forms.append(StageForm(data, number, plan, table_sizes, open_to))
    return forms
