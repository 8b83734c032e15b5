"""Backing up and restoring, on SQLite and PostgreSQL."""
