"""The club's people: who they are, their settings, and how they move or leave."""
