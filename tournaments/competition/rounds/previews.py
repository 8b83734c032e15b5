"""Services for drawing a round as a preview, and for swapping entrants in it."""

import secrets
from collections.abc import Sequence
from typing import Any, Final

from django.db import transaction

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.common import history
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open, require_open, require_round_over
from tournaments.competition.draw.past import Draw, DrawHistory
from tournaments.competition.draw.plans import Newcomer, PlannedRound
from tournaments.competition.proposals.next_round import propose
from tournaments.competition.proposals.proposal import Proposal, constraints_of
from tournaments.competition.proposals.unmet import unmet_constraints
from tournaments.competition.results.state import StageState, TournamentState
from tournaments.competition.rounds.names import round_names
from tournaments.competition.rounds.schedule import Schedule
from tournaments.competition.rounds.tables import build_seats
from tournaments.competition.setup.checks import refusing_the_impossible
from tournaments.models import Account, Round, RoundPlan, Seat, Table, Tournament
from tournaments.tables.scorepad import codes

_MOST_REPORTED: Final = 30


def draw_round(*, tournament: Tournament, by: Account | None = None, look_ahead: bool = True) -> Round:
    """Draw the next round and store it as a preview. If there is a preview already, draw afresh and replace it."""
    # Every change that could outdate the draw adds to the history, apart from merging two members.
    version = tournament.latest_change()
    tournament.refresh_from_db()
    stage, again = stage_to_draw(tournament, look_ahead), tournament.rounds.preview().exists()
    if stage.plan.fixtures:
        raise Conflict(_("This stage has fixtures, so it is drawn whole. Publish them instead."))
    if again:
        stage.stage.seed = secrets.randbits(62)
    # The search is slow enough to stall moves, so it runs before the lock is taken.
    with refusing_the_impossible():
        proposal = propose(stage, again)
    with transaction.atomic():
        lock_open(tournament)
        merged = set(tournament.club.players.exclude(merged_into=None).values_list("pk", flat=True))
        if tournament.latest_change() != version or any(
            merged & {*each.players} for each in stage.tournament_state.entries.values()
        ):
            raise Conflict(_("The tournament changed while the round was being drawn. Draw it again."))
        round = _store(stage, proposal)
        history.record(tournament, Action.DRAWN, by, number=round.number)
    return round


def stage_to_draw(tournament: Tournament, look_ahead: bool = True) -> StageState:
    """Return the stage of the next round, refusing unless that round is ready to be drawn.

    With `look_ahead`, round 1 needs enough entrants for every stage.
    """
    require_open(tournament)
    require_round_over(tournament)
    schedule = Schedule(tournament)
    if (schedule.next_stage or schedule.stages[-1]).plan.league:
        raise Conflict(_("A league has no rounds. Its players start their own games."))
    state = TournamentState.of(tournament)
    if state.current.plan.fixtures and state.current.unfinished_groups:
        raise Conflict(_("Some fixtures are still to be played. Start them, or award walkovers."))
    if schedule.next_stage is None and state.current.plan.fixtures:
        raise Conflict(_("This stage has fixtures, so all its rounds are drawn already."))
    if schedule.next_stage is None:
        raise Conflict(_("Every round has been played. Publish the standings, or add a round."))
    if not state.rounds and (problem := schedule.forecast(len(state.present), look_ahead=look_ahead).problem):
        waiting = schedule.headcount - len(state.present)
        if waiting and not schedule.forecast(look_ahead=look_ahead).problem:
            problem = _("Too few have checked in to play this format. Still to check in: {number:,}.").format(
                number=waiting
            )
        raise Refused(problem, code="impossible_draw")
    return state.stages[schedule.next_stage.number - 1]


def preview_of(tournament: Tournament, number: int, draw: int | None) -> Round:
    """Return round `number`, whether previewed or started, refusing if it has not been drawn.

    `draw`, if given, is the id of the preview that the organizer was looking at. A different preview is refused.
    """
    round = tournament.rounds.filter(number=number).first()
    if round is None:
        raise Conflict(
            _("Round {number} has no draw, or the entrants have changed since. Draw it first.").format(number=number)
        )
    if not round.started_at and draw not in (None, round.pk):
        raise Conflict(_("Someone has changed this round’s draw. Look at the new preview first."))
    return round


