"""A player's page: games, results and statistics."""
