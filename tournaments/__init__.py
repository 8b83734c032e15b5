"""People and competition: clubs, tournaments, standings, ratings, and the site that serves them."""

__version__ = "0.1.0.dev0"
