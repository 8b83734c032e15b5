"""What puts the site on a phone's home screen: its manifest, its service worker and its page for no network."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from engine.translation import gettext as _
from tournaments.common.web.languages import language_in
from tournaments.common.web.offline import KEEP_HEADER

_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Describe the app. Browsers ask for this without cookies, so the page's link to it names the language."""
    with translation.override(language_in(request)):
        home = reverse("home")
        shortcuts = {"keep_score": _("Keep score"), "offline": _("Scorepads on this phone"), "practice": _("Practice")}
        app = {
            "id": home,
            "start_url": home,
            "scope": home,
            "name": "Trickbook",
            "short_name": "Trickbook",
            "description": _("Run your club’s tournaments, play on your phones, and replay every move afterwards."),
            "lang": translation.get_language(),
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "display": "standalone",
            "theme_color": "#14432f",
            "background_color": "#14432f",
            "icons": [
                {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
                for name, size, purpose in _ICONS
            ],
            "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
        }
        headers = {"Content-Language": translation.get_language()}
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the site's root, since a worker covers only the addresses below its own."""
    return HttpResponse(Path(str(finders.find("service-worker.js"))).read_bytes(), "text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Show the page that lists this phone's scorepads. It says nothing of the visitor: its script fills it in."""
    response = render(request, "offline.html")
    response[KEEP_HEADER] = "yes"
    return response
