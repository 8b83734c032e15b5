"""The tests' settings, with High Card and its templates."""

from pathlib import Path

import tests.toy_game.install  # noqa: F401
from tests.settings import *  # noqa: F403
from tests.settings import TEMPLATES

TEMPLATES[0]["DIRS"].append(str(Path(__file__).parent / "templates"))
