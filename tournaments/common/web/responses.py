"""Helpers for views: rendering, pagination, redirects, and showing refusals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.lookups import look_up
from tournaments.clubs.devices.usage import note_use
from tournaments.common.errors import Refused
from tournaments.common.web.cookies import View, visitor_of
from tournaments.models import SignIn


def from_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def page(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    """Render a template, named without `.html`, with the visitor in its context."""
    visitor = visitor_of(request)
    # Only a page that someone opened counts as use, not one that keeps itself current.
    if visitor.device and not (from_htmx(request) or template.startswith("parts/")):
        note_use(request, look_up(SignIn, "device", visitor.device), browser=True)
    return render(request, f"{template}.html", {"visitor": visitor, **context}, status=status)


def refusal_page(request: HttpRequest, title: str, error: Refused, sign_in: str | None = None) -> HttpResponse:
    """Render a refusal as an error page. A link that no longer works gets a 404."""
    status = 404 if error.code == "dead_link" else error.status
    return page(request, "error", status, title=title, text=str(error), sign_in=sign_in)


def paged(request: HttpRequest, rows: Any, size: int = 100) -> "Page[Any]":
    """Return the page of these rows that the request's `page` parameter asks for."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def plain(text: str, status: int) -> HttpResponse:
    """Return a plain-text response."""
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirect the whole page. htmx would follow a redirect itself, and put that page in its target."""
    return HttpResponseClientRedirect(address) if from_htmx(request) else redirect(address)


def action(view: Callable[..., HttpResponse | None]) -> View:
    """Decorate a POST-only view that handles a button.

    Unless the view returns a response, the visitor stays on the page where they were, and sees any refusal there.
    """

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            if response := view(request, **kwargs):
                return response
        except Refused as error:
            if from_htmx(request):
                return plain(str(error), error.status)
            messages.error(request, str(error))
        if from_htmx(request):
            return HttpResponse(status=204)
        back = request.headers.get("Referer", "")
        return redirect(back if url_has_allowed_host_and_scheme(back, {request.get_host()}) else reverse("home"))

    return wrapper


def posted(request: HttpRequest, button: str = "") -> Any:
    """Return the POST data to bind a form to, or None if the form was not sent.

    Where a page has several forms, `button` is the name of this one's submit button.
    """
    return request.POST if request.method == "POST" and (not button or button in request.POST) else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a service's refusal beside the field that caused it."""
    try:
        yield
    except Refused as error:
        form.add_error(error.field if error.field in form.fields else None, str(error))
