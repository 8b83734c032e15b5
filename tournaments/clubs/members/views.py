"""An organizer's pages for the club's members."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.members import selectors, services, spellings
from tournaments.clubs.views import club_page
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.common.names import name_key
from tournaments.common.search import find_rows
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.forms import name_field
from tournaments.common.web.responses import action, from_htmx, page, paged, posted, refusals_on
from tournaments.exchange.exports.club import members_report
from tournaments.exchange.exports.downloads import download_report
from tournaments.maintenance import erasure, merging
from tournaments.tables.seats import devices


class MemberForm(forms.Form):
    name = name_field(gettext_lazy("Name"))
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        max_length=limits.EMAIL_LENGTH,
        required=False,
        help_text=gettext_lazy("Only organizers see it."),
    )


def index(request: HttpRequest, slug: str) -> HttpResponse:
    """List a club's members and registrants, with a search by name."""
    club = access.organized_club(visitor_of(request), slug)
    search = request.GET.get("q", "")[:100]
    players = find_rows(access.mark_members(club.members), search)
    return club_page(request, "members", club, players=paged(request, players), search=search)


def export(request: HttpRequest, slug: str, format: str) -> HttpResponseBase:
    """Download the club's list of members."""
    club = access.organized_club(visitor_of(request), slug)
    return download_report(members_report(club), f"{club.name} members", format)


@needs_device
def edit(request: HttpRequest, player_id: int) -> HttpResponse:
    """Show a member's page, and save their name and email or make a registrant a member."""
    player = access.organized_player(visitor_of(request), player_id)
    if from_htmx(request) and "other" in request.GET:
        return page(request, "clubs/other_records", others=selectors.other_records(player, request.GET["other"]))
    if posted(request, "make_member"):
        services.make_members(players=[player])
        messages.success(request, _("{name} is a member of the club.").format(name=player.name))
        return redirect("member", player.pk)
    form = MemberForm(posted(request), initial={"name": player.name, "email": player.email})
    if form.is_valid():
        with refusals_on(form):
            services.change_member(player=player, **form.cleaned_data)
            messages.success(
                request, _("Renamed, in past results too.") if "name" in form.changed_data else _("Saved.")
            )
            return redirect("member", player.pk)
    return club_page(
        request,
        "member",
        player.club,
        player=player,
        is_member=access.is_member(player),
        form=form,
        links=player.links.count(),
        others=selectors.other_records(player),
        removable=spellings.removable(player.club, player.spellings.all()),
        effects=erasure.effects_of(player),
    )


@action
def merge(request: HttpRequest, player_id: int) -> None:
    """Merge the member whose name was typed into this one."""
    into = access.organized_player(visitor_of(request), player_id)
    other = services.by_name(into.club).get(name_key(request.POST.get("other", "")[:200]))
    if other is None:
        raise Refused(_("The club has no member of that name."))
    merging.merge(player=other, into=into)
    messages.success(request, _("Merged. Their games are together, and ratings are being worked out again."))


@action
def remove_spelling(request: HttpRequest, player_id: int, spelling_id: int) -> None:
    """Remove another spelling of a member's name."""
    player = access.organized_player(visitor_of(request), player_id)
    spellings.remove(spelling=get_object_or_404(player.spellings, pk=spelling_id))
    messages.success(request, _("That spelling no longer stands for them."))


@action
def erase(request: HttpRequest, player_id: int) -> HttpResponse:
    """Erase a member, once the organizer has typed their name to confirm."""
    visitor = visitor_of(request)
    player = access.organized_player(visitor, player_id)
    if name_key(request.POST.get("confirm", "")[:200]) != player.name_key:
        raise Refused(_("Nothing was erased. Type their name as it is shown, to confirm."))
    answers = {mention: answer == "yes" for mention, answer in request.POST.items()}
    erasure.erase(
        player=player, by=visitor.account, means_them=answers, withdraw_others="withdraw_others" in request.POST
    )
    messages.success(request, _("Erased. Their results stay, under no name."))
    return redirect("members", player.club.slug)


@action
def revoke(request: HttpRequest, player_id: int) -> None:
    """Revoke a member's personal links, and sign all their devices out."""
    services.revoke_links(player=access.organized_player(visitor_of(request), player_id))
    messages.success(request, _("Their links no longer work, and their devices are signed out."))


@action
def delete(request: HttpRequest, player_id: int) -> HttpResponse:
    player = access.organized_player(visitor_of(request), player_id)
    services.delete_member(player=player)
    return redirect("members", player.club.slug)


@needs_device
@action
def play_as(request: HttpRequest, player_id: int) -> None:
    """Sign the organizer's device in as this member.

    It is the same as opening their personal link, with the same safeguards.
    """
    visitor = visitor_of(request)
    devices.claim(player=access.organized_player(visitor, player_id), device=visitor.device)
    messages.success(request, _("You play on this device. Your table will appear on the desk and the home page."))
