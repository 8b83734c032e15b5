"""Friendly and practice games, which belong to no tournament."""
