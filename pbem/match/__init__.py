"""A game in progress. Records are frozen, each change returns a new game, and there is no I/O."""
