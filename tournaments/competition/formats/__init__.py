"""Choosing a tournament's stages, seeds and ranking."""
