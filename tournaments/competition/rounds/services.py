"""Services for starting a round and for withdrawing it."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from engine.rules import Rules
from engine.translation import gettext as _
from games import event_types
from games.models import Game
from games.services import FAIR_SHUFFLE
from games.totals import side_penalties
from tournaments.clubs.hosting import trials
from tournaments.common import history, live, snapshots
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_open, pause_schedule
from tournaments.competition.fixtures.stages import close_groups
from tournaments.competition.results.rows import entries_of
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.previews import preview_of
from tournaments.competition.rounds.tables import deal_at
from tournaments.models import Account, Entrant, Round, RoundPlan, Seat, Table, Tournament
from tournaments.tables.play import services as play_services
from tournaments.tables.play.duplicate import shared_seed
from tournaments.tables.rules.checks import checked_rules
from tournaments.tables.selectors import table_sizes_in


@transaction.atomic
def start_round(
    *, tournament: Tournament, number: int, by: Account | None, draw: int | None = None, rng: Random = FAIR_SHUFFLE
) -> Round:
    """Start the previewed round: make its seating public and deal at every table.

    A round that has already started is returned unchanged.
    """
    lock_open(tournament)
    round = preview_of(tournament, number, draw)
    if round.started_at:
        return round
    trials.require_room(tournament.club_id, "games")
    if tournament.fixtures.filter(round=number - 1).exists():
        close_groups(TournamentState.of(tournament).begun[-1], by)
    tables = list(round.tables.order_by("number"))
    rules = rules_for(tournament, round)
    seed = shared_seed(rng) if round.stage.duplicate else None
    # A league's games and fixtures were played on other days, so do not show who is away now.
    earlier = tournament.tables.standing().filter(round__number=number - 1, league=False, fixture=None)
    absent = set(earlier.filter(seats__bot=True, seats__player__isnull=False).values_list("seats__player", flat=True))
    deal_at(tournament, tables, rules, rng, seed, absent)
    round.started_at = timezone.now()
    if tournament.round_minutes:
        round.ends_at = round.started_at + timedelta(minutes=tournament.round_minutes)
        round.tables.update(ends_at=round.ends_at)
    round.save(update_fields=["started_at", "ends_at"])
    Tournament.objects.filter(pk=tournament.pk).update(holdup=None, paused=False)
    away = tournament.entrants.exclude(status=Entrant.Status.PRESENT).values_list("pk", "status")
    RoundPlan.objects.filter(round=round).update(statuses=dict(away))
    if by_lot := round.plan.by_lot:
        entries = entries_of(tournament)
        history.record(tournament, Action.LOT, by, *(entries[each].players for each in by_lot), number=number)
    seating = snapshots.of_rounds(Round.objects.filter(pk=round.pk)) | snapshots.of_tables(round.tables.all())
    history.record(tournament, Action.ROUND_STARTED, by, number=number, values=seating)
    live.notify(tournament.club)
    for finished in tournament.tables.filter(round__number__in=(number - 1, number)).exclude(round=round):
        live.notify(finished)
    return round


def rules_for(tournament: Tournament, round: Round) -> Rules:
    """Return the checked rules for a round's games.

    The largest table sets the hand size, so that every table plays the same deals.
    """
    largest = max(table_sizes_in(round), default=tournament.table_size)
    return checked_rules(tournament.game, tournament.options, largest)


@transaction.atomic
def withdraw_round(*, tournament: Tournament, number: int, by: Account | None) -> None:
    """Withdraw the latest round, so that it can be drawn again. Its cards are never shown.

    It is refused if a table has finished a deal, has a penalty, or has begun a deal that has not been voided.
    """
    lock_open(tournament)
    round = tournament.rounds.started().last()
    if round and round.stage.fixtures:
        raise Conflict(_("The rounds of fixtures are published together. Take the whole draw back, or one match."))
    if round is None or round.number != number:
        raise Conflict(_("Only the latest round that has started can be withdrawn."))
    tables = list(round.tables.select_related("tournament"))
    for table in tables:
        call_off(table)
    tournament.rounds.preview().delete()
    round.withdrawn_at = timezone.now()
    round.save(update_fields=["withdrawn_at"])
    pause_schedule(tournament)
    gone = snapshots.of_removal("round", [round.pk]) | snapshots.of_removal("table", (each.pk for each in tables))
    history.record(tournament, Action.ROUND_WITHDRAWN, by, number=number, values=gone)
    live.notify(tournament.club)


def call_off(table: Table) -> None:
    """End a game without showing its cards, or refuse if anything has been played or ruled in it."""
    with play_services.playing(table) as (writer, seats):
        if writer.game.deals_played:
            raise Conflict(_("Table {number} has finished a deal, so the round stands.").format(number=table.number))
        _require_no_penalty(table, writer.game, seats)
        if writer.state.over:
            return
        if play_services.last_move_by_a_person(writer) and not (writer.state.open and writer.state.open.voided):
            raise Conflict(
                _("Play has begun at table {number}. Void its deal first, if that does not count.").format(
                    number=table.number
                )
            )
        if writer.state.sealed:
            writer.amend(event_types.GATHERED)
        writer.end()


def _require_no_penalty(table: Table, game: Game, seats: Sequence[Seat]) -> None:
    """Refuse to withdraw a round while a penalty stands at this table, as it would vanish with the game."""
    for seat, points in zip(seats, side_penalties(game.penalties, len(seats)), strict=True):
        if points:
            raise Conflict(
                _(
                    "{name} has a penalty at table {number}, which would be lost with the round. "
                    "Undo it first, and give it again at their new table."
                ).format(name=seat.name, number=table.number),
                code="penalty_stands",
            )
