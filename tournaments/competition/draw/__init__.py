"""Who sits where. Pure functions on plain values."""
