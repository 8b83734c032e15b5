"""A bracket with people in it: who plays each match, who goes on, and how far each one got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from tournaments.competition.draw.bracket import Match


class Played(NamedTuple):
    """The recorded entrants and scores of a match whose round has been drawn.

    They stand even if the results of earlier matches are corrected.
    """

    # By source. None where nobody came through.
    entrants: Sequence[int | None]
    # Those who were not there, or forfeited.
    gone: Sequence[int] = ()
    # None while its table is playing. Empty for a walkover.
    scores: Mapping[int, int] | None = None


class Replacement(NamedTuple):
    """A qualifier's place, given to someone else. A `RoundPlan` stores it as a list, in this order."""

    leaver: int
    entrant: int
    # Where in the bracket, if there is one.
    match: int | None = None
    seat: int = 0


@dataclass(slots=True)
class MatchState:
    """The current state of a knockout match: its entrants and, once it is decided, their finishing order."""

    match: Match
    # As drawn, or until then whom the results send here.
    entrants: list[int | None]
    played: Played | None
    # By place, once decided. Winners' places that nobody was there to take are None.
    order: list[int | None] = field(default_factory=list)
    # A rematch that the final made needless.
    skipped: bool = False

    @property
    def winners(self) -> list[int]:
        return [entrant for entrant in self.order[: self.match.advance] if entrant is not None]

    def place_of(self, entrant: int) -> int:
        """Return the entrant's place in this match, counted from 1.

        Those who were absent or forfeited come after every seat. They share that place, except in the final.
        """
        assert self.played
        if entrant not in self.played.gone:
            return self.order.index(entrant) + 1
        decisive = self.order and self.match.kind in ("final", "rematch")
        return len(self.entrants) + 1 + (self.order.index(entrant) if decisive else 0)


def play_through(
    bracket: Sequence[Match],
    seeds: Sequence[int | None],
    played: Mapping[int, Played],
    replacements: Sequence[Replacement],
    settled: Mapping[int, Sequence[int | None]] = MappingProxyType({}),
) -> list[MatchState]:
    """Apply the results and replacements to a bracket, and return the current state of each match.

    Equal scores are decided in favour of the better seed. `settled` has the old finishing order of each match that was
    corrected after a match that it feeds had been drawn.
    """
    seed_of = {entrant: seed for seed, entrant in enumerate(seeds) if entrant is not None}
    for each in replacements:
        seed_of.setdefault(each.entrant, len(seeds) + len(seed_of))
    match_states: list[MatchState] = []
    for match in bracket:
        due = [
            _at(seeds if source is None else settled.get(source) or match_states[source].order, place)
            for source, place in match.sources
        ]
        facts = played.get(match.number)
        match_state = MatchState(match, [*facts.entrants] if facts else due, facts)
        if facts and facts.scores is not None:
            match_state.order = _finishing_order(facts, match.advance, seed_of)
        if match.kind == "rematch" and not facts and (final := match_states[-1]).played and final.order:
            unbeaten = final.entrants[0]
            match_state.skipped = unbeaten is None or unbeaten in final.winners or unbeaten in final.played.gone
            match_state.entrants = [None, None] if match_state.skipped else due
        match_states.append(match_state)
    for each in replacements:
        _step_in(match_states, each)
    _seat_each_once(match_states)
    return match_states


def _step_in(match_states: Sequence[MatchState], replacement: Replacement) -> None:
    """Give the leaver's place to their replacement.

    The replacement lapses if a correction has taken that place away, or has given the replacing entrant a place of
    their own.
    """
    leaver, entrant, number, seat = replacement
    assert number is not None
    named = match_states[number]
    still_in = (
        match_state for match_state in match_states if not match_state.order and match_state.match.kind != "third_place"
    )
    if named.played or named.skipped or any(entrant in match_state.entrants for match_state in still_in):
        return
    stage = named.match.round, named.match.kind
    held = (
        match_state
        for match_state in match_states
        if (match_state.match.round, match_state.match.kind) == stage and leaver in match_state.entrants
    )
    if match_state := next(held, None):
        match_state.entrants[match_state.entrants.index(leaver)] = entrant
    elif named.entrants[seat] is None:
        named.entrants[seat] = entrant


def _seat_each_once(match_states: Sequence[MatchState]) -> None:
    """Remove each entrant from all but the first of their undecided matches.

    An entrant can have two when a beaten semi-finalist has been called up to the final.
    """
    seated = {
        entrant
        for match_state in match_states
        if match_state.played and not match_state.order
        for entrant in match_state.entrants
    }
    for match_state in match_states:
        for seat, entrant in enumerate(() if match_state.played else match_state.entrants):
            match_state.entrants[seat] = None if entrant in seated else entrant
            seated.add(entrant)


def _at(order: Sequence[int | None], place: int) -> int | None:
    return order[place] if place < len(order) else None


def _finishing_order(played: Played, advance: int, seed_of: Mapping[int, int]) -> list[int | None]:
    # Whoever finished a leaver's game has won them nothing, so those who are gone stay in the order of their seeds.
    scores = {entrant: score for entrant, score in (played.scores or {}).items() if entrant not in played.gone}
    ranked = sorted(
        (entrant for entrant in played.entrants if entrant is not None),
        key=lambda entrant: (-scores.get(entrant, 0), seed_of.get(entrant, inf)),
    )
    there = [entrant for entrant in ranked if entrant not in played.gone]
    return [*there, *[None] * (advance - len(there)), *(entrant for entrant in ranked if entrant in played.gone)]


def last_matches(match_states: Sequence[MatchState]) -> dict[int, MatchState]:
    """Return the furthest match that each entrant has reached."""
    return {
        entrant: match_state for match_state in match_states for entrant in match_state.entrants if entrant is not None
    }


def progress(entrant: int, match_state: MatchState | None, here: bool = True) -> tuple[float, int]:
    """Return a sort key for how far an entrant got: the round reached, then the place there. Greater is better.

    Entrants who are still in the knockout and present are level with each other.
    """
    if match_state is None:
        return 0, 0
    level = match_state.match.round - (0.5 if match_state.match.kind == "third_place" else 0)
    if match_state.order or (match_state.played and entrant in match_state.played.gone):
        return level, -match_state.place_of(entrant)
    if not (here or match_state.played):
        return level, -len(match_state.entrants) - 1
    return level if match_state.match.kind == "third_place" else inf, 0