@transaction.atomic
def swap(
    *, tournament: Tournament, number: int, by: Account | None, entrants: Sequence[int], draw: int | None = None
) -> Round:
    """Swap two entrants in the previewed round, and return the new preview.

    In a stage's first round they swap seeds, and one of them may be from below the cut.
    """
    lock_open(tournament)
    round = preview_of(tournament, number, draw)
    if round.started_at:
        raise Conflict(_("Round {number} has started, so its seating is fixed.").format(number=number))
    drawn = TournamentState.of(tournament, with_preview=True)
    line, state = drawn.rounds[-1], drawn.after(number - 1)
    stage = state.stages[round.stage.number - 1]
    if len(entrants) != 2 or len(state.present.intersection(entrants)) != 2:
        raise Refused(_("Choose two entrants who are here."), field="entrants")
    _check_swap(drawn.stages[round.stage.number - 1], entrants)
    new = dict(zip(entrants, reversed(entrants), strict=True))

    def renamed(ids: Sequence[Any]) -> list[Any]:
        return [new.get(each, each) for each in ids]

    proposal = Proposal([*map(renamed, line.draw.tables)], renamed(line.sitting_out), [], line.by_lot)
    proposal.matches = [each._replace(entrants=renamed(each.entrants)) for each in line.matches]
    proposal.joined, proposal.ahead = round.plan.newcomers, round.plan.planned_rounds
    # At one table of a knockout it is only their seats that change, and not who wins a tie.
    if stage.plan.knockout and any(new.keys() <= set(table) for table in proposal.tables):
        proposal.matches = [*line.matches]
    elif not stage.rounds:
        proposal.joined = [Newcomer(new.get(entrant, entrant), group) for entrant, group in line.joined]
        # With no past to clash with, the rounds ahead stay as good if the two change places in those as well.
        proposal.ahead = [
            PlannedRound(each.group, [*map(renamed, each.tables)], renamed(each.sitting_out)) for each in proposal.ahead
        ]
    history.record(tournament, Action.SWAPPED, by, *(state.entries[each].players for each in entrants), number=number)
    return _store(stage, proposal)


def _check_swap(stage: StageState, entrants: Sequence[int]) -> None:
    """Refuse a swap that the stage does not allow. `stage` must include the previewed round."""
    one, other = entrants
    draw = stage.rounds[-1].draw
    if len(stage.rounds) == 1:
        fault = "" if stage.group_of.keys() & entrants else _("Neither of them is in this stage.")
    elif not set(draw.entrants).issuperset(entrants):
        fault = _("Both must be in this round.")
    elif stage.plan.knockout:
        alongside = any(one in table and other in table for table in draw.tables)
        fault = "" if alongside else _("The bracket decides who meets now. Only seats at one table can be swapped.")
    else:
        fault = "" if stage.group_of[one] == stage.group_of[other] else _("They are in different groups.")
    if fault:
        raise Refused(fault, field="entrants")


def _store(stage: StageState, proposal: Proposal) -> Round:
    state, tournament, constraints = (
        stage.tournament_state,
        stage.tournament_state.tournament,
        constraints_of(stage.tournament_state),
    )
    # The organizer's choice of real cards for a table outlives a new draw.
    real_cards = dict(tournament.tables.filter(game=None).values_list("number", "real_cards"))
    printed = codes.preview_codes(tournament)
    tournament.rounds.preview().delete()
    if not stage.rounds:
        stage.stage.field_size = len(proposal.joined)
    stage.stage.save(update_fields=["seed", "field_size"])
    earlier: list[Draw] = [] if stage.plan.knockout else [round.draw for round in stage.rounds]
    repeats = DrawHistory(earlier, stage.table_sizes).repeats(proposal.tables)
    name = round_names(stage.stage).get(len(stage.rounds) + 1, "")
    round = tournament.rounds.create(stage=stage.stage, number=len(state.rounds) + 1, name=name, repeats=len(repeats))
    round.sitting_out.set(proposal.sitting_out)
    RoundPlan.objects.create(
        round=round,
        **{name: getattr(proposal, name) for name in ("joined", "by_lot", "matches", "ahead")},
        unmet=unmet_constraints(proposal, stage, constraints) | {"again": repeats[:_MOST_REPORTED]},
    )
    group_of = stage.group_of | dict(proposal.joined) if stage.plan.groups > 1 else {}
    match_of = {entrant: each.match for each in proposal.matches for entrant in each.entrants}
    full = tournament.table_sizes.largest if tournament.fill_with_bots else 0
    numbered = sorted(zip(constraints.table_numbers(proposal.tables), proposal.tables, strict=True))
    tables = Table.objects.bulk_create(
        Table(
            tournament=tournament,
            round=round,
            number=number,
            group=group_of.get(seated[0]),
            match=match_of.get(seated[0]),
            real_cards=real_cards.get(number, tournament.real_cards)
            and len(seated) >= full
            and not stage.plan.duplicate,
            duplicate=stage.plan.duplicate,
        )
        for number, seated in numbered
    )
    trials.require_room(tournament.club_id, "games")
    Seat.objects.bulk_create(
        seat
        for table, (_, seated) in zip(tables, numbered, strict=True)
        for seat in build_seats(tournament, table, seated, state.entries)
    )
    codes.keep_codes(round, printed)
    return round
