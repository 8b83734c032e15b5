"""Scoring a table that plays with real cards, and agreeing its result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from engine.translation import gettext as _
from games.event_types import CREATED
from games.scorepad import agrees, read_draft, read_entry
from games.services import Writer
from games.sides import is_by_side
from games.state import GameState
from tournaments.clubs import access
from tournaments.common import history, live
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.visitors import Visitor
from tournaments.models import Account, Correction, Seat, Table, Tournament
from tournaments.tables.play import services as play_services
from tournaments.tables.play.announcements import call_organizer
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import confirm, refresh, require_not_void, set_fields, set_verdict
from tournaments.tables.scorepad import codes, confirming
from tournaments.tables.scorepad.amending import (
    amend_tally,
    follow_first,
    record_correction,
    refusing_bad_tallies,
    totals_by_player,
)
from tournaments.tables.scorepad.selectors import entries_on, mendable

Confirmation = Table.Confirmation
# How much later than an offline phone another one may have entered the deal before, while catching up.
_CATCHING_UP: Final = timedelta(minutes=15)


def enter_deal(
    *,
    table: Table,
    visitor: Visitor,
    deal: int,
    tally: Mapping[str, Any],
    request_id: str = "",
    replaces: Mapping[str, Any] | None = None,
    revision: int | None = None,
    age: float = 0,
) -> bool:
    """Add the next deal to the sheet, or mend an earlier one whose tally is still `replaces`.

    Returns False if the sheet already has it. `age` is how many seconds ago it was entered, for a phone that has been
    offline.
    """
    try:
        return _enter(table, visitor, deal, tally, request_id, replaces, revision, age)
    except Conflict as error:
        # Otherwise the deal would stay on that phone, with the organizer none the wiser.
        late = error.code == "game_over" and (table.tournament_id or table.club_id)
        if late and (visitor.seat_among(seats_at(table)) or codes.writes(visitor, table)):
            call_organizer(table=table, visitor=visitor, calling=True, late_deal=deal)
        raise


def _enter(
    table: Table,
    visitor: Visitor,
    deal: int,
    tally: Mapping[str, Any],
    request_id: str,
    replaces: Mapping[str, Any] | None,
    revision: int | None,
    age: float,
) -> bool:
    with _at_the_pad(table, visitor) as (writer, seats, mine), refusing_bad_tallies(seats):
        if writer.has_seen(request_id):
            return False
        setup, new = writer.state.setup, deal > writer.game.deals_finished
        code = codes.code_in_use(visitor, table, mine)
        # A deal that the sheet already has is no trouble, even once the code has closed.
        codes.require_writing(code if new else None)
        _require_revision(table, revision)
        if new:
            _require_next(table, writer.state, deal)
        entry = read_entry(setup, deal, tally)
        if new:
            _add(table, writer, entry, request_id, age)
        elif agrees(setup, stored := entries_on(table, setup)[deal - 1], entry) and not (
            # This says who took what, in a deal that has only its sides.
            replaces and is_by_side(stored) and not is_by_side(entry)
        ):
            return False
        elif code and (refusal := codes.why_closed(code)):
            raise refusal
        elif replaces is None or not agrees(setup, stored, read_entry(setup, deal, replaces)):
            raise Conflict(_("Deal {number} has been entered differently.").format(number=deal), code="differs")
        elif deal not in mendable(table, at_the_table=bool(mine or code)):
            raise Conflict(_("Only the organizer can change deal {number} now.").format(number=deal), code="settled")
        else:
            before = totals_by_player(table, writer)
            amend_tally(writer, deal, entry, request_id)
            by, player = None if mine or code else visitor.account, mine.player if mine else None
            record_correction(
                table, writer, before, Correction(kind=Correction.Kind.MEND, deal=deal, by=by, player=player)
            )
        confirming.note_writer(table, confirming.signer_at(table, visitor, seats))
    return True


def _add(table: Table, writer: Writer, entry: dict[str, Any], request_id: str, age: float) -> None:
    follow_first(writer, entry)
    writer.tally(writer.state.variant.read_tally(entry), request_id)
    finished_at = _record_time(table, writer.state.finished_count, age)
    if not writer.state.over:
        play_services.go_on(table, writer, finished_at)
    set_fields(table, draft=None)


def _record_time(table: Table, deal: int, age: float) -> datetime:
    """Store and return the time when a deal was finished, and tell the organizer if it is late."""
    now, earliest = timezone.now(), _earliest_finish(table)
    claimed = now - timedelta(seconds=age)
    # Were every impossible claim only moved up to the earliest, a huge age would always come before the call.
    finished_at = max(claimed, earliest) if claimed >= earliest - _CATCHING_UP else now
    late = table.stop_at is not None and claimed < table.stop_at
    table.deal_times.create(deal=deal, finished_at=finished_at, received_at=now, late=late)
    if late:
        history.record(table.tournament, Action.LATE_DEAL, table=table, number=deal)
    return finished_at


def _earliest_finish(table: Table) -> datetime:
    """Return the earliest time at which the next deal can have been finished.

    That is when the previous deal was finished, on the scorepad or online, or else when the game began.
    """
    logged = table.started_game.events.filter(Q(type=CREATED) | Q(type="card")).aggregate(at=Max("at"))["at"]
    return max(filter(None, [logged, table.deal_times.aggregate(at=Max("finished_at"))["at"]]))


def _require_revision(table: Table, revision: int | None) -> None:
    if revision not in (None, table.revision):
        raise Conflict(
            _("Since this was entered, the organizer has changed the seats or voided the deal."), code="outdated"
        )


def _require_next(table: Table, state: GameState, deal: int) -> None:
    if state.over:
        raise Conflict(
            _("The game had already been ended. The organizer decides whether this deal counts."), code="game_over"
        )
    if state.open or not table.real_cards:
        raise Conflict(_("This table is playing online now."), code="online")
    if deal != state.finished_count + 1:
        raise Conflict(_("Deal {number} comes first.").format(number=state.finished_count + 1), code="out_of_order")


def share_draft(
    *, table: Table, visitor: Visitor, deal: int, tally: Mapping[str, Any], revision: int | None = None
) -> None:
    """Show the other phones the bids, or the contract, of the deal being played.

    A draft is not an event, and scores nothing.
    """
    with _at_the_pad(table, visitor) as (writer, seats, mine), refusing_bad_tallies(seats):
        codes.require_writing(codes.code_in_use(visitor, table, mine))
        _require_revision(table, revision)
        _require_next(table, writer.state, deal)
        set_fields(table, draft={"deal": deal, "tally": read_draft(writer.state, tally)})


def give_verdict(*, table: Table, visitor: Visitor, seq: int, agree: bool) -> None:
    """Confirm or dispute the sheet as it stood at event `seq`. A dispute calls the organizer.

    A side that wrote on the sheet confirms it only together with a second side. At a kitchen table, the side that
    disputed it can take that back by confirming it.
    """
    with _at_the_pad(table, visitor) as (writer, seats, mine):
        signer, disputed = confirming.signer_at(table, visitor, seats), table.verdict == Confirmation.DISPUTED
        if signer.by_code:
            raise PermissionDenied(_("A table’s code only writes. Players sign in to confirm or dispute the result."))
        if table.verdict not in (Confirmation.UNCONFIRMED, Confirmation.DISPUTED):
            if agree and table.verdict:
                return
            raise Conflict(_("There is no result waiting to be confirmed. If it is wrong, call the organizer."))
        if seq != writer.seq:
            raise Conflict(_("The sheet has changed since you looked. Check it again."), code="stale")
        if agree and confirming.may_settle(table, visitor, signer):
            _confirm(table, visitor.account)
        elif agree:
            if disputed and not confirming.may_lift_dispute(table, visitor, signer, seats):
                raise Conflict(_("The result is disputed, so the organizer must confirm it."))
            _agree(table, _sign(table, signer, visitor, seats, seq), mine)
        elif mine is None:
            raise Refused(_("An organizer who disagrees can correct the sheet."))
        elif not disputed:
            set_verdict(
                table, Confirmation.DISPUTED, disputed_by=mine.number, called_at=table.called_at or timezone.now()
            )
            history.record(table.tournament, Action.DISPUTED, None, mine.player, table=table)


def _sign(table: Table, signer: confirming.Signer, visitor: Visitor, seats: list[Seat], seq: int) -> bool | None:
    """Record this person's agreement, or refuse it. Return whether it confirms the result, or None for a repeat."""
    if (mine := visitor.seat_among(seats)) and confirming.written_by_code(table):
        if confirming.signed_for_another(table, signer, visitor.device):
            raise PermissionDenied(_("This phone has confirmed the result for another side, and cannot count twice."))
        return confirming.countersign(table, mine, seats, seq)
    if not confirming.may_confirm(table, signer, seats):
        raise PermissionDenied(
            _("You wrote this result, so a player or another organizer must confirm it.")
            if signer.side is None
            else _("Your side wrote or mended this result, so another must confirm it.")
        )
    return confirming.sign(table, signer, seq)


