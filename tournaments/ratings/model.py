"""One game's effect on ratings: openskill's Plackett-Luce at its defaults, by rank with ties."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

from tournaments.competition.standings.points import places

_MODEL: Final = PlackettLuce()
START: Final = 1000
# Games after which a rating is no longer provisional.
SETTLED: Final = 10


class Skill(NamedTuple):
    """A player's openskill rating, and the number of games that it is based on."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def ordinal(self) -> float:
        """A cautious estimate of skill: `mu` less three times `sigma`.

        It equals openskill's own ordinal, which would cost an object for each player.
        """
        return self.mu - 3 * self.sigma

    @property
    def rating(self) -> int:
        """The ordinal on a scale that people can read."""
        return round(START + 40 * self.ordinal)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED


class Ladder:
    """Players' ratings in memory, updated one game at a time.

    It keeps openskill's own objects, which are slow to make.
    """

    def __init__(self, skills: Mapping[int, Skill]) -> None:
        self._ratings = defaultdict(_MODEL.rating, {each: _MODEL.rating(*skill[:2]) for each, skill in skills.items()})
        self._games = defaultdict(int, {each: skill.games for each, skill in skills.items()})

    def rate(self, sides: Sequence[Sequence[int]], scores: Sequence[float]) -> list[tuple[float, ...]]:
        """Update the players' ratings for one game, and return the changes as `RatedGame.skills` stores them."""
        ratings, games, changes = self._ratings, self._games, list[tuple[float, ...]]()
        teams = _MODEL.rate([[ratings[player] for player in side] for side in sides], ranks=[*places(scores)])
        for player, new in zip(chain(*sides), chain(*teams), strict=True):
            old, ratings[player] = ratings[player], new
            changes.append((player, old.mu, old.sigma, games[player], new.mu, new.sigma))
            games[player] += 1
        return changes

    def skills(self) -> dict[int, Skill]:
        return {each: Skill(rating.mu, rating.sigma, self._games[each]) for each, rating in self._ratings.items()}
