"""The page on which an organizer records a forfeit by someone who has left a table, or never came to it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.forms import name_field
from tournaments.common.web.responses import posted, refusals_on
from tournaments.competition.corrections import forfeits
from tournaments.competition.entrants import attendance
from tournaments.competition.pages import tournament_page
from tournaments.models import Entrant, Seat
from tournaments.tables.play.selectors import seats_at


class ForfeitForm(forms.Form):
    substitute = name_field(
        gettext_lazy("Substitute’s name"), required=False, help_text=gettext_lazy("They earn nothing for this game.")
    )
    withdraw = forms.BooleanField(
        label=gettext_lazy("Leave them out of later rounds too"), initial=True, required=False
    )

    def __init__(self, data: Any, seats: Sequence[Seat], real_cards: bool) -> None:
        super().__init__(data)
        sequels = {
            name: label
            for name, label in forfeits.CONTINUATIONS.items()
            if name != ("bot" if real_cards else "without")
        }
        self.fields["then"] = forms.ChoiceField(
            label=_("And the game?"), choices=sequels.items(), initial=next(iter(sequels)), widget=forms.RadioSelect
        )
        people = [(seat.number, seat.name) for seat in seats if seat.entrant_id]
        self.fields["number"] = forms.TypedChoiceField(
            label=_("Who forfeits?"), choices=people, coerce=int, widget=forms.RadioSelect
        )


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Show the forfeit form, and on POST record the forfeit and optionally withdraw the entrant."""
    visitor = visitor_of(request)
    table = access.managed_table(visitor, key)
    if table.tournament is None:
        raise Http404
    form = ForfeitForm(posted(request), seats_at(table), forfeits.plays_real_cards(table))
    if form.is_valid():
        withdraw = form.cleaned_data.pop("withdraw")
        with refusals_on(form), transaction.atomic():
            seat = forfeits.forfeit(table=table, by=visitor.account, **form.cleaned_data)
            if withdraw and seat.entrant and seat.entrant.status == Entrant.Status.PRESENT:
                attendance.set_status(entrant=seat.entrant, by=visitor.account, status=Entrant.Status.WITHDRAWN)
            if seat.player and seat.left_id and not (seat.bot or seat.devices or table.real_cards):
                messages.success(
                    request, _("{name} has the seat, and needs a link to sign in with.").format(name=seat.player.name)
                )
                return redirect("member_link", seat.player_id)
            return redirect("desk", table.tournament.key)
    return tournament_page(request, "forfeit", table.tournament, table=table, form=form)
