"""Points, tie-breaks and ranks. Pure functions on plain values."""
