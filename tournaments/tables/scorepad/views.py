"""The scorepad's page, and the requests that its script sends."""

from collections.abc import Callable
from typing import Any

import orjson
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.api.base import StrictSerializer
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.common.visitors import Visitor
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.offline import allow_keeping
from tournaments.common.web.responses import action, page
from tournaments.models import Table
from tournaments.tables.play.corrections import corrections_of, get_corrections
from tournaments.tables.play.selectors import get_table, seats_at
from tournaments.tables.scorepad import codes, services
from tournaments.tables.scorepad.api import DraftSerializer, EntrySerializer
from tournaments.tables.scorepad.confirming import say_of, signer_at
from tournaments.tables.scorepad.selectors import get_pad
from tournaments.tables.scorepad.totals import may_retype


def show(request: HttpRequest, key: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = access.scored_table(visitor, key)
    detail, pad = get_table(visitor, table), _pad_for_page(visitor, table)
    seats = seats_at(table)
    code = codes.code_in_use(visitor, table, visitor.seat_among(seats))
    response = page(
        request,
        "table/pad",
        detail=detail,
        pad=orjson.dumps(pad).decode(),
        organizing=access.manages_table(visitor, table),
        say=say_of(table, visitor, seats, detail.game.seq),
        seats=seats,
        code=code,
        code_closed=code and codes.why_closed(code),
        may_retype=may_retype(table, detail.game, signer_at(table, visitor, seats)),
        corrections=get_corrections(corrections_of(table)),
    )
    return allow_keeping(request, response) if pad["keep"] else response


@require_POST
def enter_deal(request: HttpRequest, key: str) -> HttpResponse:
    return _answer(request, key, EntrySerializer, services.enter_deal)


@require_POST
def share_draft(request: HttpRequest, key: str) -> HttpResponse:
    return _answer(request, key, DraftSerializer, services.share_draft)


@action
def give_verdict(request: HttpRequest, key: str) -> None:
    visitor, seq = visitor_of(request), whole_number(request.GET.get("seq")) or 0
    services.give_verdict(
        table=access.scored_table(visitor, key), visitor=visitor, seq=seq, agree="agree" in request.POST
    )


@action
def confirm_all(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    services.confirm_all(tournament=access.organized_tournament(visitor, key), by=visitor.account)


def _pad_for_page(visitor: Visitor, table: Table) -> dict[str, Any]:
    """Return the scorepad's data, with its time in milliseconds and whether this browser may keep it for offline use.

    Only someone with a part in the sheet keeps it. The time tells a kept copy from something newer.
    """
    pad = get_pad(visitor, table)
    has_part = pad["writable"] or pad["me"] is not None or any(line["may"] for line in pad["sheet"])
    keep = has_part and table.uses_scorepad(table.started_game)
    return {**pad, "keep": keep, "as_of": int(timezone.now().timestamp() * 1000)}


def _answer(request: HttpRequest, key: str, shape: type[StrictSerializer], service: Callable[..., Any]) -> HttpResponse:
    """Validate a JSON request, pass it to the service, and respond with the scorepad's data.

    A refusal comes with the sheet too, so that the page can show what the deal clashed with.
    """
    visitor, refusal, status = visitor_of(request), {}, 200
    table = access.scored_table(visitor, key)
    try:
        if not (body := shape(data=orjson.loads(request.body))).is_valid():
            raise Refused(_("The page sent something that is not a deal. Reload it."))
        service(table=table, visitor=visitor, **body.validated_data)
    except Refused as error:
        refusal, status = {"code": error.code, "detail": str(error)}, error.status
    except PermissionDenied:
        refusal, status = {"code": "signed_out", "detail": _("This phone is signed out. Open your link again.")}, 403
    except orjson.JSONDecodeError:
        refusal, status = {"code": "invalid", "detail": _("The page sent something that is not JSON.")}, 400
    table.refresh_from_db()
    return HttpResponse(orjson.dumps({"pad": _pad_for_page(visitor, table), **refusal}), "application/json", status)
