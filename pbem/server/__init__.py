"""One pass, the daemon that repeats it, and upkeep of the whole server."""
