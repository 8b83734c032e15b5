"""Enters a game's result from its paper sheet. A first entry is a result, and only a change is a correction."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.rules import side_scores
from engine.translation import gettext as _
from engine.translation import ngettext
from games import event_types
from games.services import Writer
from games.state import Totals
from games.totals import check_new_totals, check_totals, side_penalties
from tournaments.clubs import access
from tournaments.common import history
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_club, lock_tournament
from tournaments.common.visitors import Visitor
from tournaments.competition.corrections.services import Change, apply_change
from tournaments.models import Correction, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.table_state import confirm, refresh, require_not_void, set_fields, set_verdict
from tournaments.tables.scorepad import codes
from tournaments.tables.scorepad.amending import record_correction, refusing_bad_tallies, totals_by_player
from tournaments.tables.scorepad.confirming import Signer, note_writer, opened_rated_table, say_of, signer_at
from tournaments.tables.scorepad.services import give_verdict
from tournaments.tables.scorepad.totals import may_retype, read_totals

Confirmation = Table.Confirmation


@transaction.atomic
def enter_result(
    *,
    table: Table,
    visitor: Visitor,
    totals: Sequence[int],
    deals: int | None = None,
    penalties_included: bool | None = None,
    reason: str = "",
    revision: int | None = None,
    may_correct: bool = True,
    at: datetime | None = None,
) -> bool:
    """Enter a game's totals, by side. Return False if it has that result already.

    An organizer's entry stands at once, and corrects any other result unless `may_correct` is false. A player's waits
    for a rival, and one by the table's code for two sides. Entering the result that is waiting confirms it, for whoever
    could confirm it. `at` dates a past game.
    An organizer's waits too at a rated table that they opened, unless it is a past game, which stands as imports do.
    """
    if table.tournament:
        lock_tournament(table.tournament)
    elif table.club_id:
        lock_club(table.club_id)
    with play_services.playing(table) as (writer, seats), refusing_bad_tallies(seats):
        game, manages = writer.game, access.manages_table(visitor, table)
        require_scorer(visitor, table, seats)
        refresh(table)
        _require_open(table, revision)
        signer, first, writer.at = signer_at(table, visitor, seats), not game.finished_at, at
        # At a rated table of their own, outside a tournament, an organizer is one of the players until it is confirmed.
        # Their correction then asks the others again.
        settled = not first and table.verdict == Confirmation.CONFIRMED
        stands = manages and (settled or not (table.rated and signer.side is not None))
        player = None if stands or signer.by_code else visitor.seat_among(seats) or seats[signer.side or 0]
        sheet = read_totals(
            writer, totals, deals or (game.totals_only and game.deals_played) or None, penalties_included
        )
        if not (repeated := _has_result(writer, sheet) and deals in (None, game.deals_played)):
            # Someone who forfeited has a total for only some of the deals.
            (check_totals if game.forfeited else check_new_totals)(writer.state.setup, *sheet)
            if first:
                _enter_first(table, writer, sheet, by_player=not stands)
            elif not stands:
                _mend(table, writer, sheet, signer, player)
    if repeated:
        if say_of(table, visitor, seats, game.seq).confirm:
            give_verdict(table=table, visitor=visitor, seq=game.seq, agree=True)
    elif first and (not stands or opened_rated_table(table, signer)):
        _await_rival(table, signer, player)
    elif first:
        confirm(table)
        history.record(table.tournament, Action.RESULT_ENTERED, visitor.account, table=table)
    elif stands and not may_correct:
        raise Conflict(_("This table has a different result already. Check it, and correct it if it is wrong."))
    elif stands:
        change = Change(Correction.Kind.TOTALS, totals=totals, deals=sheet.deals, penalties_included=penalties_included)
        apply_change(table=table, by=visitor.account, change=change, reason=reason)
    return not repeated


def require_scorer(visitor: Visitor, table: Table, seats: Sequence[Seat]) -> None:
    """Refuse anyone but the table's players, its organizers, and whoever has its code while that writes."""
    mine = visitor.seat_among(seats)
    if code := codes.code_in_use(visitor, table, mine):
        codes.require_writing(code)
    elif not (mine or access.manages_table(visitor, table)):
        raise PermissionDenied(_("Only this table’s players and the organizer can enter its result."))


def _require_open(table: Table, revision: int | None) -> None:
    if table.round and table.round.withdrawn_at:
        raise Conflict(_("This round has been withdrawn."))
    require_not_void(table)
    if table.duplicate:
        raise Conflict(_("In duplicate, each table plays the same deals at the same time, and is scored deal by deal."))
    if revision not in (None, table.revision):
        raise Conflict(
            _("Since this was entered, the organizer has changed the seats or voided the deal."), code="outdated"
        )


def _has_result(writer: Writer, sheet: Totals) -> bool:
    """Whether the game has ended with these totals, however they were reached."""
    game, partners = writer.game, writer.state.setup.rules.partners
    played = side_scores(sheet.totals, partners)
    due = [total + each for total, each in zip(played, side_penalties(game.penalties, len(played)), strict=True)]
    return bool(game.finished_at and game.deals_counted) and due == [*side_scores(game.totals, partners)]


def _enter_first(table: Table, writer: Writer, sheet: Totals, by_player: bool) -> None:
    """End a game that is still on with these totals."""
    if writer.game.has_hands or not table.real_cards:
        if by_player:
            raise Conflict(_("This table is playing online now."), code="online")
        if play_services.last_move_by_a_person(writer):
            raise Conflict(
                _("A deal is being played online here. To replace the game with totals, use Corrections."),
                code="online",
            )
    _require_deals_covered(writer, sheet)
    writer.amend(event_types.TOTALS, data=sheet._asdict())
    set_fields(table, draft=None)


def _await_rival(table: Table, signer: Signer, player: Seat | None) -> None:
    # The totals replace the deals, so whoever wrote those is free to confirm them.
    table.writers.all().delete()
    note_writer(table, signer)
    if table.tournament_id or table.club_id:
        set_verdict(table, Confirmation.UNCONFIRMED)
    history.record(table.tournament, Action.RESULT_REPORTED, None, player.player if player else None, table=table)


def _require_deals_covered(writer: Writer, sheet: Totals) -> None:
    if sheet.deals < (count := writer.game.deals_finished):
        raise Refused(
            ngettext(
                "The sheet has {count} deal already, so the totals must cover at least that.",
                "The sheet has {count} deals already, so the totals must cover at least those.",
                count,
            ).format(count=count),
            field="deals",
        )


def _mend(table: Table, writer: Writer, sheet: Totals, signer: Signer, mine: Seat | None) -> None:
    """Replace the totals that this player's side, or the table's code, entered, until they are confirmed."""
    if not may_retype(table, writer.game, signer):
        if table.verdict == Confirmation.UNCONFIRMED:
            raise Conflict(_("A different result has been entered. If it is wrong, dispute it."), code="differs")
        raise Conflict(_("Only the organizer can change this result now."), code="settled")
    _require_deals_covered(writer, sheet)
    before = totals_by_player(table, writer)
    writer.amend(event_types.TOTALS, data=sheet._asdict())
    record_correction(
        table, writer, before, Correction(kind=Correction.Kind.MEND, player=mine.player if mine else None)
    )
