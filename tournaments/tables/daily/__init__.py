"""Today's deal: one deal of each game a day, which each member of a club plays once against the bots."""
