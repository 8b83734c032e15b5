"""Stepping through finished deals."""
