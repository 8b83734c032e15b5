"""Services for an organizer's corrections to a game.

Each correction is a further event in the log. Its author and reason are stored in a `Correction` row.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from engine.translation import gettext as _
from games import event_types
from games.models import Game
from games.scorepad import read_entry
from games.services import Writer
from tournaments.common import history, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_club, lock_tournament
from tournaments.common.names import clean_note
from tournaments.competition.corrections import kitchen
from tournaments.competition.corrections.amendments import Amendment, DealChange
from tournaments.competition.corrections.consequences import Consequences
from tournaments.competition.corrections.reseating import reseat
from tournaments.competition.results import publishing
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.stale_previews import drop_preview
from tournaments.models import Account, Correction, RoundPlan, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.corrections import get_corrections
from tournaments.tables.play.league_games import require_free_to_resume
from tournaments.tables.play.no_shows import lift_no_shows
from tournaments.tables.play.resuming import may_go_on
from tournaments.tables.play.table_state import confirm, refresh, require_not_void, set_fields
from tournaments.tables.scorepad.amending import amend_tally, record_correction, refusing_bad_tallies, totals_by_player
from tournaments.tables.scorepad.totals import read_totals
from tournaments.tables.seats.redeals import void_open_deal

Kind = Correction.Kind


@dataclass(frozen=True)
class Change:
    """A requested correction. Each kind uses only some of the fields."""

    kind: str
    deal: int = 0
    tally: Mapping[str, Any] | None = None
    seat: int = -1
    # Taken off the seat's total. Less than nothing gives points back.
    points: int = 0
    # By side, over so many deals, or else over them all.
    totals: Sequence[int] = ()
    deals: int | None = None
    # Whether the game's penalties are already taken off those totals. It must be said, if there are any.
    penalties_included: bool | None = None
    # The player who really sat in `seat`, and whether the scores so far are already under the right names.
    player: int = 0
    scores_follow: bool = False
    # The event that the organizer was looking at.
    seq: int | None = None
    # How many corrections the table had when the organizer saw the consequences.
    made: int | None = None


def correct(
    *, table: Table, by: Account | None, change: Change, reason: str = "", request_id: str = "", dry_run: bool = False
) -> Consequences | kitchen.SheetConsequences | None:
    """Apply a correction to a table's game and return its consequences.

    Return None if `request_id` has been used before. A dry run returns the same consequences and stores nothing.
    """
    if not (clean_note(reason, "reason") or dry_run):
        raise Refused(_("Say why, for the players to see."), field="reason")
    return apply_change(table=table, by=by, change=change, reason=reason, request_id=request_id, dry_run=dry_run)


def apply_change(
    *, table: Table, by: Account | None, change: Change, reason: str = "", request_id: str = "", dry_run: bool = False
) -> Consequences | kitchen.SheetConsequences | None:
    """Apply a correction as `correct` does, with or without a reason."""
    row = Correction(kind=change.kind, by=by, reason=clean_note(reason, "reason"))
    if (tournament := table.tournament) is None:
        return _at_kitchen_table(table, change, row, request_id, dry_run)
    with transaction.atomic():
        lock_tournament(tournament)
        if table.round is None or table.round.withdrawn_at:
            raise Conflict(_("This game was cancelled.") if table.league else _("This round has been withdrawn."))
        before = TournamentState.of(tournament)
        if not (made := _amend(table, change, row, request_id)):
            return None
        after = TournamentState.of(tournament)
        if not dry_run:
            return _follow(Consequences(before, after, table.round.stage_id, made), by)
        transaction.set_rollback(True)
    # Ranking a large field twice is slow enough to stall moves, so a dry run does it with the lock released.
    return Consequences(before, after, table.round.stage_id, made)


@transaction.atomic
def _at_kitchen_table(
    table: Table, change: Change, row: Correction, request_id: str, dry_run: bool
) -> kitchen.SheetConsequences | None:
    assert table.club_id, "only a club's tables have an organizer"
    lock_club(table.club_id)
    if not (made := _amend(table, change, row, request_id)):
        return None
    found = kitchen.SheetConsequences(get_corrections([row])[0], kitchen.settle(table, row.by, change.kind), made.deal)
    if dry_run:
        transaction.set_rollback(True)
    return found


def _amend(table: Table, change: Change, row: Correction, request_id: str) -> Amendment | None:
    """Make the change in the game's log, and save its row. Return None if `request_id` has been used before."""
    with play_services.playing(table) as (writer, seats), refusing_bad_tallies(seats):
        if writer.has_seen(request_id):
            return None
        if change.seq not in (None, writer.seq):
            raise Conflict(_("The table has moved on since you looked. Look again."), code="stale")
        if change.made not in (None, table.corrections.count()):
            raise Conflict(_("Someone has just changed this game. Look at what it changes now."), code="overtaken")
        refresh(table)
        require_not_void(table)
        totals = totals_by_player(table, writer)
        line = writer.game.results.filter(number=change.deal)
        before = line.first() if change.kind in (Kind.TALLY, Kind.VOID) else None
        _apply(table, writer, seats, change, row, request_id)
        record_correction(table, writer, totals, row)
    after = line.first() if before else None
    return Amendment(row, DealChange(before, after) if before and after else None)


