"""Works out the next round from a tournament's state, by feeding it to `draw`. Nothing here writes."""
