"""The plug-in API. Rules are pure: no files, no clock, no mail. See docs/adding-a-game.md."""

from pbem.rules.api import (
    Ambiguous,
    BadOptions,
    Event,
    Illegal,
    Incomplete,
    Lateness,
    Option,
    Outcome,
    ReadFile,
    Rules,
    UnknownBoard,
    Unreadable,
)
from pbem.rules.dice import Dice
from pbem.rules.numbering import Numbering, is_move_number, move_list, sheet_items
from pbem.rules.programs import ProgramFailed, find_program, run_program
from pbem.rules.result import Result, Scoresheet, SeenTurn
from pbem.rules.sealed import SealedRules
from pbem.rules.steps import Barred, Place, Plate, Progress, Step
from pbem.rules.vocabulary import Meaning, Vocabulary
from pbem.text.messages import Message, as_orders, joined, msg, plural, translated
from pbem.text.spelling import nearest, not_one_of
from pbem.text.yaml_read import BadValue, checked_by

__all__ = [
    "Ambiguous",
    "BadOptions",
    "BadValue",
    "Barred",
    "Dice",
    "Event",
    "Illegal",
    "Incomplete",
    "Lateness",
    "Meaning",
    "Message",
    "Numbering",
    "Option",
    "Outcome",
    "Place",
    "Plate",
    "ProgramFailed",
    "Progress",
    "ReadFile",
    "Result",
    "Rules",
    "Scoresheet",
    "SealedRules",
    "SeenTurn",
    "Step",
    "UnknownBoard",
    "Unreadable",
    "Vocabulary",
    "as_orders",
    "checked_by",
    "find_program",
    "is_move_number",
    "joined",
    "move_list",
    "msg",
    "nearest",
    "not_one_of",
    "plural",
    "run_program",
    "sheet_items",
    "translated",
]