def _follow(consequences: Consequences, by: Account | None) -> Consequences:
    """Act on a correction's consequences: drop the preview, record conflicts and add an edition, as needed.

    Rounds that have started keep their seating. A preview stays unless its draw would now differ.
    """
    tournament = consequences.after.tournament
    if consequences.drops_preview:
        drop_preview(tournament)
    for number, conflicts in consequences.conflicts.items():
        round = tournament.rounds.filter(number=number)
        RoundPlan.objects.filter(round__in=round).update(doubts=conflicts)
        history.record(tournament, Action.DOUBTED, by, number=number, values=snapshots.of_rounds(round, "doubts"))
    if consequences.new_edition:
        publishing.add_edition(consequences.after, by)
    return consequences


def _apply(table: Table, writer: Writer, seats: list[Seat], change: Change, row: Correction, request_id: str) -> None:
    setup, game = writer.state.setup, writer.game
    if change.kind in (Kind.PENALTY, Kind.RESEAT, Kind.FORFEIT, Kind.LIFT_FORFEIT):
        if (player := play_services.get_seat(seats, change.seat).person) is None:
            raise Refused(_("That seat is the bot’s own."), field="seat")
        row.people = [player]
    if change.kind in (Kind.TALLY, Kind.VOID):
        row.deal = change.deal
        if game.totals_only:
            raise Conflict(_("This game is scored by its totals alone. Enter those again."))
        if not 1 <= change.deal <= game.deals_finished:
            raise Refused(_("Deal {number} has not been finished.").format(number=change.deal), field="deal")
    if table.duplicate and change.kind in (Kind.TOTALS, Kind.RESUME):
        raise Conflict(_("In duplicate, each table plays the same deals at the same time, and is scored deal by deal."))
    match change.kind:
        case Kind.TALLY:
            amend_tally(
                writer,
                change.deal,
                read_entry(setup, change.deal, {"first": setup.first, **(change.tally or {})}),
                request_id,
            )
        case Kind.VOID if game.results.get(number=change.deal).voided:
            raise Conflict(_("Deal {number} is already void.").format(number=change.deal))
        case Kind.VOID if table.match is not None and game.finished_at and game.deals_counted == 1:
            raise Conflict(_("No deal would be left to decide who goes on. Correct its tally instead."))
        case Kind.VOID:
            writer.amend(event_types.VOIDED, change.deal, request_id=request_id)
        case Kind.TAKE_BACK if game.sealed:
            raise Conflict(_("This table has finished the deal. Void it, if it should not count."))
        case Kind.REDEAL:
            row.kind, row.deal = void_open_deal(table, writer, change.deal, request_id), change.deal
        case Kind.TAKE_BACK:
            last = play_services.last_move_by_a_person(writer)
            if last is None or last.seat is None:
                raise Conflict(_("Nobody has moved in a deal that is still being played online."))
            row.deal, row.people = last.deal, [seats[last.seat].player_id]
            writer.amend(event_types.TAKEN_BACK, data={"from": last.seq}, request_id=request_id)
        case Kind.PENALTY:
            writer.amend(event_types.PENALTY, seat=change.seat, data={"points": -change.points}, request_id=request_id)
        case Kind.TOTALS:
            totals = read_totals(writer, change.totals, change.deals, change.penalties_included)
            writer.amend(event_types.TOTALS, data=totals._asdict(), request_id=request_id)
            confirm(table)
        case Kind.RESEAT:
            row.people.append(change.player)
            reseat(table, writer, seats[change.seat], change.player, change.scores_follow, row, request_id)
        case Kind.FORFEIT if not game.finished_at:
            raise Conflict(_("The game is still on. Record the forfeit with who is to play on."))
        case Kind.FORFEIT if change.seat in game.forfeited:
            raise Conflict(_("{name} has already forfeited.").format(name=seats[change.seat].name))
        case Kind.FORFEIT:
            writer.amend(event_types.FORFEIT, seat=change.seat, request_id=request_id)
        case Kind.LIFT_FORFEIT if change.seat not in game.forfeited:
            raise Conflict(_("{name} has not forfeited.").format(name=seats[change.seat].name))
        case Kind.LIFT_FORFEIT:
            writer.amend(event_types.FORFEIT_LIFTED, seat=change.seat, request_id=request_id)
        case Kind.RESUME:
            _resume(table, writer, seats, request_id)
        case _:
            raise Refused(_("There is no such correction."), field="kind")


def can_resume(table: Table, game: Game) -> bool:
    """Return whether the game can be resumed.

    It must have been ended early or given totals. In a tournament, it must be of the latest round, and unpublished.
    """
    return (game.ended_early or game.totals_only) and may_go_on(table)


def _resume(table: Table, writer: Writer, seats: list[Seat], request_id: str) -> None:
    if not can_resume(table, writer.game):
        raise Conflict(
            _("Only a game of the latest round that was ended early, or given totals, can be taken up again.")
        )
    require_free_to_resume(table, seats)
    writer.amend(event_types.RESUMED, request_id=request_id)
    # Seats and devices were unguarded while the game was over, so its old hands must not come back.
    if writer.state.open:
        writer.amend(event_types.GATHERED)
    by_hand = writer.state.over and writer.game.events.filter(type=event_types.TALLY).exists()
    set_fields(table, stop_at=None, verdict=Table.Confirmation.UNCONFIRMED if by_hand else "")
    if not writer.state.over:
        lift_no_shows(table, writer, seats)
        play_services.go_on(table, writer)
