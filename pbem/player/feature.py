"""The commands of a game's players."""

from pbem.engine.transaction import Feature
from pbem.player import draws, following, info, plans, subscription, talk, todo, turns, undo


class PlayerFeature(Feature):
    commands = draws, following, info, plans, subscription, talk, todo, turns, undo
