"""Go. The rules page is templates/go/rules.md."""

from pbem.games.classics.go.ruleset import Go

__all__ = ["Go"]
