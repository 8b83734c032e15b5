"""Previewing, starting and withdrawing rounds, by hand or on a schedule."""
