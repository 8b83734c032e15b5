"""A player's home page."""
