"""Finds where a pasted link leads on this site."""

import re
from contextlib import suppress

from django.urls import Resolver404, resolve

from engine.translation import gettext as _
from tournaments.common.characters import without_invisible
from tournaments.common.errors import Refused
from tournaments.models import GroupLink

_PATH = re.compile(r"(?:/[a-z0-9_-]+)+")


def path_in(text: str) -> str:
    """Return the path of the first link in a text that has one of this site's keys or tokens, or else refuse.

    The text may be a whole chat message, or just a group link's key. The host is ignored, so a link from before the
    site's address changed still works, and nobody is ever sent to another site.
    """
    text = without_invisible(text).strip().lower()
    for path in _PATH.findall(re.sub(r"//[^/\s]*", " ", text)):
        with suppress(Resolver404):
            if resolve(f"{path}/").kwargs.keys() & {"token", "key"} and not path.startswith("/api/"):
                return f"{path}/"
    if link := GroupLink.objects.filter(key=text).first():
        return link.get_absolute_url()
    raise Refused(
        _("That is not a Trickbook link. Copy the whole link from the message, and paste it here."), field="link"
    )
