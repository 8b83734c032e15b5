from importlib.metadata import version

import pytest

from tests.processes import ROOT
from tournaments.ratings.model import Ladder

SOLO = [[1], [2], [3], [4]]
# Each game's sides and scores, and the four players' ratings after it.
GAMES = [
    (SOLO, [200, 50, -100, -150], [1120, 1081, 1017, 868]),
    (SOLO, [10, 40, 40, -90], [1159, 1123, 1062, 799]),
    (SOLO, [0, 0, 0, 0], [1161, 1127, 1069, 815]),
    ([[1, 3], [2, 4]], [5, 5], [1162, 1161, 1070, 847]),
    (SOLO[:3], [30, 12, 12], [1281, 1128, 1057, 847]),
]


def test_wins_and_ties_give_the_ratings_that_they_always_have():
    ladder = Ladder({})
    for sides, scores, ratings in GAMES:
        ladder.rate(sides, scores)
        assert [skill.rating for _, skill in sorted(ladder.skills().items())] == ratings


@pytest.mark.parametrize("library", ["openskill", "kombu"])
def test_only_the_tested_version_can_be_installed(library):
    assert f"{library}=={version(library)}" in (ROOT / "requirements.txt").read_text().splitlines()
