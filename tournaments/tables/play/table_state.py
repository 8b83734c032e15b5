"""Locks, reloads and updates the fields of a table that change during a game.

Whoever acts on their values must hold the game's lock.
"""

from engine.translation import gettext as _
from games.models import Game
from games.services import lock_game
from tournaments.common import live
from tournaments.common.errors import Conflict
from tournaments.common.locking import lock_open
from tournaments.common.stale_ratings import mark_result_stale
from tournaments.models import Club, Player, Table


def refresh(table: Table) -> None:
    """Reload the table's fields that can change during a game."""
    times = ("ends_at", "stop_at", "called_at", "voided_at")
    table.refresh_from_db(fields=["real_cards", "verdict", "disputed_by", "revision", "rated", *times])


def set_fields(table: Table, **values: object) -> None:
    """Save these field values on a table, and send it a live update."""
    for name, value in values.items():
        setattr(table, name, value)
    table.save(update_fields=values)
    live.notify(table)


def bump_scorepad_revision(table: Table) -> None:
    """Raise the scorepad's revision and clear its draft, so that phones' unsent deals must be checked again."""
    set_fields(table, revision=table.revision + 1, draft=None)


def confirm(table: Table) -> None:
    """Mark a table's result as confirmed. If it was disputed, clear the call to the organizer too."""
    answered = {"called_at": None} if table.verdict == Table.Confirmation.DISPUTED else {}
    set_verdict(table, Table.Confirmation.CONFIRMED, **answered)


def set_verdict(table: Table, verdict: str, **values: object) -> None:
    """Save how far a table's result is agreed, which may decide whether it counts: see `TableQuerySet.counted`."""
    counted = Table.Confirmation.CONFIRMED in (table.verdict, verdict)
    set_fields(table, verdict=verdict, **{"disputed_by": None, **values})
    if table.club_id:
        tell_club(table)
    if counted and (
        table.club_id or table.league or hasattr(table, "fixture") or table.writers.filter(by_code=True).exists()
    ):
        mark_result_stale(table, Game.objects.values_list("finished_at", flat=True).get(pk=table.started_game_id))


def tell_club(table: Table) -> None:
    """Send a live update to the home pages of a club game's players, and to those of the club's organizers."""
    for player in table.seats.exclude(player=None).values_list("player", flat=True):
        live.notify(Player(pk=player))
    for account in Club(pk=table.club_id).organizers.only("pk"):
        live.notify(account)


def lock_table(table: Table) -> None:
    """Lock a table's tournament and then its game, and reload the table.

    The table may still be a preview, with no game.
    """
    lock_open(table.of_tournament)
    if not Table.objects.filter(pk=table.pk).exists():
        raise Conflict(_("Someone has changed this round’s draw. Look at the new preview first."))
    table.refresh_from_db(fields=["game"])
    if table.game_id:
        lock_game(table.game_id)
    refresh(table)


def require_playing(table: Table) -> None:
    if not Table.objects.playing().filter(pk=table.pk).exists():
        raise Conflict(_("This table is not playing."), code="game_over")


def require_not_void(table: Table) -> None:
    if table.voided_at:
        raise Conflict(_("An organizer has voided this game."), code="voided")
