"""Checkers, or English draughts, by the WCDF's rules. See templates/checkers/rules.md."""

from pbem.games.classics.checkers.ruleset import Checkers

__all__ = ["Checkers"]
