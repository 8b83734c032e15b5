"""Erasing and merging people, the sample club, and simulation."""
