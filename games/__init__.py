"""One table's game and its log. Knows seats, never people or HTTP."""
