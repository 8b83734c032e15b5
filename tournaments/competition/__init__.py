"""Tournaments: entrants, stages, rounds, corrections and standings."""
