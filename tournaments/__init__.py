"""People and competition: clubs, tournaments, standings, ratings, and the site that serves them."""
