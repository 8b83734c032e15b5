"""Who has written on a score sheet, and who may therefore confirm it.

No rated result rests on one person. Outside a tournament, a side, an organizer's account and a device each count as
that person, so that neither a second link on one phone nor an organizer's own seat makes a second opinion.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from games.models import Game
from tournaments.clubs import access
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, SheetWriter, Table


class Signer(NamedTuple):
    """Someone who writes on a sheet or confirms it. In a tournament only the side is known."""

    # As `Table.side_of` gives it. None for someone with no seat.
    side: int | None
    account: int | None = None
    device: str = ""

    def wrote(self, writer: SheetWriter) -> bool:
        """Return whether this row is of the same side, account or device."""
        return (
            (self.side is not None and self.side == writer.side)
            or (self.account is not None and self.account == writer.account_id)
            or self.device in writer.devices
        )


def signer_at(table: Table, visitor: Visitor, seats: Sequence[Seat]) -> Signer:
    """Identify the visitor at this table. An organizer has the seat of any device that they have signed in on."""
    mine, account = visitor.seat_among(seats), None if table.tournament_id else visitor.account
    if account and not mine:
        devices = set(account.devices.values_list("device", flat=True))
        mine = next((seat for seat in seats if seat.last_device in devices), None)
    side = table.side_of(mine) if mine else None
    return Signer(side) if table.tournament_id else Signer(side, account.pk if account else None, visitor.device)


def note_writer(table: Table, signer: Signer) -> None:
    """Record that this person has written on the sheet. Call it with the game locked."""
    if signer.side is None and signer.account is None:
        return
    key = Q(side=None, account=signer.account) if signer.side is None else Q(side=signer.side)
    row = table.writers.filter(key).first() or SheetWriter(table=table, side=signer.side)
    row.account_id = signer.account or row.account_id
    row.devices = sorted({*row.devices, signer.device} - {""})
    row.save()


def opened_rated_table(table: Table, signer: Signer) -> bool:
    """Whether this is a rated kitchen table that the signer opened, as an organizer."""
    return table.rated and signer.account is not None and table.setup.get("opened_by") == signer.account


def may_settle(table: Table, visitor: Visitor, signer: Signer) -> bool:
    """Whether the visitor is an organizer whose word alone confirms the result.

    At a rated kitchen table, that is one with no seat, unless they both opened it and are its only writer.
    """
    if not access.manages_table(visitor, table):
        return False
    if not table.rated:
        return True
    own = [signer.wrote(each) for each in table.writers.all()]
    return signer.side is None and not (opened_rated_table(table, signer) and own and all(own))


def may_lift_dispute(table: Table, visitor: Visitor, signer: Signer, seats: Sequence[Seat]) -> bool:
    """Whether the visitor's side can still confirm a disputed kitchen table: as the disputer, or as an organizer."""
    if table.tournament_id or table.disputed_by is None:
        return False
    return signer.side == table.side_of(seats[table.disputed_by]) or access.manages_table(visitor, table)


def may_confirm(table: Table, signer: Signer, seats: Sequence[Seat]) -> bool:
    """Whether this person's side has a say in confirming the result.

    It falls to the sides that wrote nothing. Only if none of them is there with a phone does it fall to two writers."""
    rows = list(table.writers.all())
    if signer.side is None or not any(signer.wrote(each) for each in rows):
        return signer.side is not None
    forfeited = Game.objects.values_list("forfeited", flat=True).get(pk=table.started_game_id)
    present = {table.side_of(each) for each in seats if each.device and (each.left_id or each.number not in forfeited)}
    others = {each.side for each in rows if not signer.wrote(each)} & {table.side_of(each) for each in seats}
    return present <= {each.side for each in rows} and bool(others)


def sign(table: Table, signer: Signer, seq: int) -> bool | None:
    """Record that this person agrees with the sheet at event `seq`, and return whether that confirms it.

    A writer needs a second writer. Returns None if they had agreed already.
    """
    rows = list(table.writers.all())
    own = [each for each in rows if signer.wrote(each)]
    if own and all(each.confirmed_seq == seq for each in own):
        return None
    for each in own:
        each.confirmed_seq, each.devices = seq, sorted({*each.devices, signer.device} - {""})
        each.save()
    return not own or any(each.confirmed_seq == seq for each in rows if each not in own)


class Say(NamedTuple):
    """What one visitor can do about a result that is waiting to be confirmed."""

    confirm: bool
    # They have confirmed it, but also wrote some of it.
    signed: bool


def say_of(table: Table, visitor: Visitor, seats: Sequence[Seat], seq: int) -> Say:
    """Return whether the visitor can confirm the sheet as it stands at event `seq`, or already has."""
    if table.voided_at or table.verdict not in (Table.Confirmation.UNCONFIRMED, Table.Confirmation.DISPUTED):
        return Say(False, False)
    signer = signer_at(table, visitor, seats)
    signed = any(signer.wrote(each) for each in table.writers.filter(confirmed_seq=seq))
    asked = (
        may_lift_dispute(table, visitor, signer, seats) if table.verdict == Table.Confirmation.DISPUTED else not signed
    )
    return Say(may_settle(table, visitor, signer) or (asked and may_confirm(table, signer, seats)), signed)
