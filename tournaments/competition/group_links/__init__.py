"""One link for everyone: people pick their names, and an organizer lets them in."""
