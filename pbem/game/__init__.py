"""A game in progress: seats, log, clock and replay. No I/O."""
