"""An organizer sets a tournament up."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments import access
from tournaments.models import Seat
from tournaments.services import entries, tournaments
from tournaments.sights.lists import entrants_of
from tournaments.web.clubs import club_page
from tournaments.web.forms import CopyForm, EntrantsForm, TournamentForm
from tournaments.web.replies import action, paged, posted, refusals_on
from tournaments.web.standings import tournament_page
from tournaments.web.visiting import needs_device, visitor_of


def create(request: HttpRequest, slug: str) -> HttpResponse:
    visitor = visitor_of(request)
    club = access.organized_club(visitor, slug)
    form = TournamentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            tournament = tournaments.create_tournament(club=club, by=visitor.account, **form.cleaned_data)
            return redirect("entrants", tournament.key)
    last = club.tournaments.filter(discarded_at=None).first()
    return club_page(request, "new_tournament", club, form=form, last=last, original=None)


def copy(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    original = access.organized_tournament(visitor, key)
    form = CopyForm(posted(request), initial=tournaments.setup_of(original))
    if form.is_valid():
        with refusals_on(form):
            tournament = entries.copy_tournament(original=original, by=visitor.account, **form.cleaned_data)
            return redirect("entrants", tournament.key)
    return club_page(request, "new_tournament", original.club, form=form, last=None, original=original)


def settings(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    form = TournamentForm(posted(request), initial=tournaments.setup_of(tournament))
    form.fields["game"].disabled = True
    started = tournament.rounds.started().exists()
    for field in form.rules[tournament.game].fields.values():
        field.disabled = started
    if form.is_valid():
        with refusals_on(form):
            changes = {name: value for name, value in form.cleaned_data.items() if name != "game"}
            if started:
                del changes["options"]
            tournaments.change_tournament(tournament=tournament, by=visitor.account, **changes)
            messages.success(request, "Saved.")
            return redirect("desk", key)
        tournament.refresh_from_db()
    return tournament_page(request, "settings", tournament, form=form)


@needs_device
def entrants(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    form = EntrantsForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            new = entries.enter(tournament=tournament, by=visitor.account, names=form.cleaned_data["names"])
            messages.success(request, f"Added {len(new):,}." if new else "They were all entered already.")
            return redirect("entrants", key)
    started = tournament.rounds.started()
    has_played = Exists(Seat.objects.filter(entrant=OuterRef("pk"), table__round__in=started)) | Exists(
        started.filter(sitting_out=OuterRef("pk"))
    )
    listed = paged(request, entrants_of(tournament).annotate(has_played=has_played).order_by("player__name_key"))
    return tournament_page(request, "entrants", tournament, form=form, entrants=listed)


@action
def remove_entrant(request: HttpRequest, key: str, entrant_id: int) -> None:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    entries.remove(entrant=get_object_or_404(tournament.entrants, pk=entrant_id), by=visitor.account)


@action
def discard(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    discarded = "restore" not in request.POST
    tournaments.set_discarded(tournament=tournament, by=visitor.account, discarded=discarded)
    if not discarded:
        return redirect("desk", key)
    messages.success(request, "Discarded. You can restore it from the club’s settings.")
    return redirect(tournament.club)
