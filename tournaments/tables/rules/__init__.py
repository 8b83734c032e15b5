"""Choosing a game's options, and putting its rules into words."""
