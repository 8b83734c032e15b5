"""Importing and downloading game records."""
