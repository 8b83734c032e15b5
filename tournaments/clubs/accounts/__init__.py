"""Organizers' accounts, invitations, passwords and API tokens."""