def _agree(table: Table, enough: bool | None, mine: Seat | None) -> None:
    if enough:
        confirm(table)
    elif table.verdict == Confirmation.DISPUTED:
        set_verdict(table, Confirmation.UNCONFIRMED, called_at=None)
    if enough is not None:
        live.notify(table)
        history.record(table.tournament, Action.CONFIRMED, None, mine.player if mine else None, table=table)


@transaction.atomic
def confirm_all(*, tournament: Tournament, by: Account | None) -> None:
    """Confirm all of a tournament's waiting results that nobody has disputed."""
    lock_open(tournament)
    for table in (
        tournament.tables.unconfirmed().filter(verdict=Confirmation.UNCONFIRMED).select_for_update(of=["self"])
    ):
        _confirm(table, by)


def _confirm(table: Table, by: Account | None) -> None:
    confirm(table)
    history.record(table.tournament, Action.RESULT_CONFIRMED, by, table=table)


@contextmanager
def _at_the_pad(table: Table, visitor: Visitor) -> Iterator[tuple[Writer, list[Seat], Seat | None]]:
    with play_services.playing(table) as (writer, seats):
        mine = visitor.seat_among(seats)
        if not (mine or access.manages_table(visitor, table) or codes.code_held(visitor, table)):
            raise PermissionDenied(_("Only this table’s players and the organizer can write on its scorepad."))
        refresh(table)
        require_not_void(table)
        yield writer, seats, mine
