"""Reads what follows from a finished game: its players' changes in rating, and its rematch."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from tournaments.common import limits
from tournaments.models import RatedGame, Seat, StalePool, Table
from tournaments.ratings.model import Skill


class RatingChange(NamedTuple):
    seat: int
    # After the game.
    rating: int
    change: int


class Rematch(NamedTuple):
    """The rematch that a finished game offers to one of its players."""

    # None until someone has asked for it.
    table: Table | None
    rated: bool
    # Those who have a seat in it, and whether the visitor is one.
    seated: Sequence[Seat]
    joined: bool


class Outcome(NamedTuple):
    """What the Game over screen tells a player besides the scores."""

    ratings: Sequence[RatingChange]
    # The club's ratings are being worked out, so `ratings` may be about to change.
    pending: bool
    rematch: Rematch | None


def open_since() -> datetime:
    """Return the earliest time at which a table that is still on offer can have been opened."""
    return timezone.now() - timedelta(minutes=limits.OPEN_TABLE_MINUTES)


def may_be_rated(table: Table) -> bool:
    """Return whether a table was set up as rated, and its club still rates such games."""
    return table.rated and bool(table.club and table.club.rated_games)


def rematch_of(table: Table) -> Table | None:
    """Return a game's rematch, if it is being played or is still on offer."""
    current = Q(game__isnull=False, game__finished_at=None) | Q(game=None, opened_at__gte=open_since())
    return Table.objects.filter(current, rematch_of=table, voided_at=None).first()


def get_outcome(table: Table, seats: Sequence[Seat], mine: Seat) -> Outcome:
    """Return a finished game's outcome for the player in this seat. Ratings are shown only to members."""
    rematch = None if table.tournament or table.daily_id else _get_rematch(table, mine)
    counts = table.rated and not table.voided_at and table.verdict in ("", Table.Confirmation.CONFIRMED)
    if not (mine.player and (table.tournament or counts)):
        return Outcome([], False, rematch)
    # Asked first, so that ratings stored between the two queries are still waited for.
    pending = StalePool.objects.filter(club=mine.player.club_id).exists()
    numbers = {seat.player_id: seat.number for seat in seats}
    ratings = [
        RatingChange(numbers[player], new := Skill(*after).rating, new - Skill(mu, sigma).rating)
        for skills in RatedGame.objects.filter(table=table).values_list("skills", flat=True)
        for player, mu, sigma, __, *after in skills
        if player in numbers
    ]
    return Outcome(sorted(ratings), pending, rematch)


def _get_rematch(table: Table, mine: Seat) -> Rematch:
    again = rematch_of(table)
    seated = [seat for seat in again.seats.select_related("player") if seat.player or seat.guest] if again else []
    return Rematch(
        again,
        may_be_rated(again or table),
        seated,
        any((seat.player_id, seat.guest) == (mine.player_id, mine.guest) for seat in seated),
    )
