"""Enters a single club game that was played earlier, with its date."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, Final
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from engine.rules import by_side, side_scores
from engine.translation import gettext as _
from tournaments.clubs import quotas
from tournaments.common.dates import today_in
from tournaments.common.errors import Refused
from tournaments.common.locking import lock_club
from tournaments.common.names import name_key
from tournaments.common.visitors import Visitor
from tournaments.competition.paper.services import enter_result
from tournaments.models import Club, Table
from tournaments.tables.kitchen.services import keep_score

EARLIEST_YEAR: Final = 1970


@transaction.atomic
def enter_past_game(
    *,
    club: Club,
    visitor: Visitor,
    day: date,
    game: str,
    options: Mapping[str, object],
    players: Sequence[int | str],
    totals: Sequence[int],
    deals: int | None = None,
    rated: bool = False,
    by: quotas.Requester | None = None,
) -> tuple[Table, bool]:
    """Store a finished game as a kitchen table dated `day`. Return the table, and whether it is new.

    A game of that day with the same sides and totals is the same game, so two players may both type it in.
    """
    start = _start_of(club, day)
    lock_club(club.pk)
    typed = _outcome(players, totals, bool(options.get("partners")))
    if table := _same_game(club, start, game, typed):
        scores = side_scores(table.started_game.totals, table.partners)
        enter_result(table=table, visitor=visitor, totals=scores, penalties_included=True)
        return table, False
    # Its hour is not known. Games of one day are rated in the order in which they were typed.
    at = timezone.now() if day == today_in(club.time_zone) else start + timedelta(hours=12)
    table = keep_score(
        club=club, visitor=visitor, game=game, options=options, players=players, rated=rated, by=by, at=at
    )
    enter_result(table=table, visitor=visitor, totals=totals, deals=deals, at=at)
    return table, True


@transaction.atomic
def check_past_game(*, club: Club, day: date, **table: Any) -> None:
    """Refuse what `enter_past_game` would, as far as can be known without the totals. Nothing is stored."""
    keep_score(club=club, at=_start_of(club, day), **table)
    transaction.set_rollback(True)


def _start_of(club: Club, day: date) -> datetime:
    if day > today_in(club.time_zone):
        raise Refused(_("That day has not come yet."), field="date")
    if day.year < EARLIEST_YEAR:
        raise Refused(_("Give a day from {year} on.").format(year=EARLIEST_YEAR), field="date")
    return datetime.combine(day, time(), ZoneInfo(club.time_zone))


def _outcome(players: Sequence[int | str], totals: Sequence[int], partners: bool) -> dict[frozenset[int | str], int]:
    """Map each side to its total, whatever the seats. It is empty unless there is a total for each side."""
    sides = by_side([name_key(each) if isinstance(each, str) else each for each in players], partners)
    return dict(zip(map(frozenset, sides), totals, strict=True)) if len(sides) == len(totals) else {}


def _same_game(club: Club, start: datetime, game: str, typed: Mapping[frozenset[int | str], int]) -> Table | None:
    that_day = Table.objects.kitchen().filter(
        club=club,
        voided_at=None,
        setup__game=game,
        game__finished_at__gte=start,
        game__finished_at__lt=start + timedelta(days=1),
        game__deals_counted__gt=0,
    )
    for table in that_day.select_related("game").prefetch_related("seats"):
        players = [seat.player_id or seat.label for seat in table.seats.all()]
        if _outcome(players, side_scores(table.started_game.totals, table.partners), table.partners) == typed:
            return table
    return None
