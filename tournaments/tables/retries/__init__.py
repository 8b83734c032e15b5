"""Retry my mistakes: positions from a player's own games, which come back until they are answered well."""
