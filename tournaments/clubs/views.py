"""A club's home page and settings page, and removing an organizer."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.forms import ClubForm
from tournaments.clubs.services import change_club
from tournaments.common import limits
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, page, paged, posted, refusals_on
from tournaments.models import Club
from tournaments.tables.daily.selectors import get_today


def club_page(request: HttpRequest, template: str, club: Club, **context: object) -> HttpResponse:
    """Render a template from `clubs/`, telling it whether the visitor is an organizer or a member."""
    visitor = visitor_of(request)
    organizer = access.organizes(visitor, club.pk)
    member = organizer or access.belongs_to(visitor, club.pk)
    return page(request, f"clubs/{template}", 200, club=club, organizer=organizer, member=member, **context)


def show(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a club's home page, with the tournaments that the visitor may find."""
    visitor = visitor_of(request)
    club = access.club(visitor, slug)
    tournaments = access.listed_tournaments(visitor).filter(club=club).prefetch_related("stages")
    on_trial = limits.ON_TRIAL if club.status == Club.Status.TRIAL else None
    return club_page(
        request,
        "club",
        club,
        on_trial=on_trial,
        tournaments=paged(request, tournaments, 30),
        today=get_today(visitor, club) if access.belongs_to(visitor, club.pk) else [],
        may_play=access.member_on(visitor, club.pk) is not None,
    )


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    """Show and save a club's settings, and create or cancel its invitations."""
    club = access.organized_club(visitor_of(request), slug)
    if posted(request, "cancel_invitations"):
        accounts_services.cancel_invitations(club=club)
        return redirect("club_settings", slug)
    inviting = posted(request, "invite")
    form = ClubForm(None if inviting else posted(request), initial=model_to_dict(club, ClubForm.base_fields))
    if form.is_valid():
        with refusals_on(form):
            change_club(club=club, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(club)
    return club_page(
        request,
        "settings",
        club,
        form=form,
        discarded=club.tournaments.exclude(discarded_at=None),
        invitation=accounts_services.invite(club=club, replace=False) if inviting else None,
        open_invitations=club.invitation_set.count(),
        organizers=club.listed_organizers,
        unknown_links=accounts_services.links_made_by(None, club).count(),
    )


@action
def remove_organizer(request: HttpRequest, slug: str, account_id: int) -> HttpResponse:
    visitor = visitor_of(request)
    club = access.organized_club(visitor, slug)
    account = get_object_or_404(club.organizers, pk=account_id)
    accounts_services.remove_organizer(
        club=club, account=account, revoke_unknown_links="revoke_unknown_links" in request.POST
    )
    return redirect("club_settings", slug) if access.organizes(visitor, club.pk) else redirect("home")
