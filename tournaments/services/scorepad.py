"""Scoring a table that plays with real cards, and agreeing its result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from engine.words import say
from games.progress import Progress
from games.records.tallies import read_tally
from games.scorepad import read_draft, read_entry
from games.services import Writer
from tournaments import access
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Correction, Seat, Table, Tournament
from tournaments.services import history, play
from tournaments.services.amending import amend_tally, follow_first, note, refusing_bad_tallies, totals_by_player
from tournaments.services.history import Action
from tournaments.services.locking import lock_open
from tournaments.services.notices import call_director
from tournaments.services.table_state import confirm, refresh, set_fields
from tournaments.sights.scorepad import entries_on, may_confirm, mendable
from tournaments.sights.table import seats_at
from tournaments.visitors import Visitor

Verdict = Table.Verdict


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
    """Adds the next deal, or mends one that still reads as `replaces`. False if the sheet already has it.

    `age` is how many seconds ago it was entered, for a phone that has been offline."""
    try:
        return _enter(table, visitor, deal, tally, request_id, replaces, revision, age)
    except Conflict as error:
        # Otherwise the deal would stay on that phone, with the director none the wiser.
        if error.code == "game_over" and visitor.seat_among(seats_at(table)):
            call_director(table=table, visitor=visitor, calling=True)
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
        if revision not in (None, table.revision):
            raise Conflict(
                say("Since this was entered, the director has changed the seats or voided the deal."), code="outdated"
            )
        setup, new = writer.progress.setup, deal > writer.game.deals_finished
        if new:
            _require_next(table, writer.progress, deal)
        entry = read_entry(setup, deal, tally)
        if new:
            _add(table, writer, entry, request_id, age)
        elif (stored := entries_on(table, setup)[deal - 1]) == entry:
            return False
        elif replaces is None or read_entry(setup, deal, replaces) != stored:
            raise Conflict(say("Deal {number} has been entered differently.", number=deal), code="differs")
        elif deal not in mendable(table, mine):
            raise Conflict(say("Only the director can change deal {number} now.", number=deal), code="settled")
        else:
            before = totals_by_player(table, writer)
            amend_tally(writer, deal, entry, request_id)
            by, player = None if mine else visitor.account, mine.player if mine else None
            note(table, writer, before, Correction(kind=Correction.Kind.MEND, deal=deal, by=by, player=player))
        if mine:
            set_fields(table, scorer=mine.player)
    return True


def _add(table: Table, writer: Writer, entry: dict[str, Any], request_id: str, age: float) -> None:
    follow_first(writer, entry)
    writer.tally(read_tally(writer.progress.setup.rules, entry), request_id)
    if not writer.progress.over:
        play.go_on(table, writer, timezone.now() - timedelta(seconds=age))
    set_fields(table, draft=None)


def _require_next(table: Table, progress: Progress, deal: int) -> None:
    if progress.over:
        raise Conflict(
            say("The game had already been ended. The director decides whether this deal counts."), code="game_over"
        )
    if progress.open or not table.real_cards:
        raise Conflict(say("This table is playing online now."), code="online")
    if deal != progress.finished_count + 1:
        raise Conflict(say("Deal {number} comes first.", number=progress.finished_count + 1), code="out_of_order")


def share_draft(*, table: Table, visitor: Visitor, deal: int, tally: Mapping[str, Any]) -> None:
    """Shows the others the bids, or the contract, of the deal being played. It is no event, and scores nothing."""
    with _at_the_pad(table, visitor) as (writer, seats, _), refusing_bad_tallies(seats):
        _require_next(table, writer.progress, deal)
        set_fields(table, draft={"deal": deal, "tally": read_draft(writer.progress, tally)})


def give_verdict(*, table: Table, visitor: Visitor, seq: int, agree: bool) -> None:
    """On the sheet as it stood at event `seq`. A dispute calls the director."""
    with _at_the_pad(table, visitor) as (writer, _, mine):
        tournament = table.of_tournament
        if table.verdict not in (Verdict.UNCONFIRMED, Verdict.DISPUTED):
            if agree and table.verdict:
                return
            raise Conflict(say("There is no result waiting to be confirmed. If it is wrong, call the director."))
        if seq != writer.seq:
            raise Conflict(say("The sheet has changed since you looked. Check it again."), code="stale")
        if agree and access.directs(visitor, table):
            _confirm(table, visitor.account)
            return
        if mine is None:
            raise Refused(say("A director who disagrees can correct the sheet."))
        if agree and table.verdict == Verdict.DISPUTED:
            raise Conflict(say("The result is disputed, so the director must confirm it."))
        if agree and not may_confirm(table, mine):
            raise PermissionDenied(say("Your side wrote or mended this result, so another must confirm it."))
        if agree:
            set_fields(table, verdict=Verdict.CONFIRMED)
        elif table.verdict != Verdict.DISPUTED:
            set_fields(table, verdict=Verdict.DISPUTED, called_at=table.called_at or timezone.now())
        else:
            return
        history.record(tournament, Action.CONFIRMED if agree else Action.DISPUTED, None, mine.player, table=table)


@transaction.atomic
def confirm_all(*, tournament: Tournament, by: Account | None) -> None:
    """Those that nobody has disputed."""
    lock_open(tournament)
    for table in tournament.tables.unconfirmed().filter(verdict=Verdict.UNCONFIRMED).select_for_update(of=["self"]):
        _confirm(table, by)


def _confirm(table: Table, by: Account | None) -> None:
    confirm(table)
    history.record(table.tournament, Action.RESULT_CONFIRMED, by, table=table)


@contextmanager
def _at_the_pad(table: Table, visitor: Visitor) -> Iterator[tuple[Writer, list[Seat], Seat | None]]:
    with play.playing(table) as (writer, seats):
        mine = visitor.seat_among(seats)
        if mine is None and not access.directs(visitor, table):
            raise PermissionDenied(say("Only this table’s players and the director can write on its scorepad."))
        refresh(table)
        yield writer, seats, mine
