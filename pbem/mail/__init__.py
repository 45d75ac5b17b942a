"""Reading, composing, fetching and sending mail. Nothing here knows a game."""
