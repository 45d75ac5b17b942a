"""A mail's passages, each sorted as a command, exact orders or prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from pbem.commands.command import Instruction, Role, Takes
from pbem.commands.grammar import (
    FIRST_ANSWERS,
    Malformed,
    exact_orders,
    named_command,
)
from pbem.mail.read.lines import Line, normalise
from pbem.reading import signatures
from pbem.reading.clauses import Clause, clauses_of
from pbem.reading.commands import command_in, is_figure_of_speech, is_title
from pbem.reading.judge import Orders
from pbem.reading.lexicon import COURTESIES, IN_A_LOOSE_ORDER, NICETIES, Kind
from pbem.reading.scene import Scene
from pbem.reading.tokens import Tokeniser, words_in
from pbem.reading.wrapping import Passage, Shape, passages

_MAY_WRAP = (Takes.ORDERS, Takes.NAMES, Takes.VALUE)
_PIECES = re.compile(r"(?<=[^\W\d][:.!]) |(?<=\d[.!,]) (?=[^\W\d])")
_BRIEF = 70  # Characters.


@dataclass(slots=True)
class Part:
    passage: Passage
    clauses: Sequence[Clause]
    place: int = 0  # Among the parts of its mail.
    orders: Orders = ()
    command: Instruction | None = None
    malformed: Malformed | None = None  # It begins with a command's name, and is not that command.
    is_below_name: bool = False  # It follows the sign-off or the writer's name.
    is_postscript: bool = False  # It is a postscript, or follows one.
    is_spoken: bool = False  # It is more of the message of a `say` above it.
    is_turn: bool = False  # The mail's turn was taken from it.
    is_known: bool = False  # All its words are accounted for.

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def kinds(self) -> frozenset[Kind]:
        return frozenset().union(*(clause.kinds for clause in self.clauses))

    @property
    def is_courtesy(self) -> bool:
        return not (self.orders or self.command) and self.kinds <= COURTESIES

    @property
    def is_message(self) -> bool:
        """Whether it begins or continues the text of `say`, `tell` or `gm`."""
        return self.is_spoken or bool(self.command and self.command.command.is_chat)

    @property
    def is_prose(self) -> bool:
        return not (self.orders or self.command or self.is_courtesy)

    @property
    def is_brief(self) -> bool:
        """A longer passage may be a disclaimer, whose "delete it" takes no turn back."""
        return len(self.text) <= _BRIEF and not self.is_signature

    @property
    def is_signature(self) -> bool:
        return self.is_below_name and not self.is_postscript


class Sorter:
    """Sorts the lines of mails in one scene, and works each text out only once."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._tokenise = scene, Tokeniser(scene)
        self._rules = type(scene.rules) if scene.rules else None
        self.clauses = cache(lambda text: list(clauses_of(self._tokenise(text))))
        self._exact = cache(self._read_exactly)

    def parts(self, lines: Sequence[Line], strays: Sequence[Line]) -> list[Part]:
        """Sort lines into parts, leaving out device lines and the writer's confirmed signatures.

        `strays` stand outside the body, and count as if they stood below the name.
        """
        found, more = (
            list(passages([e for e in each if not signatures.is_device_line(e)], self._shape))
            for each in (lines, strays)
        )
        in_body = len(found)
        found += more
        top, end = signatures.known_blocks([each.text for each in found], self._scene.signatures)
        body = found[top : min(in_body, end)]
        parts = [self._part(piece) for each in body for piece in self._pieces(each)]
        outside = [self._part(each) for each in found[in_body:end]]
        self._mark_the_close(parts + outside)
        for part in outside:
            part.is_below_name, part.command = True, None
        return parts + outside

    def _read_exactly(self, text: str) -> Instruction | Malformed | Orders | None:
        try:
            found: Instruction | Malformed | None = command_in(text, self._scene)
        except Malformed as error:
            found = error
        if isinstance(found, Instruction) or FIRST_ANSWERS.fullmatch(normalise(text)):
            return found
        return tuple(exact_orders(self._rules, text)) or found

    def _shape(self, text: str) -> Shape:
        found, command = self._exact(text), named_command(normalise(text))
        if isinstance(found, tuple) and not isinstance(found, Instruction):
            return Shape.ORDERS
        is_attempt = isinstance(found, Malformed) and (text[0].islower() or "--" in text)
        if command and (isinstance(found, Instruction) or is_attempt):
            if command.takes is Takes.MESSAGE:
                return Shape.MESSAGE
            if command.takes in _MAY_WRAP or (command.role is Role.GM and self._scene.is_gm):
                return Shape.LONG_COMMAND
        if isinstance(found, Instruction) or FIRST_ANSWERS.fullmatch(normalise(text)):
            return Shape.COMMAND
        is_courtesy = all(clause.kinds <= COURTESIES for clause in self.clauses(text))
        return Shape.COURTESY if is_courtesy else Shape.PROSE

    def _pieces(self, passage: Passage) -> Iterator[Passage]:
        """Split an exact order off its line, as in "My move: play 5", if there is no vocabulary."""
        is_plain = self._rules and not self._rules.vocabulary and not self._exact(passage.text)
        pieces = _PIECES.split(passage.text, 8) if is_plain else []
        if not any(exact_orders(self._rules, piece) for piece in pieces):
            pieces = [passage.text]
        yield passage._replace(text=pieces[0])
        yield from (Passage(piece, opens_paragraph=False) for piece in pieces[1:])

    def _part(self, passage: Passage) -> Part:
        part, found = Part(passage, self.clauses(passage.text)), self._exact(passage.text)
        if isinstance(found, Instruction):
            part.command = None if is_figure_of_speech(found, part.text) else found
        elif isinstance(found, Malformed):
            part.malformed = found
        else:
            part.orders = found or ()
        return part

    def _mark_the_close(self, parts: Sequence[Part]) -> None:
        has_closed = has_postscript = has_begun = False
        for place, part in enumerate(parts):
            part.place = place
            if has_begun and part.kinds == {Kind.WRITER} and part.passage.text[0].isupper():
                part.orders, part.command = (), None  # Ann Smith's "AS" is no ace of spades.
            has_postscript |= has_begun and signatures.is_postscript(part.text)
            is_named = self._is_name_with_title(part) or (has_begun and self._may_sign(part))
            part.is_below_name, part.is_postscript = has_closed or is_named, has_postscript
            is_close = part.is_courtesy and bool(part.kinds & {Kind.SIGN_OFF, Kind.WRITER})
            has_closed |= is_named or is_close
            has_begun |= not part.is_courtesy

    def _may_sign(self, part: Part) -> bool:
        """Whether orders such as "JC" may be Jo's initials. Her surname need not be known."""
        is_short = bool(part.orders) and re.fullmatch("[A-Z]{2,3}", part.text) is not None
        return is_short and any(
            name[0] == part.text[0].lower() for name in self._tokenise.own_names
        )

    def _is_name_with_title(self, part: Part) -> bool:
        """Whether the part is like "Dr Ann Smith, Treasurer", which closes the letter."""
        names = self._tokenise.own_names
        is_letter = part.kinds & NICETIES and part.kinds <= IN_A_LOOSE_ORDER  # "Hi! e7. Best, Ann"
        is_prose = part.is_prose and not is_letter
        return is_prose and is_title(part.text) and not names.isdisjoint(words_in(part.text))
