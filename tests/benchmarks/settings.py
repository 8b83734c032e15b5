"""The product's site, plus the bare view that a move is compared with."""

from tournaments.config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.bare_view"
