"""One game's effect on ratings: openskill's Plackett-Luce at its defaults, by rank with ties."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from tournaments.standings.points import places

_MODEL: Final = PlackettLuce()
START: Final = 1000
# Games after which a rating is no longer provisional.
SETTLED: Final = 10


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def ordinal(self) -> float:
        """As openskill's, which would cost an object for each."""
        return self.mu - 3 * self.sigma

    @property
    def rating(self) -> int:
        """The ordinal on a scale that people can read."""
        return round(START + 40 * self.ordinal)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED


def rate(skills: dict[int, Skill], sides: Sequence[Sequence[int]], scores: Sequence[int]) -> None:
    """Updates `skills` for the players of each side."""
    teams = [[_MODEL.rating(*skills[player][:2]) for player in side] for side in sides]
    for side, team in zip(sides, _MODEL.rate(teams, ranks=[*places(scores)]), strict=True):
        for player, rating in zip(side, team, strict=True):
            skills[player] = Skill(rating.mu, rating.sigma, skills[player].games + 1)
