"""Dropping a previewed round when a change would give a different draw."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournaments.common import history
from tournaments.common.history import Action
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.preview_selectors import draw_inputs
from tournaments.models import Tournament


def drop_preview(tournament: Tournament) -> None:
    """Delete the previewed round, if any, and record that in the history so that the desk can say so."""
    if preview := tournament.rounds.preview().first():
        history.record(tournament, Action.PREVIEW_DROPPED, number=preview.number)
        preview.delete()


@contextmanager
def checking_preview(tournament: Tournament) -> Iterator[None]:
    """Drop the preview if the `with` block changes who would be drawn, or in which order."""
    stage_id = tournament.rounds.preview().values_list("stage", flat=True).first()
    before = stage_id and draw_inputs(TournamentState.of(tournament), stage_id)
    yield
    if stage_id and draw_inputs(TournamentState.of(tournament), stage_id) != before:
        drop_preview(tournament)
