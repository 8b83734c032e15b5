"""The rules pages of a tournament, a table and a game."""
