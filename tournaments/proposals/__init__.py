"""Works out the next round from how a tournament has gone, by feeding it to `draw`. Nothing here writes."""
