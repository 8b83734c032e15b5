"""Middleware that holds the pages to the limits on clubs on trial."""

from typing import Any, Final

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.common.errors import Refused
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import from_htmx, plain, refusal_page

# A game that has started can always be finished, and anyone can leave.
_NEVER_COUNTED: Final = ("/move/", "/pad/deals/", "/pad/draft/", "/sign-out/", "/language/")


class TrialLimits(MiddlewareMixin):
    """Counts each form that an organizer on trial sends, and shows any such limit that a view runs into."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or SESSION_KEY not in request.session or request.path.endswith(_NEVER_COUNTED):
            return None
        try:
            # The API ignores cookies, and counts by token.
            trials.count_change(None if request.path.startswith("/api/") else visitor_of(request).account)
        except Refused as error:
            return _refusal(request, error)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refusal(request, exception) if isinstance(exception, trials.NotApproved) else None


def _refusal(request: HttpRequest, error: Refused) -> HttpResponse:
    if from_htmx(request):
        return plain(str(error), error.status)
    return refusal_page(request, _("That did not work"), error)
