"""What is meant for people: the text of `say`, `tell` and `gm`, and chat beside the commands."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pbem.commands.command import Instruction
from pbem.commands.grammar import FREE_TEXT, GM_SPEECH, Malformed, named_command, read_command
from pbem.commands.registry import COMMANDS
from pbem.reading.commands import is_greeting_to_pass_on
from pbem.reading.kinds import HARMLESS, Kind
from pbem.reading.mentions import terms_of
from pbem.reading.parts import Part
from pbem.reading.sentences import kinds_of
from pbem.reading.signature import signs_off
from pbem.reading.words import word_set

_TO_THE_GM = re.compile(
    r"(?:dear|hi|hello|hey|hallo|liebe|lieber) (?:gm|game ?master|spielleit(?:er|erin|ung))\b"
    r"|gm, "
)
_NO_NAME = word_set(
    """me us you him her them it my your our the a an that this what how why when where who if
    whether about everyone everybody all someone somebody mir uns ihm ihr ihnen"""
)


def spoken(name: str, text: str) -> Instruction:
    return Instruction(COMMANDS[name], {"text": text}, f"{name} {text}")


def gather_speeches(parts: Sequence[Part]) -> None:
    """Give each `say`, `tell` and `gm` its following passages, up to a command or the signature."""
    for index, part in enumerate(parts):
        command = part.command.command if part.command else named_command(part.plain)
        is_bare = part.malformed is not None and " " not in part.plain
        if part.is_used or not (
            command and command.name in FREE_TEXT and (part.command or is_bare)
        ):
            continue
        first = str(part.command.arguments["text"]) if part.command else ""
        if part.command and is_greeting_to_pass_on(part.text):
            first = part.text
        if text := (first + _take(parts[index + 1 : _end_of(parts, index, is_bare)])).strip():
            part.command, part.malformed = spoken(command.name, text), None


def gather_gm_speeches(parts: Sequence[Part]) -> None:
    """The same for a GM's messages, which may also begin on the line after "answer Ann"."""
    end = 0  # A line within a message begins no other, or each would read all the rest again.
    for index, part in enumerate(parts):
        found, is_bare = part.command or part.malformed, part.command is None
        if index < end or part.is_used or not found or found.command.name not in GM_SPEECH:
            continue
        end = _end_of(parts, index, is_bare)
        if more := _take(parts[index + 1 : end]):
            with suppress(Malformed):
                part.command, part.malformed = read_command(part.text + more, None, True), None


def _end_of(parts: Sequence[Part], index: int, is_bare: bool) -> int:
    """The index after the last passage of the message that begins at `index`."""
    end = index + 1
    while end < len(parts) and _goes_on(parts[end]):
        end += 1
    while end > index + 1 + is_bare and (parts[end - 1].is_courtesy or parts[end - 1].is_signature):
        end -= 1
    return end


def _take(following: Sequence[Part]) -> str:
    """The rest of a message, whose passages are then used up."""
    pieces = []
    for later in following:
        passage, later.is_used = later.passage, not (later.orders or later.command)
        pieces += [
            " " if passage.may_continue else "\n" * (1 + passage.opens_paragraph),
            later.text,
        ]
    return "".join(pieces)


def _goes_on(part: Part) -> bool:
    if part.passage.may_continue:
        return not (part.command and part.command.command.name in FREE_TEXT)
    if part.orders or part.command or part.is_below_name or not part.sentences:
        return False
    kinds = kinds_of(part.sentences)
    is_named = not all(map(str.isdigit, terms_of(part.sentences)))
    is_order = is_named and Kind.TERM in kinds and kinds <= HARMLESS | {Kind.GUESS, Kind.CORRECTION}
    return not (is_order or signs_off(part.sentences))


def letter_to_gm(parts: Sequence[Part]) -> Instruction | None:
    """A mail that opens with "Dear GM" is for the GM, though it holds no command."""
    text = chat_in(parts)
    return spoken("gm", text) if text and _TO_THE_GM.match(parts[0].plain) else None


def tell_to_a_stranger(parts: Sequence[Part]) -> Instruction | None:
    """A mail that is all one `tell`, to a name that no player has. Its refusal lists the names."""
    said = [part for part in parts if not (part.is_courtesy or part.is_signature)]
    if len(said) != 1 or named_command(said[0].plain) is not COMMANDS["tell"]:
        return None
    rest = said[0].text.split()[1:]
    is_name = len(rest) > 1 and rest[0].lower().rstrip(",:") not in _NO_NAME
    return spoken("tell", " ".join(rest)) if is_name else None


def chat_in(parts: Sequence[Part]) -> str:
    pieces = []
    for part in parts:
        kinds = kinds_of(part.sentences)
        is_framing = kinds <= HARMLESS - {Kind.SOCIAL, Kind.COMPLIMENT} and bool(
            kinds & {Kind.WILL, Kind.FILLER}
        )
        if part.is_prose and not (
            part.is_used or part.is_answer or part.is_below_name or is_framing
        ):
            pieces += ["\n" * (1 + part.passage.opens_paragraph), part.text]
    return "".join(pieces).strip()
