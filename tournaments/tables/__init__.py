"""One table with people at it: online play, the scorepad, seats, clocks and replays."""
