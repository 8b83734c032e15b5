"""Importing this stands for the two lines that list a real game, in `GAMES` and in `VARIANTS`."""

from engine.rules import GAMES
from games.variants import VARIANTS
from tests.toy_game.engine import HighCardRules
from tests.toy_game.variant import HighCard

GAMES["highcard"] = HighCardRules
VARIANTS["highcard"] = HighCard
