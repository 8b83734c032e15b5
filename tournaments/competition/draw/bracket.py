"""The shape of a knockout: its matches, and where each seat's entrant comes from. Seeds count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from tournaments.competition.draw.snake import snake

# A `rematch` follows a double elimination's final if that was the first defeat of its loser.
Kind = Literal["main", "losers", "third_place", "final", "rematch"]


class Source(NamedTuple):
    """Where the entrant in one seat of a match comes from.

    It is whoever takes `place`, counted from 0, in `match`. If `match` is None, it is that place in the seeding.
    """

    match: int | None
    place: int


@dataclass(frozen=True, slots=True)
class Match:
    """One match of a bracket, without its entrants."""

    # Its index in the bracket. A match comes after all that feed it.
    number: int
    round: int
    sources: tuple[Source, ...]
    # How many of its entrants win it.
    advance: int
    kind: Kind


class _Bracket(list[Match]):
    def add(self, round: int, sources: Sequence[Source], advance: int, kind: Kind) -> int:
        self.append(Match(len(self), round, tuple(sources), advance, kind))
        return len(self) - 1


@lru_cache(maxsize=64)
def table_bracket(field: int, size: int, advance: int) -> tuple[Match, ...]:
    """Build a bracket of snake-seeded tables, from each of which `advance` entrants go on, down to a final table.

    Each round keeps as many entrants as there are seeds above its cut-off line. They take those seeds' places in the
    next round.
    """
    bracket, round = _Bracket(), 1
    seeds = [Source(None, seed) for seed in range(field)]
    while len(seeds) > size:
        line = _next_field(len(seeds), size, advance)
        count = min(-((line - len(seeds)) // (size - advance)), len(seeds) // size)
        for table in snake(range(len(seeds) - count * size, len(seeds)), count):
            above = [seed for seed in table if seed < line]
            match = bracket.add(round, [seeds[seed] for seed in table], len(above), "main")
            for place, seed in enumerate(above):
                seeds[seed] = Source(match, place)
        del seeds[line:]
        round += 1
    bracket.add(round, seeds, 1, "final")
    return tuple(bracket)


def _next_field(field: int, size: int, advance: int) -> int:
    """Return how many entrants go on to the next round.

    That is the next size that fills a bracket. If even one survivor from each table would leave too many, it is a step
    on the way to that size.

    >>> _next_field(15, size=4, advance=2), _next_field(15, size=4, advance=1)
    (8, 13)
    """
    full = size
    while full * size // advance < field:
        full = full * size // advance
    clamp_cuts = next(each for each in range(field, full, -1) if each - (size - 1) * (each // size) <= full)
    return full if clamp_cuts == field else clamp_cuts


@lru_cache(maxsize=64)
def duel_bracket(field: int, double: bool, third_place: bool) -> tuple[Match, ...]:
    """Build a one-against-one bracket, single or double elimination, with standard seeding.

    If the field is not a power of two, the best seeds skip the first round.
    """
    bracket = _Bracket()

    def meet(round: int, pairs: Sequence[Source | None], kind: Kind) -> tuple[list[Source | None], list[Source | None]]:
        """Add a match for each two neighbours in `pairs`, and return the winners and the losers.

        Whoever has no opponent goes straight on.
        """
        winners: list[Source | None] = []
        losers: list[Source | None] = []
        for one, other in zip(pairs[::2], pairs[1::2], strict=True):
            match = bracket.add(round, (one, other), 1, kind) if one and other else None
            winners.append(one or other if match is None else Source(match, 0))
            losers.append(None if match is None else Source(match, 1))
        return winners, losers

    order = [0]
    while len(order) < field:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    unbeaten: list[Source | None] = [Source(None, seed) if seed < field else None for seed in order]
    beaten: list[Source | None] = []
    round = 0
    while len(unbeaten) > (1 if double else 2):
        round += 1
        unbeaten, dropped = meet(round, unbeaten, "main")
        if double and beaten:
            beaten, _ = meet(2 * round - 2, beaten, "losers")
            # Crossing over puts off a second meeting with the same opponent.
            half = len(dropped) // 2
            crossed = dropped[half:] + dropped[:half] if round % 2 else dropped[::-1]
            dropped, _ = meet(
                2 * round - 1, [each for two in zip(crossed, beaten, strict=True) for each in two], "losers"
            )
        beaten = dropped
    if double:
        winner, loser = meet(2 * round, unbeaten + beaten, "final")
        meet(2 * round + 1, winner + loser, "rematch")
    else:
        meet(round + 1, unbeaten, "final")
        if third_place:
            meet(round + 1, beaten, "third_place")
    used = sorted({match.round for match in bracket})
    return tuple(replace(match, round=used.index(match.round) + 1) for match in bracket)
