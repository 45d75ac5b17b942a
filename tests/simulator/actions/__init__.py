"""All that can happen in a step.

An action is a function of the world and a random generator, marked `@action(weight)`. It returns
one line for the story, or None if it cannot happen now. It draws only from that generator, so the
steps before it can be left out.
"""

from tests.simulator.actions import (
    digests,
    faults,
    gm,
    members,
    others,
    players,
    season,
    tables,
    tournaments,
)
from tests.simulator.actions.table import ACTIONS

__all__ = [
    "ACTIONS",
    "digests",
    "faults",
    "gm",
    "members",
    "others",
    "players",
    "season",
    "tables",
    "tournaments",
]
