"""The organizer's pages for a group link, and the page on which people pick their names."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.members.link_views import landing_page
from tournaments.clubs.views import club_page
from tournaments.common.errors import Refused
from tournaments.common.not_found import NotFound
from tournaments.common.numbers import whole_number
from tournaments.common.visitors import address_of
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.responses import action, from_htmx, go_to, page, paged, posted, refusals_on
from tournaments.competition.group_links import selectors, services
from tournaments.competition.group_links.panel import Panel
from tournaments.competition.group_links.pasted_links import path_in
from tournaments.competition.pages import tournament_page
from tournaments.competition.registration.selectors import registration_link
from tournaments.models import GroupLink, SignInRequest

Status = SignInRequest.Status


class PastedLinkForm(forms.Form):
    link = forms.CharField(max_length=1000)


def show(request: HttpRequest, **owner: str) -> HttpResponse:
    """Show an organizer the link and its QR code, with the requests as they arrive."""
    link = selectors.organized_link(visitor_of(request), **owner)
    if link.tournament:
        return tournament_page(request, "group_link", link.tournament, panel=Panel(link))
    return club_page(request, "group_link", link.club, panel=Panel(link))


def poster(request: HttpRequest, **owner: str) -> HttpResponse:
    """Show a poster of the link, to print."""
    link = selectors.organized_link(visitor_of(request), **owner)
    return page(request, "group_links/poster", panel=Panel(link)) if link.works else redirect(link.page)


@action
def change(request: HttpRequest, **owner: str) -> None:
    """Replace the link, or turn it on or off."""
    link = selectors.organized_link(visitor_of(request), **owner)
    if "replace" in request.POST:
        services.replace(link=link, seen=request.GET.get("seen", ""))
        messages.success(request, _("The old link no longer works. Whoever is signed in stays signed in."))
    elif "on" in request.POST or "off" in request.POST:
        services.set_on(link=link, on="on" in request.POST)


@action
def answer(request: HttpRequest, **owner: str) -> None:
    """Let in or refuse the requests whose ids were on the organizer's screen."""
    link = selectors.organized_link(visitor_of(request), **owner)
    ids = [whole_number(each) or 0 for each in request.POST.get("ids", "").split()]
    if "refuse" in request.POST:
        outcome = services.refuse(link=link, ids=ids)
    else:
        outcome = services.let_in(link=link, ids=ids, despite=request.POST.get("despite", "").split())
    if reasons := list(dict.fromkeys(each.reason for each in outcome.skipped)):
        raise Refused(" ".join(reasons[:3]))


@needs_device
def pick_name(request: HttpRequest, token: str) -> HttpResponse:
    """Show the names behind a group link, or the wait after picking one. Whoever is in goes on to their table."""
    try:
        link = selectors.get_link(token)
        if request.method == "POST":
            return _pick(request, link)
    except NotFound as error:
        if from_htmx(request):
            return go_to(request, request.path)
        return page(request, "error", 404, title=_("This link is not valid"), text=str(error), sign_in=None)
    visitor = visitor_of(request)
    asked = selectors.request_of(link, visitor.device)
    if asked and asked.status == Status.WAITING:
        return page(request, "group_links/waiting", link=link, asked=asked)
    me = access.players_on(visitor).filter(club=link.club_id).first()
    refused = asked if asked and asked.status == Status.REFUSED and asked.player != me else None
    if me and not refused and selectors.listed_players(link).filter(pk=me.pk).exists():
        return go_to(request, landing_page(me))
    if request.headers.get("HX-Target") == "live":
        # The wait is over, and the list is a page of its own.
        return go_to(request, request.path)
    search = request.GET.get("q", "")
    return page(
        request,
        "group_links/pick",
        link=link,
        names=paged(request, selectors.get_names(link, search), 64),
        search=search,
        me=me,
        refused=refused,
        registration=link.tournament and registration_link(link.tournament),
    )


def open_link(request: HttpRequest) -> HttpResponse:
    """Tell a player how to get in, and on POST open the link that they pasted."""
    form = PastedLinkForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(path_in(form.cleaned_data["link"]))
    return page(request, "group_links/open", form=form)


def _pick(request: HttpRequest, link: GroupLink) -> HttpResponse:
    """Ask to be the player whose button was pressed, or with none take the request back."""
    device = visitor_of(request).device
    if "player" not in request.POST:
        services.withdraw(link=link, device=device)
        return redirect(link)
    try:
        player_id = whole_number(request.POST.get("player")) or 0
        asked = services.ask(link=link, player_id=player_id, device=device, address=address_of(request))
    except Refused as error:
        messages.error(request, str(error))
        return redirect(link)
    return redirect(landing_page(asked.player) if asked.status == Status.APPROVED else link)
