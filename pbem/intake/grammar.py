"""Which typed lines are commands, which are near misses, and which are prose."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from pbem.commands.registry import COMMANDS, TURN, Command
from pbem.errors import Refusal
from pbem.mail.read.lines import Line, normalise
from pbem.rules import Unreadable
from pbem.rules.registry import ruleset
from pbem.text.spelling import nearest, not_one_of

Arguments = dict[str, str | bool | list[str] | None]
ANSWER = Command("yes", "anyone", "", "", "")
_ALIASES = {"unsubscribe": "stop", "unwatch": "leave"}
_ANSWERS = re.compile(r"(yes|no)(?:,? (?:please|thanks|thank you))?")
_FIRST_WORD = re.compile(r"([a-z]+):?(?: |$)")
_ARGUMENT = re.compile(r"'[^']*'(?= |$)|\"[^\"]*\"(?= |$)|\S+")
_KEYBOARD = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e\u2013\u2011", "'''\"\"\"--")


class Instruction(NamedTuple):
    command: Command
    arguments: Arguments
    text: str


class Miss(NamedTuple):
    text: str
    advice: str
    is_order: bool = False
    blocks: bool = False  # It is so like an order that the turn would be a guess without it.


class Reading(NamedTuple):
    instructions: list[Instruction]
    misses: list[Miss]


def read_lines(
    lines: Iterable[Line], rules: str | None, is_gm: bool, is_echo: Callable[[Line], bool]
) -> Reading:
    """The commands in order, with all of a turn's orders as one."""
    reading, previous = Reading([], []), None
    orders: list[str] = []
    for line in lines:
        found = read_line(line.text, line.plain, rules, is_gm)
        follows_command, previous = previous, None
        if found is None or is_echo(line):
            continue
        if isinstance(found, Instruction) and not follows_command and _is_tail(line, found):
            found = Miss(line.text, "It reads as the end of a sentence. Put it on its own.")
        if isinstance(found, Miss):
            reading.misses.append(found)
            continue
        previous = found.command.name != "say"
        if found.command is not TURN or not orders:
            reading.instructions.append(found)
        if found.command is TURN:
            orders.append(found.text)
    turn = _turn(orders)
    reading.instructions[:] = [turn if i.command is TURN else i for i in reading.instructions]
    return reading


def _turn(orders: list[str]) -> Instruction:
    return Instruction(TURN, {"text": "\n".join(orders)}, ", ".join(orders))


def _is_tail(line: Line, found: Instruction) -> bool:
    """Whether wrapping put a sentence's last words on this line, as in "... will be a / draw."."""
    one_closing_word = " " not in line.plain and line.text.endswith(".")
    return line.continues and (found.command is not TURN or one_closing_word)


def read_texts(texts: Iterable[str], rules: str | None, is_gm: bool) -> list[Instruction]:
    found = (read_line(text, normalise(text), rules, is_gm) for text in texts)
    return [instruction for instruction in found if isinstance(instruction, Instruction)]


def read_line(text: str, plain: str, rules: str | None, is_gm: bool) -> Instruction | Miss | None:
    command = _command(text, plain, rules, is_gm)
    if isinstance(command, Instruction):
        return command
    order = _order(text, plain, rules) if rules else None
    if isinstance(order, Miss) and command and plain.split()[0] in ("queue", "preview"):
        return command
    return order or command or _misspelt(text, plain, is_gm)


@lru_cache(maxsize=4096)
def defuse(rules: str | None, line: str) -> str:
    """A line of ours, in quotes if it would read as a command when it comes back unquoted."""
    plain = normalise(line)
    found = _command(line.strip(), plain, rules, is_gm=True)
    if not isinstance(found, Instruction) and rules and not re.search(r': |"', plain):
        found = _order(line, plain, rules)
    return f'"{line.strip()[:70]}"' if isinstance(found, Instruction) else line


