"""The page on which the site's owner manages its clubs, and the page for creating a club."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.accounts.forms import JoinForm, WelcomeForm
from tournaments.clubs.accounts.password_views import admit
from tournaments.clubs.hosting import selectors, services, trials
from tournaments.clubs.hosting.forms import ClubCreationForm, InviteForm, StatusForm
from tournaments.common import limits
from tournaments.common.address import only_this_computer
from tournaments.common.errors import Refused
from tournaments.common.visitors import address_of
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.responses import action, page, paged, posted, refusals_on
from tournaments.models import SiteSettings


@login_required
def show(request: HttpRequest) -> HttpResponse:
    """List the site's clubs and open invitations. A POST invites a club, or changes who can create one."""
    access.require_site_owner(visitor_of(request))
    creation = ClubCreationForm(posted(request, "save"), initial={"club_creation": SiteSettings.load().club_creation})
    if creation.is_valid():
        services.set_club_creation(**creation.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("hosting")
    inviting, link = InviteForm(posted(request, "invite")), None
    if inviting.is_valid():
        with refusals_on(inviting):
            link = services.invite_club(**inviting.cleaned_data).link
            inviting = InviteForm()
    return page(
        request,
        "hosting/site",
        creation=creation,
        inviting=inviting,
        link=link,
        loopback=only_this_computer(),
        days=limits.INVITATION_DAYS,
        on_trial=limits.ON_TRIAL,
        invitations=selectors.open_invitations(),
        clubs=paged(request, selectors.hosted_clubs(), 50),
    )


@action
def cancel_invitation(request: HttpRequest, invitation_id: int) -> None:
    access.require_site_owner(visitor_of(request))
    services.cancel_invitation(invitation_id=invitation_id)


@action
def set_status(request: HttpRequest, slug: str) -> None:
    """Approve or suspend a club."""
    access.require_site_owner(visitor_of(request))
    club, form = get_object_or_404(selectors.hosted_clubs(), slug=slug), StatusForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Choose one."))
    services.set_status(club=club, **form.cleaned_data)


@needs_device
def new_club(request: HttpRequest) -> HttpResponse:
    """Show the form for a new club, then create it, with an account too for a visitor who has none."""
    account, address = visitor_of(request).account, address_of(request)
    selectors.require_may_create_club(account)
    form = (JoinForm if account else WelcomeForm)(posted(request))
    on_trial = None if trials.is_trusted(account) else limits.ON_TRIAL
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            if account is None:
                services.count_try(address=address)
                account = accounts_services.new_account(username=data["username"], password=data["password"])
            zone = data["time_zone"] if data["time_zone"] in clubs_services.time_zones() else None
            club = services.start_club(account=account, name=data["club_name"], address=address, time_zone=zone)
            return admit(request, account, club.get_absolute_url())
    return page(request, "hosting/new_club", form=form, on_trial=on_trial)
