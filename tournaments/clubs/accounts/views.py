"""Pages for accepting an invitation, and for an organizer's account and API tokens."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import passwords, services
from tournaments.clubs.accounts.forms import JoinForm, ResetLinkForm, WelcomeForm
from tournaments.clubs.accounts.password_views import admit
from tournaments.common.errors import Refused
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.responses import action, page, posted, refusal_page, refusals_on
from tournaments.maintenance import demo
from tournaments.models import Account, Club


@needs_device
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Show an invitation's form, then make the visitor an organizer, with a new account if they need one."""
    try:
        club = services.find_invitation(token).club
    except Refused as error:
        return refusal_page(request, _("This link no longer works"), error, sign_in=reverse("sign_in"))
    account = visitor_of(request).account
    form = (JoinForm if account else WelcomeForm)(posted(request), initial={"club_name": club.name if club else ""})
    # A further organizer joins the club as it is.
    joined = club if club and club.organizers.exists() else None
    for name in ("club_name", "time_zone") if joined else ():
        del form.fields[name]
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            account = account or services.new_account(username=data["username"], password=data["password"])
            club = services.accept_invitation(token=token, account=account, club_name=data.get("club_name", ""))
            if data.get("time_zone") in clubs_services.time_zones():
                clubs_services.change_club(club=club, time_zone=data["time_zone"])
            return admit(request, account, club.get_absolute_url())
    return page(request, "accounts/invitation", form=form, joined=joined, first=not Account.objects.exists())


@login_required
def show(request: HttpRequest) -> HttpResponse:
    """Show the account page. A POST makes an API token or, for the site's owner, a password reset link."""
    account = access.require_account(visitor_of(request))
    resetting, reset_link = ResetLinkForm(posted(request, "reset") if account.owns_site else None), None
    if resetting.is_valid():
        with refusals_on(resetting):
            reset_link = passwords.reset_link(**resetting.cleaned_data)
    token = None
    if request.method == "POST" and "reset" not in request.POST:
        token = services.issue_token(account=account, read_only="read_only" in request.POST)
    return page(
        request,
        "accounts/account",
        account=account,
        new_token=token,
        resetting=resetting,
        reset_link=reset_link,
        tokens=account.tokens.order_by("-pk"),
        demo=Club.objects.filter(demo=True).first() if account.owns_site else None,
    )


@login_required
@action
def revoke_token(request: HttpRequest, token_id: int) -> None:
    services.revoke_token_by_id(account=access.require_account(visitor_of(request)), token_id=token_id)


@action
def show_demo(request: HttpRequest) -> None:
    """Show or hide the sample club. Only the site's owner may."""
    access.require_site_owner(visitor_of(request))
    demo.show_demo(shown="shown" in request.POST)