def _order(text: str, plain: str, rules: str) -> Instruction | Miss | None:
    try:
        orders = ruleset(rules).parse(plain.rstrip(",;"))
    except Unreadable as error:
        if not error.suggestion:
            return None
        size, advice = len(error.suggestion.split()), f'Did you mean "{error.suggestion}"?'
        if '"' in plain:
            return Miss(text, f"{advice} Leave out the quotes.", is_order=True)
        close = size > 1 and len(plain.split()) <= size and error.suggestion.islower()
        return Miss(text, advice, is_order=True, blocks=close)
    return _turn(orders) if orders else None


def _command(text: str, plain: str, rules: str | None, is_gm: bool) -> Instruction | Miss | None:
    if answer := _ANSWERS.fullmatch(plain):
        return Instruction(ANSWER, {}, answer[1])
    first = _FIRST_WORD.match(plain)
    if first is None or not (command := COMMANDS.get(_ALIASES.get(first[1], first[1]))):
        return None
    rest, typed = plain[first.end() :], "".join(text.split(maxsplit=1)[1:])
    if command.role == "gm":
        if not is_gm:
            return Miss(text, f'Only a GM can use "{command.name}".')
        try:
            return Instruction(command, _gm_arguments(command, typed), text)
        except Refusal as error:
            return Miss(text, f'{error} The form is "{command.usage}".')
    if not re.fullmatch(command.pattern, rest):
        return Miss(text, f'The form is "{command.usage}".')
    if command.name in ("set", "create"):
        rest = _as_typed(typed) if command.name == "create" else typed.removesuffix(".")
    arguments: Arguments = {"text": typed if command.name == "say" else rest}
    return Instruction(command, arguments if command.pattern else {}, text)


def _misspelt(text: str, plain: str, is_gm: bool) -> Miss | None:
    words = plain.strip("\"'").split()
    if not 0 < len(words) <= 3:
        return None
    known = [name for name, command in COMMANDS.items() if is_gm or command.role != "gm"]
    guess = nearest(words[0], known, 0.75)
    return Miss(text, f'Did you mean "{COMMANDS[guess].usage}"?') if guess else None


def _as_typed(text: str) -> str:
    """Undo what phones and mail clients do to a command line."""
    text = re.sub(r"(?<!\S)[\u2013\u2014](?=\w)", "--", unicodedata.normalize("NFKC", text))
    return re.sub(r" ?<mailto:[^<>]*>", "", text.translate(_KEYBOARD)).removesuffix(".")


def _unquoted(words: list[str]) -> str:
    text = " ".join(words)
    return (
        text[1:-1] if len(words) == 1 and len(text) > 1 and text[0] == text[-1] in "'\"" else text
    )


def _gm_arguments(command: Command, typed: str) -> Arguments:
    flags = {param.flag: param for param in command.params if param.flag and param.by_mail}
    given: dict[str, list[str]] = {param.name: [] for param in command.params}
    words, loose = _ARGUMENT.findall(_as_typed(typed)), []
    while words:
        word = words.pop(0)
        flag, equals, value = word.partition("=")
        if (param := flags.get(flag.lower())) is None:
            if flags and word.startswith("--"):
                raise Refusal(not_one_of("flag", flag, flags))
            loose.append(word)
        elif param.kind == "flag" or equals:
            given[param.name].append(value)
        else:
            # A player's name and address may come without quotes.
            size = next((i for i, w in enumerate(words) if w.startswith("--")), len(words))
            size = size if param.name == "players" else min(size, 1)
            if not size:
                raise Refusal(f"{flag} needs a value.")
            given[param.name].append(_unquoted(words[:size]))
            del words[:size]
    arguments: Arguments = {}
    for param in command.params:
        values = given[param.name]
        if not param.flag and loose:
            size = len(loose) if param.kind == "text" else 1
            values, loose = [_unquoted(loose[:size])], loose[size:]
        if param.required and not values:
            raise Refusal(f"{param.flag or param.metavar} is missing.")
        single = bool(values) if param.kind == "flag" else next(reversed(values), None)
        arguments[param.name] = values if param.kind == "options" else single
    if loose:
        raise Refusal(f'"{loose[0][:40]}" is one word too many.')
    return arguments
