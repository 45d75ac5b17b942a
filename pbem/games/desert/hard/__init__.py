"""The hard bot: a search over whole turns, with an estimate fitted to self-play.

`memory` works out the scores so far, and `node` plays pieces. `walls` and `prospects` list what
each caravan could still win, `estimate` weighs that by `weights`, and `search` picks the turn.
"""

from pbem.games.desert.hard.search import Effort, choose

__all__ = ["Effort", "choose"]
