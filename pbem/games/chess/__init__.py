"""Chess and Chess960, by the FIDE Laws as python-chess keeps them. It needs `pbem[chess]`.

Options: `variant` and `position`.
"""

from pbem.games.chess.ruleset import Chess

__all__ = ["Chess"]
