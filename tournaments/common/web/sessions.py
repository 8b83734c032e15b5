"""Database sessions that are renewed on use: an organizer stays signed in until a browser is unused for two weeks."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Final

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

# Django's SESSION_SAVE_EVERY_REQUEST would make every refresh of a page a write.
_RENEW_AFTER: Final = timedelta(hours=1)


class SessionStore(db.SessionStore):
    """Remembers when the stored session expires. Django signs sessions with this class's name, so it must stay."""

    expires: datetime | None = None

    def load(self) -> dict[str, Any]:
        if (stored := self._get_session_from_db()) is None:  # type: ignore[attr-defined]
            return {}
        self.expires = stored.expire_date
        return self.decode(stored.session_data)


class SessionMiddleware(middleware.SessionMiddleware):
    """Renews a session that is in use, and its cookie."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        due = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE) - _RENEW_AFTER
        if session.expires and session.expires < due and not session.modified:
            session.modified = True
            # The page is still good if the disk is full, or another tab has just signed out.
            with suppress(DatabaseError, SessionInterrupted):
                return super().process_response(request, response)
            session.modified = False
        return super().process_response(request, response)
