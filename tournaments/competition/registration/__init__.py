"""People entering themselves, and the waiting list."""
