"""Umpired games: the commands of umpires and their players, and the umpire's mail."""
