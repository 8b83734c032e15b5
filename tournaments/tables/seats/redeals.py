"""Voids the deal being played: on an organizer's word, or on the table's own when a stranger has seen a hand."""

from collections.abc import Sequence

from engine.translation import gettext as _
from games import event_types
from games.services import Writer
from tournaments.common import history
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.models import Correction, Seat, Table
from tournaments.tables.clocks.move_clocks import clock_at
from tournaments.tables.play import services as play_services
from tournaments.tables.play.table_state import bump_scorepad_revision, refresh
from tournaments.tables.scorepad.amending import record_correction, totals_by_player


def void_open_deal(table: Table, writer: Writer, deal: int, request_id: str = "") -> str:
    """Deal again, with the same dealer or owner and the contract unspent. Return the kind of correction made."""
    if writer.state.over or deal != writer.game.deal:
        raise Conflict(_("Deal {number} is not the one being played.").format(number=deal), code="stale")
    if table.duplicate:
        _abandon(writer, deal, request_id)
        return Correction.Kind.VOID
    writer.amend(event_types.GATHERED, request_id=request_id)
    bump_scorepad_revision(table)
    if not table.real_cards:
        writer.deal_next()
    return Correction.Kind.REDEAL


def _abandon(writer: Writer, deal: int, request_id: str) -> None:
    """Have the bot play out a duplicate deal, and void it.

    It is not dealt again, since other cards could not be compared with the other tables'.
    """
    if writer.state.open and writer.state.open.voided:
        raise Conflict(_("Deal {number} is already void.").format(number=deal))
    while not writer.state.sealed:
        writer.bot_move()
    writer.amend(event_types.VOIDED, deal, request_id=request_id)


def void_by_agreement(*, table: Table, asking: Seat, kept_waiting: Sequence[Seat]) -> None:
    """Void the open deal for the seat whose hand was seen, and start afresh those who were kept from theirs."""
    with play_services.playing(table) as (writer, seats):
        refresh(table)
        _start_afresh(table, [seats[each.number] for each in kept_waiting if each.number not in writer.game.forfeited])
        # An organizer may have got there first.
        if not (writer.state.open and writer.state.open.voided):
            totals, deal = totals_by_player(table, writer), writer.game.deal
            kind = void_open_deal(table, writer, deal)
            record_correction(table, writer, totals, Correction(kind=kind, deal=deal, player=asking.player))
            history.record(table.tournament, Action.HAND_SEEN, None, asking.player, table=table, number=deal)


def _start_afresh(table: Table, seats: Sequence[Seat]) -> None:
    """Give these players back their seats from the bot, and the time that ran while someone else had the link."""
    for seat in seats:
        if seat.bot:
            seat.bot = False
            seat.save(update_fields=["bot"])
            history.record(table.tournament, Action.BOT_RELIEVED, None, seat.player, table=table)
    if clock := clock_at(table):
        for seat in seats:
            clock.banks[seat.number], clock.timeouts[seat.number] = table.of_tournament.bank_seconds, 0
            if clock.seat == seat.number:
                clock.seat = None
        clock.save()
