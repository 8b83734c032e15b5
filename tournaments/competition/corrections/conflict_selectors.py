"""Selectors for advancements that a correction has made wrong, and that wait for an organizer's decision."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tournaments.competition.entrants.vacancies import has_played_round_of, places_held, reserves
from tournaments.competition.results.state import TournamentState
from tournaments.models import Tournament

# `match` and its old `order`, in a knockout; who `missed` out although due; and who was `lucky` to go through.
ConflictRecord = dict[str, Any]


class AdvancementConflict(NamedTuple):
    """A round that the wrong entrants went through to, with who missed out and who went instead."""

    round: int
    missed: Sequence[str]
    lucky: Sequence[str]
    can_put_right: bool


def undecided(conflicts: Sequence[ConflictRecord]) -> tuple[list[int], list[int]]:
    """Return the ids of the entrants who wrongly missed a round, and of those who wrongly went through.

    Someone who is in both lists is left out of both: they were due to go through, only from another match.
    """
    missed, lucky = ([each for conflict in conflicts for each in conflict[name]] for name in ("missed", "lucky"))
    return [each for each in missed if each not in lucky], [each for each in lucky if each not in missed]


def open_conflicts(tournament: Tournament) -> list[AdvancementConflict]:
    """Return the tournament's advancement conflicts that still need a decision, one for each round affected."""
    found = []
    for number, conflicts in tournament.rounds.exclude(plan__doubts=[]).values_list("number", "plan__doubts"):
        missed, lucky = undecided(conflicts)
        if missed or lucky:
            state = TournamentState.of(tournament)
            stage = state.begun[-1]
            possible = len(missed) == len(lucky) and not tournament.published_at
            held = places_held(stage)
            possible = possible and held.keys() >= {*lucky} and {*missed} <= {*reserves(stage)}
            swaps = zip(missed, lucky, strict=False)
            possible = possible and not any(has_played_round_of(stage, due, held[went][0]) for due, went in swaps)
            named = ([state.entries[each].name for each in side if each in state.entries] for side in (missed, lucky))
            found.append(AdvancementConflict(number, next(named), next(named), possible))
    return found
