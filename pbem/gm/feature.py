"""The commands with which a GM runs and repairs games."""

from pbem.engine.transaction import Feature
from pbem.gm import archive, games, health, listing, queues, repair, views


class GmFeature(Feature):
    commands = archive, games, health, listing, queues, repair, views
