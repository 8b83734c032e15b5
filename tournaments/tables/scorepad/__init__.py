"""Keeping score of a game with real cards."""
