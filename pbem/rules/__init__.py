"""The plug-in API. Rules are pure: no files, no clock, no mail. See docs/adding-a-game.md."""

from pbem.rules.api import (
    BadOptions,
    Event,
    Illegal,
    Incomplete,
    Option,
    Outcome,
    ReadFile,
    Rules,
    Unreadable,
)
from pbem.rules.dice import Dice

__all__ = [
    "BadOptions",
    "Dice",
    "Event",
    "Illegal",
    "Incomplete",
    "Option",
    "Outcome",
    "ReadFile",
    "Rules",
    "Unreadable",
]
