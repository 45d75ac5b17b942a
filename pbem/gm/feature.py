"""The commands with which a GM runs and repairs games."""

from pbem.engine.transaction import Feature
from pbem.gm import archive, boards, games, health, listing, pace, queues, repair, results, views


class GmFeature(Feature):
    commands = archive, boards, games, health, listing, pace, queues, repair, results, views
