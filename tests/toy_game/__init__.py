"""High Card, a third game that exists only here. It shows all that adding a game takes."""
