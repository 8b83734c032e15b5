"""Parsing a spreadsheet of a club's past results, in any of its layouts."""
