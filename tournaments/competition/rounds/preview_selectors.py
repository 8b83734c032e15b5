"""Selectors for a previewed round: the inputs of its draw, and the latest action taken on it."""

from typing import Any

from tournaments.competition.results.state import TournamentState
from tournaments.models import HistoryEntry, Tournament

Action = HistoryEntry.Action


def draw_inputs(state: TournamentState, stage_id: int) -> Any:
    """Return a comparable value for who would be in the stage's next round, with any order that its draw follows.

    A preview remains valid for as long as this value stays equal. It is None while a round is being played.
    """
    stage = next(each for each in state.stages if each.stage.pk == stage_id)
    if not all(round.over for round in state.rounds):
        return None
    if not stage.rounds:
        return stage.cut() if stage.previous else state.present
    if stage.plan.knockout:
        coming = (match_state for match_state in stage.match_states if match_state.match.round == len(stage.rounds) + 1)
        return [[(each, each in state.present) for each in match_state.entrants] for match_state in coming]
    here = state.present & stage.field
    if stage.plan.format == "swiss":
        return here, {each.row.entrant: each.place for each in stage.placed if each.row.entrant in here}
    return here


def latest_preview_action(tournament: Tournament) -> str | None:
    """Return the history action that last affected a preview: drawn, swapped, dropped or started. None if none has."""
    actions = (Action.DRAWN, Action.SWAPPED, Action.PREVIEW_DROPPED, Action.ROUND_STARTED)
    return tournament.history.filter(action__in=actions).values_list("action", flat=True).first()
