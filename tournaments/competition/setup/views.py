"""Pages on which an organizer creates, copies, changes and discards a tournament."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, posted, refusals_on
from tournaments.competition.pages import preview_question, tournament_page
from tournaments.competition.setup import copies, services
from tournaments.competition.setup.details import DATES
from tournaments.competition.setup.forms import CopyForm, SettingsForm, TournamentForm
from tournaments.models import Tournament


def create(request: HttpRequest, slug: str) -> HttpResponse:
    visitor = visitor_of(request)
    club = access.organized_club(visitor, slug)
    form = TournamentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            tournament = services.create_tournament(club=club, by=visitor.account, **form.cleaned_data)
            return redirect("entrants", tournament.key)
    last = club.tournaments.filter(discarded_at=None).first()
    return club_page(request, "new_tournament", club, form=form, last=last, original=None)


def copy(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    original = access.organized_tournament(visitor, key)
    setup = services.setup_of(original)
    form = CopyForm(
        posted(request), initial={**setup, **dict.fromkeys(DATES), "round_count": setup["stages"][0].round_count}
    )
    if setup["stages"][0].knockout or setup["stages"][0].league:
        del form.fields["round_count"]
    if form.is_valid():
        with refusals_on(form):
            tournament = copies.copy_tournament(original=original, by=visitor.account, **form.cleaned_data)
            return redirect("entrants", tournament.key)
    return club_page(request, "new_tournament", original.club, form=form, last=None, original=original)


def settings(request: HttpRequest, key: str) -> HttpResponse:
    """Show and save a tournament's settings, with times in the club's time zone."""
    tournament = access.organized_tournament(visitor_of(request), key)
    with timezone.override(tournament.club.time_zone):
        return _settings(request, tournament)


def _settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(posted(request), initial=services.setup_of(tournament))
    if tournament.starts_at:
        # The field shows no seconds, so their absence is no change.
        form.initial["starts_at"] = tournament.starts_at.replace(second=0)
    form.fields["game"].disabled = True
    if not tournament.table_sizes.exact:
        del form.fields["fill_with_bots"]
    if tournament.plans[0].league:
        del form.fields["starts_at"], form.fields["grace_minutes"]
        if len(tournament.plans) == 1:
            del form.fields["round_minutes"]
    started = tournament.rounds.started().exists()
    for field in form.rules[tournament.game].fields.values():
        field.disabled = started
    if form.is_valid():
        with refusals_on(form):
            changes = {name: value for name, value in form.cleaned_data.items() if name != "game"}
            if started:
                del changes["options"]
            # Giving either of these ends a pause, which saving something else must not.
            for name in {"starts_at", "break_seconds"} - set(form.changed_data):
                changes.pop(name, None)
            services.change_tournament(tournament=tournament, by=visitor_of(request).account, **changes)
            messages.success(request, _("Saved."))
            return redirect("desk", tournament.key)
        tournament.refresh_from_db()
    return tournament_page(request, "settings", tournament, form=form, question=preview_question(tournament))


@action
def discard(request: HttpRequest, key: str) -> HttpResponse:
    """Discard a tournament, or restore it if `restore` was posted."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    discarded = "restore" not in request.POST
    services.set_discarded(tournament=tournament, by=visitor.account, discarded=discarded)
    if not discarded:
        return redirect("desk", key)
    messages.success(request, _("Discarded. You can restore it from the club’s settings."))
    return redirect(tournament.club)
