"""Bots choose from a seat's view, so they cannot see a hidden card."""
