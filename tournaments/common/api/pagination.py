"""The API's pagination."""

from rest_framework.pagination import PageNumberPagination
from rest_framework.utils.urls import replace_query_param

from tournaments.common.address import absolute


class Pagination(PageNumberPagination):
    """Page-number pagination whose links use the site's address, where DRF's own would echo the request's host."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000

    def get_next_link(self) -> str | None:
        return self._link(1) if self.page and self.page.has_next() else None

    def get_previous_link(self) -> str | None:
        return self._link(-1) if self.page and self.page.has_previous() else None

    def _link(self, offset: int) -> str:
        assert self.request and self.page
        return replace_query_param(absolute(self.request.get_full_path()), "page", self.page.number + offset)
