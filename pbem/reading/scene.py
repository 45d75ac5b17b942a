"""The input and the output of reading a mail: the `Scene` and the `Reading`."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import named_command
from pbem.rules import SeenTurn
from pbem.rules.api import AnyRules
from pbem.text.messages import as_orders, joined, msg

Answer = Literal["yes", "no", "send"]
_LABEL = re.compile(r"([\w-]+): *+(.*)")


def split_label(line: str) -> tuple[str | None, str]:
    """What may be a game's name before a colon, in lower case, and the rest. "say:" is none."""
    if not (found := _LABEL.fullmatch(line)):
        return None, line
    command = named_command(found[1].lower())
    return (None, line) if command and command.role is not Role.GM else (found[1].lower(), found[2])


class Scene(NamedTuple):
    """What the reader knows besides the mail: its game, its writer and our open question."""

    rules: AnyRules | None = None  # Of the game that the mail is about.
    state: object | None = None  # Its position, only while the sender is to move.
    seat: int | None = None  # The sender's. It matters where several are to move.
    past: Callable[[], Sequence[SeenTurn]] = tuple  # The game's turns, as the sender knows them.
    name: str | None = None  # The game's.
    example: Callable[[], str | None] = str  # The turn that the sender's mail shows, if any.
    players: Sequence[str] = ()  # The names at that table, the sender's too.
    server: str = ""  # Our own name, which a greeting may hold.
    writer: Sequence[str] = ()  # The sender's names.
    signatures: Collection[str] = ()  # The hashes of the blocks that they have confirmed.
    pending: Collection[str] = ()  # Those in our open question. They count only below an answer.
    confirms: bool = True  # False after "set confirm off".
    is_a_game: Callable[[str], bool] = lambda name: False  # Open games and tournaments count.
    is_gm: bool = False
    asked: Sequence[Instruction] = ()  # What a yes to our open question would carry out.
    sent: Callable[[], str] = str  # The texts that we mailed in this exchange.

    @property
    def asked_turn(self) -> str | None:
        return next((each.text for each in self.asked if each.command.is_turn), None)

    def an_example(self) -> str | None:
        turn = self.example()
        shown = msg('A legal turn would be: "{turn}"', turn=as_orders(turn or ""))
        why = msg("That example only shows the form. It is no advice.")
        return joined([shown, why], "\n") if turn else None


class Miss(NamedTuple):
    """Something that was seen and not acted on."""

    text: str  # As typed.
    advice: str  # A message: why not, and what to type.
    is_order: bool = False


class Reading(NamedTuple):
    sure: Sequence[Instruction] = ()  # To carry out, in order. At most one is a turn.
    doubtful: Sequence[Instruction] = ()  # To ask about. Never a turn if `sure` holds one.
    answer: Answer | None = None
    misses: Sequence[Miss] = ()
    unknown: str = ""  # The text that is not accounted for.
    chat: str = ""  # Those of its passages that are meant for people.
    remark: str = ""  # The same without any secret order, as `send` would pass it on.
    blocks: Sequence[str] = ()  # The hashes of what may be a signature or a banner in it.
    is_faint: bool = False  # Its doubtful turn may be chance, a question, or taken back.
    is_hedged: bool = False  # It has a yes or no that does not count as its answer.
    agrees: bool = False  # It says yes, and whatever else it says shows no doubt.
    shows_orders: bool = False  # A message in it may show its writer's secret orders.
    takes_back: bool = False  # It has words that withdraw a turn.
    language: str | None = None  # The writer seems to want their mail in this one.
