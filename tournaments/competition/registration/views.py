"""The self-registration page, and the actions that open registration, answer applications and cancel an entry."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.not_found import NotFound
from tournaments.common.web.cookies import needs_device, requester_of, visitor_of
from tournaments.common.web.forms import name_field
from tournaments.common.web.responses import action, from_htmx, go_to, page, posted, refusals_on
from tournaments.competition.entrants import attendance
from tournaments.competition.registration import services
from tournaments.competition.registration.queue import Queue
from tournaments.competition.registration.selectors import get_registration_tournament
from tournaments.models import Entrant


class RegistrationForm(forms.Form):
    name = name_field(gettext_lazy("Your name"))
    partner = name_field(gettext_lazy("Your partner’s name"), required=False)
    team = name_field(gettext_lazy("Team name, if you have one"), required=False)


@needs_device
def register(request: HttpRequest, token: str) -> HttpResponse:
    """Show the page behind a registration link, and on POST register the visitor."""
    visitor = visitor_of(request)
    try:
        tournament = get_registration_tournament(visitor, token)
    except NotFound as error:
        # The page that was waiting for the organizer's answer would otherwise go on waiting.
        if from_htmx(request):
            return go_to(request, request.path)
        return page(request, "error", 404, title=_("Registration is closed"), text=str(error), sign_in=None)
    me = access.players_on(visitor).filter(club=tournament.club_id).first()
    entrant = services.entry_of(tournament, me) if me else None
    if entrant and entrant.status != Entrant.Status.WITHDRAWN:
        # The page that was waiting for the organizer's answer goes on by itself.
        return go_to(request, "/")
    form = RegistrationForm(posted(request))
    for name in ["name"] * bool(me) + ["partner", "team"] * (not tournament.partners):
        del form.fields[name]
    if form.is_valid():
        with refusals_on(form):
            services.register(
                tournament=tournament, device=visitor.device, by=requester_of(request), **form.cleaned_data
            )
            return redirect(f"{request.path}?asked")
    queue, application = Queue(tournament), tournament.applications.filter(device=visitor.device).first()
    return page(
        request,
        "tournaments/register",
        tournament=tournament,
        form=form,
        me=me,
        places=queue.places_left,
        application=application,
        queue=queue,
    )


@action
def set_open(request: HttpRequest, key: str) -> None:
    """Open or close registration."""
    visitor = visitor_of(request)
    services.set_open(
        tournament=access.organized_tournament(visitor, key), by=visitor.account, open="open" in request.POST
    )


@action
def answer(request: HttpRequest, key: str, application_id: int) -> None:
    """Approve or decline an application."""
    visitor = visitor_of(request)
    found = get_object_or_404(access.organized_tournament(visitor, key).applications, pk=application_id)
    services.answer(application=found, by=visitor.account, approve="approve" in request.POST)


@action
def cancel(request: HttpRequest, key: str) -> None:
    """Give up the visitor's own place in the tournament."""
    attendance.cancel(entrant=access.own_entrant(visitor_of(request), key))
