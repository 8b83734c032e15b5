"""The pages of Retry my mistakes: the next position, and how an answer did."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import action, page
from tournaments.tables.play.views import posted_move
from tournaments.tables.retries import services
from tournaments.tables.retries.selectors import get_answer, get_position, mistakes_of, own_mistake, unsolved


def start(request: HttpRequest) -> HttpResponse:
    """Go to the visitor's next mistake, or say that there is none."""
    own = mistakes_of(visitor_of(request))
    if first := unsolved(own).first():
        return redirect("retry", first.pk)
    return page(request, "review/nothing_to_retry", solved=own.count())


def show(request: HttpRequest, mistake_id: int, answered: bool = False) -> HttpResponse:
    visitor = visitor_of(request)
    position = get_position(visitor, mistake := own_mistake(visitor, mistake_id))
    given = get_answer(mistake, position) if answered else None
    if answered and given is None:
        return redirect("retry", mistake_id)
    return page(request, "review/retry", position=position, answer=given, left=unsolved(mistakes_of(visitor)).count())


@action
def answer(request: HttpRequest, mistake_id: int) -> HttpResponse:
    visitor = visitor_of(request)
    mistake = own_mistake(visitor, mistake_id)
    services.answer(mistake=mistake, position=get_position(visitor, mistake), move=posted_move(request))
    return redirect("retry_result", mistake_id)
