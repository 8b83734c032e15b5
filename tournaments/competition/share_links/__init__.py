"""Replacing the links by which outsiders follow a tournament or a table."""
