"""What differs when an organizer corrects a kitchen table, which has no round, entrants or standings."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.translation import gettext as _
from games.models import Game
from tournaments.clubs import access
from tournaments.common.errors import Refused
from tournaments.common.visitors import Visitor
from tournaments.competition.corrections.amendments import DealChange
from tournaments.models import Account, Correction, Player, Seat, Table
from tournaments.tables.play.corrections import CorrectionDetail
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import confirm, set_fields, set_verdict
from tournaments.tables.scorepad.confirming import may_settle, note_writer, signer_at

Confirmation = Table.Confirmation


class SheetConsequences(NamedTuple):
    """The effects of a correction at a kitchen table, in the shape of a tournament's. Only its totals can change."""

    seen: CorrectionDetail
    # The result must be confirmed again.
    asks_again: bool
    deal: DealChange | None
    moves: Sequence[object] = ()
    flagged: bool = False
    new_edition: bool = False
    drops_preview: bool = False


def settle(table: Table, by: Account | None, kind: str) -> bool:
    """Bring a corrected table's confirmation up to date, and return whether the players must now confirm it.

    They must if the organizer's word alone could not have confirmed it, as when the organizer plays at the table.
    """
    visitor, game = Visitor(by), Game.objects.get(pk=table.started_game_id)
    signer = signer_at(table, visitor, seats_at(table))
    note_writer(table, signer)
    answered = {"called_at": None} if table.verdict == Confirmation.DISPUTED else {}
    if not (game.finished_at and game.deals_counted):
        set_verdict(table, "", **answered)
    elif not may_settle(table, visitor, signer):
        set_verdict(table, Confirmation.UNCONFIRMED, **answered)
        return True
    elif kind == Correction.Kind.TOTALS:
        confirm(table)
    elif not table.verdict:
        set_verdict(table, Confirmation.UNCONFIRMED)
    return False


def swap_people(table: Table, seat: Seat, other: Seat) -> None:
    """Swap two seats' people. What they wrote or disputed goes with them, and in pairs each leaves their partner."""
    seat.player, other.player, seat.label, other.label = other.player, seat.player, other.label, seat.label
    Seat.objects.bulk_update([seat, other], ["player", "label"])
    moved = {seat.number: other.number, other.number: seat.number}
    if table.disputed_by in moved:
        set_fields(table, disputed_by=moved[table.disputed_by])
    one, another = table.side_of(seat), table.side_of(other)
    if one != another:
        rows = list(table.writers.filter(side__in=(one, another)))
        table.writers.filter(side__in=(one, another)).delete()
        for row in rows:
            # Either partner may have been the one who wrote.
            for side in (one, another) if table.partners else (one if row.side == another else another,):
                table.writers.get_or_create(side=side, defaults={"account": row.account, "devices": row.devices})


def give_seat(table: Table, seat: Seat, player: int) -> None:
    """Give a seat to a member who was not named at the table."""
    members = Player.objects.filter(club=table.club_id, merged_into=None, erased=False)
    seat.player, seat.label = access.with_membership(members).filter(pk=player).first(), ""
    if seat.player is None:
        raise Refused(_("Name another member of the club."), field="player")
    seat.save(update_fields=["player", "label"])
