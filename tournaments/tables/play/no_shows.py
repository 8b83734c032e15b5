"""Forfeits players who make no move in an online game, so that the bot's play never wins them anything."""

from collections.abc import Sequence

from games.event_types import FORFEIT_LIFTED, TALLY
from games.services import Writer
from tournaments.common import history
from tournaments.common.history import Action
from tournaments.models import HistoryEntry, Player, Seat, Table


def forfeit_no_shows(table: Table, writer: Writer, seats: Sequence[Seat]) -> None:
    """Forfeit each entrant's seat that made no move of its own in a game played wholly online.

    Call it when a tournament game has just ended and been saved.
    """
    game = writer.game
    # With real cards the log cannot tell who was there.
    if not game.deals_counted or game.totals_only or game.events.filter(type=TALLY).exists():
        return
    moved = set(game.events.filter(move__gt="", by_bot=False).values_list("seat", flat=True).distinct())
    for seat in seats:
        if seat.entrant_id and seat.number not in moved and seat.number not in game.forfeited:
            writer.forfeit(seat.number)
            history.record(table.tournament, Action.NEVER_MOVED, None, seat.player, table=table)
    writer.save()


def lift_no_shows(table: Table, writer: Writer, seats: Sequence[Seat]) -> None:
    """Lift the forfeits that were given for making no move.

    Call it when a game is resumed. Those players may yet move, and are judged afresh when it ends.
    """
    found = HistoryEntry.objects.filter(table=table, action__in=(Action.NEVER_MOVED, Action.FORFEITED)).order_by("pk")
    # The history keeps the id that a player had before a merge.
    now = dict(Player.objects.filter(merged_into__seats__table=table).values_list("pk", "merged_into"))
    latest = {now.get(who, who): action for ((who, *_), *_), action in found.values_list("people", "action")}
    for seat in seats:
        if seat.number in writer.game.forfeited and latest.get(seat.player_id) == Action.NEVER_MOVED:
            writer.amend(FORFEIT_LIFTED, seat=seat.number)
