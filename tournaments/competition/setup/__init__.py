"""Creating, copying, changing and discarding a tournament."""
