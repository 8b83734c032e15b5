"""What an organizer's pages show of a group link."""

from datetime import timedelta

from django.utils import timezone
from django.utils.functional import cached_property
from markupsafe import Markup

from tournaments.common.address import absolute, latest_change, only_this_computer
from tournaments.common.web.qr import qr_code
from tournaments.competition.group_links import selectors
from tournaments.models import GroupLink


class Panel:
    """A link's address, requests and count of who is in. Each is read only if the page shows it."""

    def __init__(self, link: GroupLink) -> None:
        self.link = link
        self.url = absolute(link.get_absolute_url())
        self.loopback = only_this_computer()

    @property
    def qr(self) -> Markup:
        return qr_code(self.url)

    @cached_property
    def waiting(self) -> selectors.Waiting:
        return selectors.get_waiting(self.link)

    @cached_property
    def attendance(self) -> tuple[int, int]:
        """How many are signed in, and out of how many."""
        return selectors.attendance(self.link)

    @property
    def wanted(self) -> bool:
        """Whether the link works and someone on its list has yet to sign in, or must do so again."""
        # A browser keeps its cookies by address, so after a change those who count as signed in are not.
        change = latest_change()
        moved = change is not None and timezone.now() - change.at < timedelta(hours=1)
        return self.link.works and (moved or self.attendance[0] < self.attendance[1])
