"""What is special about a draw that is published beforehand: a group's rounds, and a bracket that fills as it goes."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tournaments.competition.draw.bracket import Match
from tournaments.competition.draw.knockout import MatchState, Played, Replacement, play_through
from tournaments.competition.draw.seeding import separate_seeds
from tournaments.competition.draw.sizes import TableSizes


class GroupPlace(NamedTuple):
    """A place in a group, which earns a seed in the knockout. Both count from 0."""

    group: int
    place: int


def can_be_played(sides: int, table_sizes: TableSizes) -> bool:
    """Return whether a match that has lost some of its entrants is still a game for the `sides` who are left."""
    return sides >= max(2, table_sizes.fewest)


def rounds_played_by(size: int, largest: int, rounds: int) -> list[int]:
    """Return the rounds, from 0, in which a round robin of `size` plays. It rests while the largest group finishes.

    >>> rounds_played_by(4, largest=5, rounds=7)
    [0, 1, 2, 5, 6]
    """
    lap, longest = (sides - 1 + sides % 2 for sides in (size, largest))
    return [round for round in range(rounds) if round % longest < lap]


@lru_cache(maxsize=64)
def group_places(groups: int, top: int, bracket: tuple[Match, ...]) -> tuple[GroupPlace, ...]:
    """Return the place in a group that earns each seed.

    Results in one group never move another's seeds. Winners come first, from group A on, and each meets the runner-up
    of the neighbouring group, so that two from one group start in opposite halves.

    >>> from tournaments.competition.draw.bracket import duel_bracket
    >>> [f"{'ABCD'[group]}{place + 1}" for group, place in group_places(4, 2, duel_bracket(8, False, False))]
    ['A1', 'B1', 'C1', 'D1', 'C2', 'D2', 'A2', 'B2']
    """
    crossed = [min(group ^ 1, groups - 1) for group in reversed(range(groups))]
    places = [GroupPlace(group, place) for place in range(top) for group in (crossed if place % 2 else range(groups))]
    order = separate_seeds(
        range(len(places)),
        bracket,
        lambda one, other: places[one].group == places[other].group,
        lambda each: places[each].place,
    )
    return tuple(places[each] for each in order)


class OpenBracket(NamedTuple):
    """A bracket whose matches open one by one, as their sides become known."""

    matches: Sequence[Match]
    # None for a seed that nobody has earned, yet or at all.
    seeds: Sequence[int | None]
    # The seeds, from 0, that are still being played for.
    undecided: Collection[int] = ()

    def sides_known(self, match: Match, match_states: Sequence[MatchState]) -> bool:
        """Return whether everything that feeds the match has been decided."""
        return match_states[match.number].played is not None or all(
            place not in self.undecided if source is None else bool(match_states[source].order)
            for source, place in match.sources
        )

    def play_through(
        self,
        played: Mapping[int, Played],
        replacements: Sequence[Replacement],
        settled: Mapping[int, Sequence[int | None]],
        left: Collection[int],
        absent: Mapping[int | None, Collection[int]],
    ) -> list[MatchState]:
        """Return the state of each match, with a walkover wherever too few are left for it to decide anything.

        `left` have left the tournament, and `absent` holds those who have given up one match, by its number.
        """
        played = dict(played)
        while True:
            match_states = play_through(self.matches, self.seeds, played, replacements, settled)
            before = len(played)
            for each in match_states:
                if not (each.played or each.skipped) and self.sides_known(each.match, match_states):
                    due = [entrant for entrant in each.entrants if entrant is not None]
                    gone = [one for one in due if one in left or one in absent.get(each.match.number, ())]
                    if len(due) - len(gone) <= each.match.advance:
                        played[each.match.number] = Played(each.entrants, gone, {})
            if len(played) == before:
                return match_states
