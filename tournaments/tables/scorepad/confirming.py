"""Who has written on a score sheet, and who may therefore confirm it.

No rated result rests on one person. Outside a tournament, a side, an organizer's account and a device each count as
that person, so that neither a second link on one phone nor an organizer's own seat makes a second opinion.

Whoever writes with a table's code is no side, and could be any of them. Such a sheet needs the word of two sides, from
two devices.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from games.models import Game
from tournaments.clubs import access
from tournaments.common.visitors import Visitor
from tournaments.models import Seat, SheetWriter, SignIn, Table
from tournaments.tables.scorepad.codes import code_in_use


class Signer(NamedTuple):
    """Someone who writes on a sheet or confirms it. A tournament's writers are known only by side."""

    # As `Table.side_of` gives it. None for someone with no seat.
    side: int | None
    account: int | None = None
    device: str = ""
    # All the devices of their seat's player.
    devices: Sequence[str] = ()
    by_code: bool = False

    def wrote(self, writer: SheetWriter) -> bool:
        """Return whether this row is of the same side, account or device, or like them of the table's code."""
        return (
            (self.side is not None and self.side == writer.side)
            or (self.account is not None and self.account == writer.account_id)
            or self.device in writer.devices
            or (self.by_code and writer.by_code)
        )


def signer_at(table: Table, visitor: Visitor, seats: Sequence[Seat]) -> Signer:
    """Identify the visitor at this table. An organizer has the seat of any device that they have signed in on."""
    mine, account = visitor.seat_among(seats), None if table.tournament_id else visitor.account
    if account and not mine:
        shared = SignIn.objects.filter(device__in=account.devices.values("device"))
        # Not one that was only lent to a player who has a phone of their own.
        shared = shared.filter(~Q(reason=SignIn.Reason.REPLACED) | Q(player__devices=[]))
        players = set(shared.values_list("player", flat=True))
        mine = next((seat for seat in seats if seat.player_id in players), None)
    side = table.side_of(mine) if mine else None
    if table.tournament_id:
        return Signer(side, by_code=code_in_use(visitor, table, mine) is not None)
    return Signer(side, account.pk if account else None, visitor.device, mine.devices if mine else ())


def note_writer(table: Table, signer: Signer) -> None:
    """Record that this person has written on the sheet. Call it with the game locked."""
    if signer.by_code:
        table.writers.get_or_create(by_code=True)
    if signer.side is None and signer.account is None:
        return
    key = Q(side=None, account=signer.account) if signer.side is None else Q(side=signer.side)
    row = table.writers.filter(key).first() or SheetWriter(table=table, side=signer.side)
    row.account_id = signer.account or row.account_id
    row.devices = sorted({*row.devices, *signer.devices, signer.device} - {""})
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
    present = {table.side_of(each) for each in seats if each.devices and (each.left_id or each.number not in forfeited)}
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
        each.confirmed_seq, each.devices = seq, sorted({*each.devices, *signer.devices, signer.device} - {""})
        each.save()
    return not own or any(each.confirmed_seq == seq for each in rows if each not in own)


def written_by_code(table: Table) -> bool:
    """Whether any of the sheet was written with the table's code."""
    return table.tournament_id is not None and table.writers.filter(by_code=True).exists()


def signed_for_another(table: Table, signer: Signer, device: str) -> bool:
    """Whether this device was that of a player who has agreed with the sheet for a different side."""
    return any(device in each.devices for each in table.signatures.all() if each.side != signer.side)


def countersign(table: Table, mine: Seat, seats: Sequence[Seat], seq: int) -> bool | None:
    """Record that a side agrees with a sheet that was written by code, and return whether that confirms it.

    It takes two sides, one of which could have confirmed it without the code. Returns None if they had agreed already.
    """
    assert mine.entrant_id, "only a tournament's tables have codes"
    row, __ = table.signatures.get_or_create(side=mine.entrant_id, defaults={"seq": 0})
    repeat, row.seq, row.devices = row.seq == seq, seq, sorted({*row.devices, *mine.devices})
    row.save()
    if repeat:
        return None
    sides = table.signatures.filter(seq=seq).values_list("side", flat=True)
    return len(sides) > 1 and any(may_confirm(table, Signer(side), seats) for side in sides)


class Say(NamedTuple):
    """What one visitor can do about a result that is waiting to be confirmed."""

    confirm: bool
    # They have confirmed it, but that is not enough.
    signed: bool
    # It was written with the table's code, so it takes two sides.
    two_sides: bool = False


def say_of(table: Table, visitor: Visitor, seats: Sequence[Seat], seq: int) -> Say:
    """Return whether the visitor can confirm the sheet as it stands at event `seq`, or already has."""
    if table.voided_at or table.verdict not in (Table.Confirmation.UNCONFIRMED, Table.Confirmation.DISPUTED):
        return Say(False, False)
    signer = signer_at(table, visitor, seats)
    if written_by_code(table):
        signed = table.signatures.filter(side=signer.side or 0, seq=seq).exists()
        asked = signer.side is not None and table.verdict == Table.Confirmation.UNCONFIRMED and not signed
        allowed = asked and not signed_for_another(table, signer, visitor.device)
        return Say(allowed or may_settle(table, visitor, signer), signed, two_sides=True)
    signed = any(signer.wrote(each) for each in table.writers.filter(confirmed_seq=seq))
    asked = (
        may_lift_dispute(table, visitor, signer, seats) if table.verdict == Table.Confirmation.DISPUTED else not signed
    )
    return Say(may_settle(table, visitor, signer) or (asked and may_confirm(table, signer, seats)), signed)
