"""Penalties, forfeits and other corrections, with their consequences."""
