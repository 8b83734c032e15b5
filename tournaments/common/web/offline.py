"""Marks the few pages that a browser may keep, to open with no network. Every other page is `no-store`."""

from datetime import timedelta
from ipaddress import ip_address
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.cache import patch_cache_control

KEEP_HEADER: Final = "Trickbook-Keep"
_BROWSER_CACHE: Final = timedelta(days=1)


def allow_keeping(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Let the browser keep this page, which must hold no hand and no secret.

    On plain http there is no service worker, and only the browser's own cache can open it. That cache does so without
    asking the server, so the page must refresh itself as it opens.
    """
    response[KEEP_HEADER] = "yes"
    if _allows_service_worker(request):
        patch_cache_control(response, private=True, no_cache=True)
    else:
        patch_cache_control(response, private=True, max_age=int(_BROWSER_CACHE.total_seconds()))
    return response


def _allows_service_worker(request: HttpRequest) -> bool:
    host, __ = split_domain_port(request.get_host())
    try:
        local = ip_address(host.strip("[]")).is_loopback
    except ValueError:
        local = host == "localhost"
    return local or request.is_secure()
