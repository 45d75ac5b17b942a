"""Open games, which wait for players. The code calls one a lobby."""
