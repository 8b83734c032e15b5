"""A bracket with people in it: who plays each match, who goes on, and how far each one got."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from tournaments.draw.bracket import Match


class Played(NamedTuple):
    """A match whose round has been drawn. These are facts, whatever the results before it now say."""

    # By source. None where nobody came through.
    entrants: Sequence[int | None]
    # Those who were not there, or forfeited.
    gone: Collection[int] = ()
    # None while its table is playing. Empty for a walkover.
    scores: Mapping[int, int] | None = None


class Replacement(NamedTuple):
    match: int
    leaver: int
    entrant: int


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
        """From 1. Those who went out level share a place, and whoever was gone is last."""
        assert self.played
        scores, gone = self.played.scores or {}, self.played.gone
        if entrant in gone:
            return len(self.entrants)
        if entrant in self.winners:
            return self.order.index(entrant) + 1
        ahead = sum(score > scores.get(entrant, 0) for other, score in scores.items() if other not in gone)
        return max(ahead, self.match.advance) + 1


def play_through(
    bracket: Sequence[Match], seeds: Sequence[int], played: Mapping[int, Played], replacements: Sequence[Replacement]
) -> list[Tie]:
    """Level scores are split for the better seed."""
    seed_of = {entrant: seed for seed, entrant in enumerate(seeds)}
    stepping_in: dict[int, list[Replacement]] = {}
    for replacement in replacements:
        stepping_in.setdefault(replacement.match, []).append(replacement)
        seed_of.setdefault(replacement.entrant, len(seed_of))
    ties: list[Tie] = []
    for match in bracket:
        due = [_at(seeds if source is None else ties[source].order, place) for source, place in match.sources]
        for _, leaver, entrant in stepping_in.get(match.number, ()):
            due = [entrant if each == leaver else each for each in due]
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


def progress(entrant: int, tie: Tie | None) -> tuple[float, int]:
    """Greater is better: by the round reached, then by the place there. Those still in are level."""
    if tie is None:
        return 0, 0
    level = tie.match.round - (0.5 if tie.match.kind == "third_place" else 0)
    if not tie.order and not (tie.played and entrant in tie.played.gone):
        return level if tie.match.kind == "third_place" else inf, 0
    return level, -tie.place_of(entrant)
