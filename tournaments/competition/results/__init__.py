"""A tournament's state, and its standings, bracket and editions."""
