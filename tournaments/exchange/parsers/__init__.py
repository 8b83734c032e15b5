"""Spreadsheets and lists as people save them, turned into plain values. Nothing here needs a database."""
