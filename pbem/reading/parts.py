"""A mail's passages, each sorted as a command, exact orders, a signature or prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from pbem.commands.command import Instruction
from pbem.commands.grammar import FIRST_ANSWERS, Malformed, exact_orders, turn_of
from pbem.commands.registry import TURN
from pbem.mail.read.lines import Line, normalise
from pbem.reading import signature
from pbem.reading.commands import command_in, is_figure_of_speech
from pbem.reading.judge import Orders
from pbem.reading.kinds import HARMLESS, Kind
from pbem.reading.scene import Scene
from pbem.reading.sentences import Sentence, Splitter, kinds_of
from pbem.reading.wrapping import FULL, Passage, passages

_SPOKEN = frozenset(Kind) - HARMLESS - {Kind.UNKNOWN, Kind.NAME, Kind.GUESS}


@dataclass(slots=True)
class Part:
    passage: Passage
    plain: str
    sentences: Sequence[Sentence] = ()
    orders: Orders = ()
    command: Instruction | None = None
    malformed: Malformed | None = None
    is_courtesy: bool = False  # A greeting, thanks or a farewell, and nothing else.
    is_signature: bool = False  # A name, a title, an address, or what a program added.
    is_below_name: bool = False  # It follows the sign-off, and is no postscript.
    may_be_initials: bool = False  # Its orders, such as JC, may be how the writer signs.
    is_used: bool = False  # It has gone into an instruction.
    is_turn: bool = False  # That instruction is the turn.
    is_answer: bool = False  # It begins with yes or no, which `sentences` then leaves out.

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def is_prose(self) -> bool:
        return not (self.orders or self.command or self.is_courtesy or self.is_signature)


def parts_of(lines: Sequence[Line], scene: Scene, split: Splitter) -> list[Part]:
    rules = type(scene.rules) if scene.rules else None

    @cache
    def attempt(text: str) -> Instruction | Malformed | None:
        plain = normalise(text)
        try:
            found: Instruction | Malformed | None = command_in(
                text, rules, scene.is_gm, scene.players
            )
        except Malformed as error:
            found = error
        if isinstance(found, Instruction) or FIRST_ANSWERS.fullmatch(plain):
            return found
        return turn_of(orders) if (orders := exact_orders(rules, text)) else found

    def exact(text: str) -> Instruction | None:
        return found if isinstance(found := attempt(text), Instruction) else None

    parts = []
    for passage in passages(lines, exact, split):
        part, found = Part(passage, normalise(passage.text)), attempt(passage.text)
        if isinstance(found, Instruction) and found.command is TURN:
            part.orders = tuple(str(found.arguments["text"]).split("\n"))
        elif isinstance(found, Instruction):
            part.command = found
        else:
            part.malformed = found
        parts.append(part)
    _sort_prose(parts, split)
    _mark_initials(parts, scene)
    return parts


def _mark_initials(parts: list[Part], scene: Scene) -> None:
    """Initials that read as an order are a signature right after a turn, and otherwise a doubt."""
    names = scene.players[scene.seat - 1 : scene.seat] if scene.seat else scene.players
    has_begun = has_orders = False
    for above, part in pairwise(parts):
        if not above.is_courtesy:
            has_begun, has_orders = True, bool(above.orders)
        is_apart = part.passage.opens_paragraph or not above.orders
        if part.orders and has_begun and is_apart and signature.is_initials(part.text, names):
            part.may_be_initials = True
            if has_orders:
                part.orders, part.is_signature = (), True


def _sort_prose(parts: list[Part], split: Splitter) -> None:
    """Mark courtesies and the signature, which can only follow something that was said."""
    has_begun = has_ended = in_boilerplate = False
    has_orders = any(part.orders for part in parts)
    for part in parts:
        if part.command and is_figure_of_speech(part.command, part.text, has_begun):
            part.command = None
        in_boilerplate &= not part.passage.opens_paragraph
        if part.orders or part.command:
            part.is_below_name, has_begun, in_boilerplate = has_ended, True, False
            continue
        if signature.is_boilerplate(part.plain) or (in_boilerplate and has_begun):
            part.is_signature, in_boilerplate = True, len(part.plain) >= FULL
            has_ended |= has_begun
            continue
        if part.malformed and re.search(r" --[a-z]", part.plain):
            has_begun = True  # A line with a flag is a command line, and no sentence about a turn.
            continue
        part.sentences = split(part.text)
        kinds = kinds_of(part.sentences)
        has_ended &= not signature.is_postscript(part.plain)
        part.is_below_name = has_ended
        if signature.is_courtesy(part.sentences):
            part.is_courtesy = True
            has_ended |= has_begun and signature.signs_off(part.sentences)
        elif (has_begun or has_orders) and _is_signature(part, kinds):
            part.is_signature = True
            has_ended |= has_begun and Kind.NAME in kinds
        else:
            has_begun = True


def _is_signature(part: Part, kinds: frozenset[Kind]) -> bool:
    if not signature.is_contact(part.text, part.plain) or (
        kinds <= HARMLESS and not part.is_below_name
    ):
        return False
    return part.is_below_name or not kinds & _SPOKEN
