"""Backgammon: one game, or a match with the cube. See templates/backgammon/rules.md."""

from pbem.games.classics.backgammon.ruleset import Backgammon

__all__ = ["Backgammon"]
