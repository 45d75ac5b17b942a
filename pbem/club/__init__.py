"""What lies above single games: members, open games and ratings."""
