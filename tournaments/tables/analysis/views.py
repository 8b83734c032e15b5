"""A game's review page, and asking for its analysis."""

from django.http import HttpRequest, HttpResponse

from tournaments.clubs import access
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import requester_of, visitor_of
from tournaments.common.web.responses import action, page
from tournaments.tables.analysis import services
from tournaments.tables.analysis.graphs import plot_split
from tournaments.tables.analysis.reviews import PlayerReview, get_review
from tournaments.tables.retries.selectors import mistakes_of, unsolved


def show(request: HttpRequest, key: str) -> HttpResponse:
    """Show a game's review. The graph and the mistakes are those of `?seat=`, or else of the visitor's seat."""
    visitor = visitor_of(request)
    detail = get_review(visitor, table := access.table(visitor, key))
    if detail.running:
        services.hurry(table=table)
    by_seat: dict[int | None, PlayerReview] = {each.seat: each for each in detail.players}
    first = next((each for each in detail.players if not each.bot), detail.players[0])
    chosen = by_seat.get(whole_number(request.GET.get("seat"))) or by_seat.get(detail.me) or first
    own = mistakes_of(visitor).filter(analysis__table=table)
    return page(
        request,
        "review/review",
        detail=detail,
        chosen=chosen,
        graph=plot_split(chosen, detail.deals) if len(detail.deals) > 1 else None,
        to_retry=list(unsolved(own).values_list("pk", flat=True)),
    )


@action
def analyse(request: HttpRequest, key: str) -> None:
    services.request_review(table=access.table(visitor_of(request), key), by=requester_of(request))
