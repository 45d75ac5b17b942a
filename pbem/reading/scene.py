"""What the reading of a mail may know, and what it gives."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import named_command
from pbem.rules.api import AnyRules

_LABEL = re.compile(r"([\w-]+): *+(.*)")


def split_label(line: str) -> tuple[str | None, str]:
    """What may be a game's name before a colon, in lower case, and the rest. "say:" is none."""
    if not (found := _LABEL.fullmatch(line)):
        return None, line
    command = named_command(found[1].lower())
    return (None, line) if command and command.role is not Role.GM else (found[1].lower(), found[2])


class Scene(NamedTuple):
    """The exchange in which a mail stands."""

    rules: AnyRules | None = None  # Of the game that the mail is about.
    state: object | None = None  # Its position, only while the sender is to move.
    players: Sequence[str] = ()  # The names at that table, the sender's too.
    is_gm: bool = False
    is_asked: bool = False  # A question of ours is open, so "sure, count me in" answers it.
    asked_turn: str | None = None  # The turn that it asks about, if it is about one.
    sent: Callable[[], str] = str  # The texts that we mailed in this exchange.
    seat: int | None = None  # The sender's. It matters where several are to move.
    name: str | None = None  # The game's.
    example: Callable[[], str | None] = str  # The turn that the sender's mail shows, if any.


class Miss(NamedTuple):
    """Something that was seen and not acted on."""

    text: str  # As typed.
    advice: str  # A message: why not, and what to type.
    is_order: bool = False


class Reading(NamedTuple):
    sure: Sequence[Instruction] = ()  # To carry out, in order. At most one is a turn.
    doubtful: Sequence[Instruction] = ()  # To ask about. Never a turn if `sure` holds one.
    answer: Literal["yes", "no"] | None = None
    misses: Sequence[Miss] = ()
    chat: str = ""  # What else the person wrote, less greetings, signature and disclaimer.
