"""The pages on which results are typed from paper."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import from_htmx, page, plain, posted, refusals_on
from tournaments.competition.paper import services
from tournaments.competition.paper.forms import totals_form
from tournaments.tables.play.selectors import get_table, seats_at


def result(request: HttpRequest, key: str) -> HttpResponse:
    """Show the boxes for a table's result, and take what was typed in them, here or on a card of a live page."""
    visitor = visitor_of(request)
    table = access.scored_table(visitor, key)
    seats = seats_at(table)
    if not (visitor.seat_among(seats) or access.manages_table(visitor, table)):
        raise PermissionDenied(_("Only this table’s players and the organizer can enter its result."))
    form = totals_form(table, seats, posted(request))
    if form.is_valid():
        with refusals_on(form):
            revision = whole_number(request.GET.get("revision"))
            services.enter_result(
                table=table, visitor=visitor, revision=revision, may_correct=False, **form.cleaned_data
            )
            return HttpResponse(status=204) if from_htmx(request) else redirect("pad", key)
    if form.errors and from_htmx(request):
        return plain(form.first_error, 400)
    return page(request, "table/paper", detail=get_table(visitor, table), seats=seats, form=form)
