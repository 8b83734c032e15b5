"""Steps through finished deals, move by move. Nothing here can reach a deal that is unfinished."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from engine.deal import Deal, apply_all
from engine.moves import Move
from engine.views import View
from games.event_types import DEALT
from games.models import Event
from games.setup import Setup
from games.state import DealRecord, start_deal


class Step(NamedTuple):
    """One move of a deal, with its number and the seat that made it."""

    number: int
    seat: int
    move: Move


def steps(setup: Setup, deal_record: DealRecord) -> list[Step]:
    """List a deal's moves, each with the seat that made it. A deal scored from a tally has none."""
    if deal_record.cards is None:
        return []
    deal, made = start_deal(setup, deal_record.plan, deal_record.cards), []
    for number, move in enumerate(deal_record.moves, 1):
        assert deal.turn is not None
        made.append(Step(number, deal.turn, move))
        deal.apply(move)
    return made


def views_after(setup: Setup, deal_record: DealRecord, moves: int) -> dict[int | None, View]:
    """Return every seat's view, and a spectator's under None, after so many moves of a finished deal."""
    if deal_record.cards is None or deal_record.tally is None:
        return {}
    deal = start_deal(setup, deal_record.plan, deal_record.cards)
    apply_all(deal, deal_record.moves[:moves])
    return _views(setup, deal)


def views_throughout(setup: Setup, deal_record: DealRecord) -> list[dict[int | None, View]]:
    """List what `views_after` returns for a finished deal as dealt, and after each of its moves."""
    if deal_record.cards is None or deal_record.tally is None:
        return [{}]
    deal = start_deal(setup, deal_record.plan, deal_record.cards)
    found = [_views(setup, deal)]
    for move in deal_record.moves:
        deal.apply(move)
        found.append(_views(setup, deal))
    return found


def _views(setup: Setup, deal: Deal) -> dict[int | None, View]:
    return {seat: deal.view(seat) for seat in (None, *range(setup.seats))}


def public_events(*game_ids: int) -> QuerySet[Event]:
    """Return these games' events, without the cards and moves of any unfinished deal."""
    secret = Q(deal__gt=F("game__deals_finished")) & (Q(type=DEALT) | Q(move__gt=""))
    return Event.objects.filter(game__in=game_ids).exclude(secret).order_by("game_id", "seq")
