"""Whether one line is a command, an order, a near miss of either, or prose."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pbem.commands.arguments import as_typed, parse_line
from pbem.commands.command import Command, Instruction, Need, Role
from pbem.commands.registry import COMMANDS, TURN
from pbem.errors import Refusal
from pbem.mail.read.lines import normalise
from pbem.rules import Unreadable
from pbem.rules.registry import ruleset
from pbem.text.messages import joined, msg
from pbem.text.spelling import nearest

ANSWER = Command("yes", Role.ANYONE, Need.NOTHING, "", "", "")
_ALIASES = {"unsubscribe": "stop", "unwatch": "leave"}
_NAME_A_GAME = ("board", "history", "join", "watch", "leave")
_ANSWERS = re.compile(r"(yes|no)(?:,? (?:please|thanks|thank you))?")
_FIRST_WORD = re.compile(r"([a-z]+):?(?: |$)")


class Near(NamedTuple):
    advice: str
    is_order: bool = False
    blocks: bool = False  # It is so like an order that the turn would be a guess without it.


def turn_of(orders: list[str]) -> Instruction:
    return Instruction(TURN, {"text": "\n".join(orders)}, ", ".join(orders))


def read_stored(lines: Iterable[str], ruleset: str | None, is_gm: bool) -> list[Instruction]:
    found = (read_line(text, normalise(text), ruleset, is_gm) for text in lines)
    return [instruction for instruction in found if isinstance(instruction, Instruction)]


def read_line(text: str, plain: str, rules: str | None, is_gm: bool) -> Instruction | Near | None:
    command = _command(text, plain, is_gm)
    if isinstance(command, Instruction):
        return command
    order = _order(plain, rules) if rules else None
    if isinstance(order, Near) and command and plain.split()[0] in ("queue", "preview"):
        return command
    return order or command or _misspelt(plain, is_gm)


@lru_cache(maxsize=4096)
def defuse(rules: str | None, line: str) -> str:
    """A line of ours, in quotes if it would read as a command when it comes back unquoted."""
    plain = normalise(line)
    found = _command(line.strip(), plain, is_gm=True)
    if not isinstance(found, Instruction) and rules and not re.search(r': |"', plain):
        found = _order(plain, rules)
    return f'"{line.strip()[:70]}"' if isinstance(found, Instruction) else line


def _order(plain: str, rules: str) -> Instruction | Near | None:
    try:
        orders = ruleset(rules).parse(plain.rstrip(",;"))
    except Unreadable as error:
        if not error.suggestion:
            return None
        size = len(error.suggestion.split())
        advice = msg('Did you mean "{orders}"?', orders=error.suggestion)
        if '"' in plain:
            return Near(joined([advice, msg("Leave out the quotes.")]), is_order=True)
        close = size > 1 and len(plain.split()) <= size and error.suggestion.islower()
        return Near(advice, is_order=True, blocks=close)
    return turn_of(orders) if orders else None


def _command(text: str, plain: str, is_gm: bool) -> Instruction | Near | None:
    if answer := _ANSWERS.fullmatch(plain):
        return Instruction(ANSWER, {}, answer[1])
    first = _FIRST_WORD.match(plain)
    if first is None or not (command := COMMANDS.get(_ALIASES.get(first[1], first[1]))):
        return None
    rest, typed = plain[first.end() :], "".join(text.split(maxsplit=1)[1:])
    form = msg('The form is "{usage}".', usage=command.usage)
    if command.role is Role.GM:
        if not is_gm:
            return Near(msg('Only a GM can use "{command}".', command=command.name))
        try:
            return Instruction(command, parse_line(command, typed), text)
        except Refusal as error:
            return Near(joined([error.message, form]))
    if not re.fullmatch(command.pattern, rest):
        return Near(form)
    as_given = {"create": as_typed(typed), "set": typed.removesuffix("."), "say": typed}
    key = "name" if command.name in _NAME_A_GAME else "text"
    arguments = {key: as_given.get(command.name, rest)} if command.pattern else {}
    return Instruction(command, arguments, text)


def _misspelt(plain: str, is_gm: bool) -> Near | None:
    words = plain.strip("\"'").split()
    if not 0 < len(words) <= 3:
        return None
    known = [name for name, command in COMMANDS.items() if is_gm or command.role is not Role.GM]
    guess = nearest(words[0], known, 0.75)
    return Near(msg('Did you mean "{usage}"?', usage=COMMANDS[guess].usage)) if guess else None
