"""The plug-in API. Rules are pure: no files, no clock, no mail. See docs/adding-a-game.md."""

from pbem.rules.api import (
    Ambiguous,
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
from pbem.rules.result import Result, Scoresheet, SeenTurn
from pbem.rules.sealed import SealedRules
from pbem.rules.steps import Place, Progress, Step
from pbem.rules.vocabulary import Meaning, Vocabulary
from pbem.text.messages import Message, joined, msg, plural
from pbem.text.spelling import nearest, not_one_of
from pbem.text.yaml_checks import BadValue, checked_by

__all__ = [
    "Ambiguous",
    "BadOptions",
    "BadValue",
    "Dice",
    "Event",
    "Illegal",
    "Incomplete",
    "Meaning",
    "Message",
    "Option",
    "Outcome",
    "Place",
    "Progress",
    "ReadFile",
    "Result",
    "Rules",
    "Scoresheet",
    "SealedRules",
    "SeenTurn",
    "Step",
    "Unreadable",
    "Vocabulary",
    "checked_by",
    "joined",
    "msg",
    "nearest",
    "not_one_of",
    "plural",
]
