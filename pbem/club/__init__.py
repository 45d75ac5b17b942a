"""What lies above single games: members and open games."""
