"""People entering themselves, and the director's part in it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as lazily

from engine.words import say
from tournaments import access
from tournaments.models import Entrant
from tournaments.services import attendance, registration
from tournaments.services.waiting import places_left
from tournaments.web.forms import name_field
from tournaments.web.replies import action, page, posted, refusals_on
from tournaments.web.visiting import needs_device, visitor_of


class RegistrationForm(forms.Form):
    name = name_field(lazily("Your name"))
    partner = name_field(lazily("Your partner’s name"))


@needs_device
def register(request: HttpRequest, token: str) -> HttpResponse:
    try:
        tournament = access.registration(token)
    except Http404 as error:
        return page(request, "error", 404, title=say("Registration is closed"), text=str(error), sign_in=None)
    visitor = visitor_of(request)
    me = access.players_on(visitor).filter(club=tournament.club_id).first()
    entrant = registration.entry_of(tournament, me) if me else None
    if entrant and entrant.status != Entrant.Status.WITHDRAWN:
        # The page that was waiting for the director's answer goes on by itself.
        return HttpResponse(headers={"HX-Redirect": "/"}) if "HX-Request" in request.headers else redirect("home")
    form = RegistrationForm(posted(request))
    for name in ["name"] * bool(me) + ["partner"] * (not tournament.partners):
        del form.fields[name]
    if form.is_valid():
        with refusals_on(form):
            registration.register(tournament=tournament, device=visitor.device, **form.cleaned_data)
            return redirect(f"{request.path}?asked")
    return page(
        request,
        "tournaments/register",
        tournament=tournament,
        form=form,
        me=me,
        places=places_left(tournament),
        application=tournament.applications.filter(device=visitor.device).first(),
    )


@action
def set_open(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    registration.set_open(
        tournament=access.organized_tournament(visitor, key), by=visitor.account, open="open" in request.POST
    )


@action
def answer(request: HttpRequest, key: str, application_id: int) -> None:
    visitor = visitor_of(request)
    found = get_object_or_404(access.organized_tournament(visitor, key).applications, pk=application_id)
    registration.answer(application=found, by=visitor.account, approve="approve" in request.POST)


@action
def cancel(request: HttpRequest, key: str) -> None:
    attendance.cancel(entrant=access.own_entrant(visitor_of(request), key))
