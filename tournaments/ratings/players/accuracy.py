"""A player's accuracy over time, and by contract or hand size, from the summaries of their analysed deals."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import Final, NamedTuple

from django.db.models import F, FloatField, Q, QuerySet, Sum

from tournaments.models import Accuracy, Player, Pool, Table
from tournaments.ratings.players.selectors import Career

_LATEST_GAMES: Final = 100
_TOTALS: Final = {
    "count": Sum("decisions"),
    "mean": Sum(F("percent") * F("decisions"), output_field=FloatField()) / Sum("decisions"),
}


class GameAccuracy(NamedTuple):
    at: datetime
    decisions: int
    accuracy: float


class DealAccuracy(NamedTuple):
    """A player's accuracy in one contract or, in a game that has none, with one hand size."""

    contract: str | None
    size: int
    decisions: int
    accuracy: float


class AccuracyRecord(NamedTuple):
    game_count: int
    # The latest ones, oldest first.
    games: Sequence[GameAccuracy]
    kinds: Sequence[DealAccuracy]

    @property
    def decisions(self) -> int:
        return sum(each.decisions for each in self.kinds)

    @property
    def accuracy(self) -> float | None:
        weights = [each.decisions for each in self.kinds]
        return fmean([each.accuracy for each in self.kinds], weights) if weights else None


def accuracy_of(career: Career, own: bool) -> AccuracyRecord:
    """Return a player's accuracy in one pool. Only on their `own` page do practice and unrated games count."""
    rows = _rows_of(career.player)
    tables = Table.objects.filter(pk__in=rows.values("analysis__table"))
    wanted = Q(analysis__table__in=career.of_the_pool(tables))
    if own:
        wanted |= Q(analysis__table__in=tables.filter(tournament=None).in_pool(career.pool))
    rows, finished_at = rows.filter(wanted), "analysis__table__game__finished_at"
    games = rows.values_list("analysis__table", finished_at).annotate(**_TOTALS).order_by(f"-{finished_at}")
    latest = [GameAccuracy(*each) for __, *each in games[:_LATEST_GAMES]]
    kinds = [
        DealAccuracy(contract or None, *rest)
        for contract, *rest in rows.values_list("contract", "size").annotate(**_TOTALS)
    ]
    order = [None, *Pool(career.pool).variant.contract_titles]
    kinds.sort(key=lambda each: (order.index(each.contract), each.size))
    return AccuracyRecord(games.count(), latest[::-1], kinds)


def pools_practised(player: Player) -> list[Pool]:
    """Return the pools in which a player has an analysed game outside tournaments."""
    return Table.objects.filter(pk__in=_rows_of(player).values("analysis__table"), tournament=None).pools()


def _rows_of(player: Player) -> QuerySet[Accuracy]:
    return Accuracy.objects.counted().made_by([player])
