"""Lets scripts on other sites read what anyone with the address could."""

from typing import Final

from corsheaders import middleware
from django.http import HttpRequest

_FILES: Final = (".csv", ".xlsx", ".json", ".jsonl", ".txt", ".png", ".ics")


class CorsMiddleware(middleware.CorsMiddleware):
    """Adds CORS headers only to reads of the API and of files, and only where no token or cookie counts."""

    def is_enabled(self, request: HttpRequest) -> bool:
        asking = request.method == "OPTIONS"
        method = request.headers.get("Access-Control-Request-Method") if asking else request.method
        if method not in ("GET", "HEAD") or "HTTP_AUTHORIZATION" in request.META:
            return False
        # The API ignores cookies.
        return request.path.startswith("/api/") or (request.path.endswith(_FILES) and not request.COOKIES)
