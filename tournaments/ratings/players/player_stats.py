"""Figures that tell a player what to work on, from the deals of their finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Avg, IntegerField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from games.models import DealResult
from games.sides import SIDES
from tournaments.models import Pool, Table
from tournaments.ratings.players.selectors import Career


class Bidding(NamedTuple):
    """How accurately a player has bid with one hand size."""

    size: int
    deals: int
    exact: int
    # Deals in which they bid more than they took, and fewer.
    over: int
    under: int


class ContractAverage(NamedTuple):
    """A player's average points in one contract, beside the club's."""

    contract: str
    deals: int
    average: float
    club_average: float

    @property
    def lead(self) -> float:
        """How far the player's average is above the club's."""
        return self.average - self.club_average


def _own_deals(career: Career) -> Iterator[tuple[int, int, dict[str, Any], list[int]]]:
    """Yield the seat, hand size, tally and points of each deal that the player played.

    A seat that was forfeited or changed hands is left out, since it was not all their own play. So is a deal
    that was scored by side, since nobody knows which partner took what.
    """
    seats = career.player.seats.filter(table__in=career.tables, left=None)
    rows = seats.values_list("table__game", "number", "table__game__forfeited", "table__game__totals_only")
    seat_in = {game: seat for game, seat, forfeited, paper in rows if not (seat in forfeited or paper)}
    deals = DealResult.objects.filter(game__in=seats.values("table__game"), voided=False).order_by()
    for game, size, tally, points in list(
        deals.exclude(tally__has_key=SIDES).values_list("game", "size", "tally", "points")
    ):
        if game in seat_in:
            yield seat_in[game], size, tally, points


def bidding(career: Career) -> list[Bidding]:
    """Count the player's exact, high and low bids for each hand size."""
    by_size: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for seat, size, tally, _ in _own_deals(career) if Pool(career.pool).variant.has_bids else ():
        bid, took = tally["bids"][seat], tally["tricks"][seat]
        by_size[size][(bid > took) - (bid < took)] += 1
    return [Bidding(size, each.total(), each[0], each[1], each[-1]) for size, each in sorted(by_size.items())]


def contract_averages(career: Career) -> list[ContractAverage]:
    scored: defaultdict[str, list[int]] = defaultdict(list)
    for seat, _, tally, points in _own_deals(career) if Pool(career.pool).variant.has_contracts else ():
        scored[tally["contract"]].append(points[seat])
    if not scored:
        return []
    deals = DealResult.objects.filter(game__in=career.of_the_pool(Table.objects.all()).values("game"), voided=False)
    total = sum((Cast(KT(f"points__{seat}"), IntegerField()) for seat in range(4)), Value(0))
    club = dict(deals.order_by().values_list(KT("tally__contract")).annotate(mean=Avg(total)))
    return [
        ContractAverage(contract, len(own), sum(own) / len(own), club[contract] / 4)
        for contract in Pool(career.pool).variant.contract_titles
        if (own := scored.get(contract))
    ]
