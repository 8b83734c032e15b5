"""Leagues, whose entrants start their own games. The games are stored as the tables of one round."""
