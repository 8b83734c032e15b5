"""A bracket with people in it: who plays each match, who goes on, and how far each one got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from tournaments.draw.bracket import Match


class Played(NamedTuple):
    """A match whose round has been drawn. These are facts, whatever the results before it now say."""

    # By source. None where nobody came through.
    entrants: Sequence[int | None]
    # Those who were not there, or forfeited.
    gone: Sequence[int] = ()
    # None while its table is playing. Empty for a walkover.
    scores: Mapping[int, int] | None = None


class Replacement(NamedTuple):
    leaver: int
    entrant: int
    # Where in the bracket, if there is one.
    match: int | None = None
    seat: int = 0


@dataclass(slots=True)
class Tie:
    """A match as it stands."""

    match: Match
    entrants: Sequence[int | None]
    # Whom the results send here. It differs from `entrants` only after a swap or a correction.
    due: Sequence[int | None]
    played: Played | None
    # By place, once decided. Winners' places that nobody was there to take are None.
    order: list[int | None] = field(default_factory=list)
    # A rematch that the final made needless.
    skipped: bool = False

    @property
    def winners(self) -> list[int]:
        return [entrant for entrant in self.order[: self.match.advance] if entrant is not None]

    def place_of(self, entrant: int) -> int:
        """From 1. Those who were gone come after every seat, and share that place unless it is the final."""
        assert self.played
        if entrant not in self.played.gone:
            return self.order.index(entrant) + 1
        decisive = self.order and self.match.kind in ("final", "rematch")
        return len(self.entrants) + 1 + (self.order.index(entrant) if decisive else 0)


def play_through(
    bracket: Sequence[Match],
    seeds: Sequence[int],
    played: Mapping[int, Played],
    replacements: Sequence[Replacement],
    settled: Mapping[int, Sequence[int | None]] = MappingProxyType({}),
) -> list[Tie]:
    """Level scores are split for the better seed.

    A match is `settled` in its old order if it was corrected after a match that it feeds had been drawn."""
    seed_of = {entrant: seed for seed, entrant in enumerate(seeds)}
    stepping_in = {(each.match, each.seat): each.entrant for each in replacements}
    for each in replacements:
        seed_of.setdefault(each.entrant, len(seed_of))
    ties: list[Tie] = []
    for match in bracket:
        due = [
            stepping_in.get((match.number, seat))
            or _at(seeds if source is None else settled.get(source) or ties[source].order, place)
            for seat, (source, place) in enumerate(match.sources)
        ]
        if match.kind == "third_place":
            # A beaten semi-finalist may have been called up to the final.
            due = [None if each in ties[-1].entrants else each for each in due]
        facts = played.get(match.number)
        tie = Tie(match, facts.entrants if facts else due, due, facts)
        if facts and facts.scores is not None:
            tie.order = _finishing_order(facts, match.advance, seed_of)
        if match.kind == "rematch" and not facts and (final := ties[-1]).played and final.order:
            unbeaten = final.entrants[0]
            tie.skipped = unbeaten is None or unbeaten in final.winners or unbeaten in final.played.gone
            tie.entrants = [None, None] if tie.skipped else due
        ties.append(tie)
    return ties


def _at(order: Sequence[int | None], place: int) -> int | None:
    return order[place] if place < len(order) else None


def _finishing_order(played: Played, advance: int, seed_of: Mapping[int, int]) -> list[int | None]:
    scores = played.scores or {}
    ranked = sorted(
        (entrant for entrant in played.entrants if entrant is not None),
        key=lambda entrant: (-scores.get(entrant, 0), seed_of.get(entrant, inf)),
    )
    there = [entrant for entrant in ranked if entrant not in played.gone]
    return [*there, *[None] * (advance - len(there)), *(entrant for entrant in ranked if entrant in played.gone)]


def last_ties(ties: Sequence[Tie]) -> dict[int, Tie]:
    """The furthest that each entrant has come."""
    return {entrant: tie for tie in ties for entrant in tie.entrants if entrant is not None}


def progress(entrant: int, tie: Tie | None, here: bool = True) -> tuple[float, int]:
    """Greater is better: by the round reached, then by the place there. Those who are still in and here are level."""
    if tie is None:
        return 0, 0
    level = tie.match.round - (0.5 if tie.match.kind == "third_place" else 0)
    if tie.order or (tie.played and entrant in tie.played.gone):
        return level, -tie.place_of(entrant)
    if not (here or tie.played):
        return level, -len(tie.entrants) - 1
    return level if tie.match.kind == "third_place" else inf, 0
