"""Leagues, Swiss tournaments and knockouts. docs/tournaments.md states their rules."""
