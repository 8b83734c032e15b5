"""Pages for moving a guest's seat to another device."""

from django.http import HttpRequest, HttpResponse

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.qr import qr_code
from tournaments.common.web.responses import go_to, page, refusal_page
from tournaments.tables.seats import guests


def link(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Show a guest's seat link, with its QR code."""
    visitor = visitor_of(request)
    table = access.friendly_table(visitor, key)
    if table.seats.filter(number=number, first_guest=visitor.device, first_guest__gt="").exclude(guest=visitor.device):
        # The link on this page has been used, and the table's page says what to do if that was someone else.
        return go_to(request, table.get_absolute_url())
    try:
        found = guests.seat_link(table=table, number=number, visitor=visitor)
    except Refused as error:
        return refusal_page(request, _("This link is not valid"), error)
    return page(request, "table/seat_link", table=table, link=found, qr_code=qr_code(found.url))


@needs_device
def reclaim(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Show a seat link's page, and on POST move the seat to this device.

    Only the button does that, so a chat app's preview of the link does nothing.
    """
    visitor, code = visitor_of(request), request.GET.get("code", "")
    table = access.friendly_table(visitor, key)
    try:
        seat = guests.claimable_seat(table, number, visitor, code)
        if request.method == "POST":
            guests.reclaim(table=table, number=number, visitor=visitor, code=code)
        elif not visitor.holds(seat.guest):
            return page(request, "table/reclaim", table=table, seat=seat)
    except Refused as error:
        return refusal_page(request, _("Not on this device"), error)
    return go_to(request, table.get_absolute_url())
