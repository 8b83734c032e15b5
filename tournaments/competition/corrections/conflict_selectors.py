"""Advancements that a correction has made wrong, and that wait for the director's decision."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tournaments.competition.entrants.vacancies import places_held, reserves
from tournaments.competition.results.state import TournamentState
from tournaments.models import Tournament

# `match` and its old `order`, in a knockout; who `missed` out although due; and who was `lucky` to go through.
Doubt = dict[str, Any]


class AdvancementConflict(NamedTuple):
    round: int
    missed: Sequence[str]
    lucky: Sequence[str]
    can_put_right: bool


def undecided(doubts: Sequence[Doubt]) -> tuple[list[int], list[int]]:
    """Who missed a round and who was lucky. Someone who is both went through, only from the wrong match."""
    missed, lucky = ([each for doubt in doubts for each in doubt[name]] for name in ("missed", "lucky"))
    return [each for each in missed if each not in lucky], [each for each in lucky if each not in missed]


def open_conflicts(tournament: Tournament) -> list[AdvancementConflict]:
    found = []
    for number, doubts in tournament.rounds.exclude(plan__doubts=[]).values_list("number", "plan__doubts"):
        missed, lucky = undecided(doubts)
        if missed or lucky:
            state = TournamentState.of(tournament)
            stage = state.begun[-1]
            possible = len(missed) == len(lucky) and not tournament.published_at
            possible = possible and places_held(stage).keys() >= {*lucky} and {*missed} <= {*reserves(stage)}
            named = ([state.entries[each].name for each in side if each in state.entries] for side in (missed, lucky))
            found.append(AdvancementConflict(number, next(named), next(named), possible))
    return found
