"""A season's picture and text for a browser. The API ignores cookies, and a private club's season needs one."""

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from tournaments.clubs import access
from tournaments.common.errors import Busy
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import plain
from tournaments.exchange.sharing.responses import respond
from tournaments.exchange.sharing.standings import season_poster


@require_safe
def season(request: HttpRequest, slug: str, season_id: int, extension: str) -> HttpResponseBase:
    found = access.season(access.club(visitor_of(request), slug), season_id)
    page = whole_number(request.GET.get("page")) or 1
    try:
        return respond(request, lambda: season_poster(found, page), extension)
    except Busy as error:
        return plain(str(error), error.status)
