"""Keeping those who come from one group apart at the start of a bracket."""

from collections.abc import Mapping, Sequence

from tournaments.draw.bracket import Match


def parted(seeds: Sequence[int], origin: Mapping[int, tuple[int, int]], bracket: Sequence[Match]) -> list[int]:
    """`origin` gives each entrant's group, and place in it. Only seeds who took the same place are swapped."""
    seeds = list(seeds)
    rivals: dict[int, list[int]] = {}
    for match in bracket:
        at_table = [source.place for source in match.sources if source.match is None]
        rivals.update((seed, [other for other in at_table if other != seed]) for seed in at_table)

    def clashes(*places: int) -> int:
        return sum(origin[seeds[seed]][0] == origin[seeds[rival]][0] for seed in places for rival in rivals[seed])

    for seed in reversed(range(len(seeds))):
        near = (other for step in range(1, 9) for other in (seed - step, seed + step) if 0 <= other < len(seeds))
        for other in near:
            if not clashes(seed):
                break
            if origin[seeds[seed]][1] == origin[seeds[other]][1]:
                before = clashes(seed, other)
                seeds[seed], seeds[other] = seeds[other], seeds[seed]
                if clashes(seed, other) >= before:
                    seeds[seed], seeds[other] = seeds[other], seeds[seed]
    return seeds
