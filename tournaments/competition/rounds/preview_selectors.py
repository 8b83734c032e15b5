"""What a previewed round was drawn from, and what has become of it."""

from typing import Any

from tournaments.competition.results.state import TournamentState
from tournaments.models import HistoryEntry, Tournament

Action = HistoryEntry.Action


def draw_inputs(state: TournamentState, stage_id: int) -> Any:
    """Who would be in the stage's next round, with any order that its draw follows.

    A preview stays good for as long as this stays equal."""
    stage = next(each for each in state.stages if each.stage.pk == stage_id)
    if not all(round.over for round in state.rounds):
        return None
    if not stage.rounds:
        return stage.cut() if stage.previous else state.present
    if stage.plan.knockout:
        coming = (tie for tie in stage.ties if tie.match.round == len(stage.rounds) + 1)
        return [[(each, each in state.present) for each in tie.entrants] for tie in coming]
    here = state.present & stage.field
    if stage.plan.format == "swiss":
        return here, {each.row.entrant: each.place for each in stage.placed if each.row.entrant in here}
    return here


def latest_preview_action(tournament: Tournament) -> str | None:
    """Whether the latest preview was last drawn, swapped by hand, dropped or started."""
    actions = (Action.DRAWN, Action.SWAPPED, Action.PREVIEW_DROPPED, Action.ROUND_STARTED)
    return tournament.history.filter(action__in=actions).values_list("action", flat=True).first()
