"""Clubs, their organizers and members, and who may reach what."""
