"""One deal of Trix: four players, 13 cards each, no trumps."""
