"""Keeping people apart at the start of a bracket, such as those who come from one group."""

from collections.abc import Callable, Sequence

from tournaments.competition.draw.bracket import Match


def separate_seeds(
    seeds: Sequence[int], bracket: Sequence[Match], clash: Callable[[int, int], bool], tier: Callable[[int], object]
) -> list[int]:
    """Return the seeds reordered so that, where possible, entrants who `clash` do not meet in their first match.

    Only seeds that are near each other, and of the same `tier`, are swapped.
    """
    seeds = list(seeds)
    rivals: dict[int, list[int]] = {}
    for match in bracket:
        at_table = [source.place for source in match.sources if source.match is None]
        rivals.update((seed, [other for other in at_table if other != seed]) for seed in at_table)

    def clashes(*places: int) -> int:
        return sum(clash(seeds[seed], seeds[rival]) for seed in places for rival in rivals[seed])

    for seed in reversed(range(len(seeds))):
        near = (other for step in range(1, 9) for other in (seed - step, seed + step) if 0 <= other < len(seeds))
        for other in near:
            if not clashes(seed):
                break
            if tier(seeds[seed]) == tier(seeds[other]):
                before = clashes(seed, other)
                seeds[seed], seeds[other] = seeds[other], seeds[seed]
                if clashes(seed, other) >= before:
                    seeds[seed], seeds[other] = seeds[other], seeds[seed]
    return seeds
