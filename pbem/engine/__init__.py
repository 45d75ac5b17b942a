"""Transactions, and all that follows from a change to a game: clocks, tokens and mail."""
