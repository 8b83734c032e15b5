"""Playing at a table, and showing it to one visitor."""
