"""Lines are the client's. This gives back the passages that the person typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import FIRST_ANSWERS, FREE_TEXT, named_command
from pbem.commands.registry import TURN
from pbem.intake.reading.sentences import Splitter
from pbem.intake.reading.signature import is_title
from pbem.intake.reading.words import COURTESIES, HARMLESS, PLEASANTRIES, Kind
from pbem.mail.read.lines import Line

FULL = 55  # A line of this width may be full in any client.
_USUAL, _WIDEST = 70, 100
_SHORT = 20  # A shorter line is taken as typed, unless its words or its neighbours say otherwise.
_ENDS_SENTENCE = re.compile(
    r"""(?:(?<!\.)\.|[!?。！？])[])"'”’*]*\Z|[:;]-?[()DP]\Z|[☀-➿\U0001f300-\U0001faff]️?\Z"""
)
_LAST_WORD = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)?)\W*\Z")
_RUNS_ON = frozenset({"queue", "preview", "move", "announce", *FREE_TEXT})

# Words with which no sentence ends.
_DANGLING = frozenset(
    """a an the my your his our their its of to at by for from with without into onto on than as and or
    but nor if unless because whether that's is are was were be been am will would could should might
    may can must shall i i'll i'd i've i'm we he she they you'll you'd he'll she'll let's not don't
    didn't won't can't never just only then play plays played go goes went say says said type typed
    try tried choose chose pick put place like about after before instead versus vs maybe either
    der die den dem des ein eine einen einem einer mein meine meinen dein deine deinen und oder aber
    wenn falls weil dass ob als wie mit ohne von zu zum zur für bei statt ich er wäre hätte würde
    war ist sind nicht nie dann spiele spielt""".split()  # noqa: SIM905
)
# Words with which a remark may end, though it has no full stop.
_CLOSING = frozenset(
    """this it you me all everyone guys folks here there today tonight yesterday week weekend
    day days morning evening late delay wait reply work holiday holidays vacation trip home busy luck
    fun game one too again now soon well back please thanks sorry ever ok okay
    heute gestern woche wochenende urlaub arbeit verspätung spät glück spaß spiel euch dir dich
    zusammen hier unterwegs leute""".split()  # noqa: SIM905
)
_CONTINUING = re.compile(
    r"(?:is|was|would|will|could|might|seems|looks|costs|means|or|if|unless|but|only|next|last"
    r"|ist|war|wäre|würde|hätte|oder|wenn|falls|aber|nur)\b"
)
_OPEN_MOODS = frozenset(
    {Kind.QUESTION, Kind.CONDITION, Kind.STORY, Kind.DENIAL, Kind.RIVAL, Kind.OTHER}
)


class _End(Enum):
    """Whose a line end is."""

    TYPED = auto()
    UNSURE = auto()
    WRAPPED = auto()


class Passage(NamedTuple):
    text: str
    opens_paragraph: bool
    may_continue: bool = False  # The line end above it may be the client's.
    may_go_on: bool = False  # So may the one below it.
    is_mended: bool = False  # It was made of several lines.


Exact = Callable[[str], Instruction | None]


def passages(lines: Sequence[Line], exact: Exact, split: Splitter) -> list[Passage]:
    """`exact` gives the command or turn that a text is, just as it stands."""
    found: list[Passage] = []
    for run in _runs(lines):
        found += _Run(run, exact, split).passages()
    return found


def _runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if not (index and line.adjacent)]
    return (lines[a:b] for a, b in zip(starts, [*starts[1:], len(lines)], strict=False))


class _Run:
    """Lines with no blank one between them, which a client would have wrapped at one width."""

    def __init__(self, lines: Sequence[Line], exact: Exact, split: Splitter) -> None:
        self.lines, self.exact, self.split = lines, exact, split
        # One long word, such as a link, may stand out beyond the margin.
        self.width = max((line.width for line in lines if " " in line.text), default=0)
        self.breaks_in_sentences = {i for i in range(1, len(lines)) if self._breaks_a_sentence(i)}

    def passages(self) -> list[Passage]:
        found: list[Passage] = []
        start, texts, may_continue = 0, [self.lines[0].text], False
        for index in range(1, len(self.lines) + 1):
            end = self._end_above(index, start) if index < len(self.lines) else _End.TYPED
            if end is _End.WRAPPED:
                line = self.lines[index]  # What looked like a bullet was part of the sentence.
                texts.append(self.lines[index - 1].after if line.bullet else line.text)
                continue
            is_unsure = end is _End.UNSURE
            found.append(
                Passage(" ".join(texts), not start, may_continue, is_unsure, len(texts) > 1)
            )
            if index < len(self.lines):
                start, texts, may_continue = index, [self.lines[index].text], is_unsure
        return found

    def _needs(self, index: int) -> int:
        """The width that the line above would have had with this line's first word."""
        line = self.lines[index]
        word = self.lines[index - 1].after if line.bullet else line.text
        return self.lines[index - 1].width + 1 + len(word.partition(" ")[0])

    def _is_full(self, index: int) -> bool:
        return self.lines[index].soft and self._needs(index) >= self.width

    def _breaks_a_sentence(self, index: int) -> bool:
        above, line = self.lines[index - 1], self.lines[index]
        if not self._is_full(index) or _ENDS_SENTENCE.search(above.text[-6:]):
            return False
        if not (line.text[0].islower() or _last_word(above) in _DANGLING):
            return False
        return not any(self._is_whole(each) or self._is_pleasantry(each) for each in (above, line))

    def _is_whole(self, line: Line) -> bool:
        """Whether the line is an order, an answer, or a command that takes no more words."""
        found = self.exact(line.text)
        if found is None:
            return FIRST_ANSWERS.fullmatch(line.plain) is not None
        return found.command.name not in _RUNS_ON

    def _is_pleasantry(self, line: Line) -> bool:
        return all(each.kinds <= PLEASANTRIES | {Kind.NAME} for each in self.split(line.text))

    def _end_above(self, index: int, start: int) -> _End:
        """Whose line end is above this line? The passage that it would continue begins at `start`."""
        first, above, line = self.lines[start], self.lines[index - 1], self.lines[index]
        if line.bullet and above.bullet:
            return _End.TYPED
        opened = self.exact(first.text)
        stands_alone = bool(self.exact(line.text)) or self._is_whole(line)
        if opened and opened.command is TURN and start == index - 1:
            return _End.TYPED if stands_alone else self._end_below_orders(index)
        command = named_command(first.plain)
        if command and command.name not in FREE_TEXT and command.name != "announce":
            is_long = command.role is Role.GM or command.name in ("create", "set", *_RUNS_ON)
            if opened or (is_long and (first.text[0].islower() or "--" in first.text)):
                return self._end_in_command(index, is_long, command.name in _RUNS_ON)
        if start == index - 1 and FIRST_ANSWERS.fullmatch(above.plain) and stands_alone:
            return _End.TYPED
        is_chat = bool(opened and opened.command.name in _RUNS_ON)
        end = self._end_in_prose(index, start, is_chat)
        return _End.WRAPPED if end is _End.UNSURE and not stands_alone else end

    def _end_below_orders(self, index: int) -> _End:
        """Orders may be the first words of a sentence: "forward 3 / would have won"."""
        above, line = self.lines[index - 1], self.lines[index]
        if _ENDS_SENTENCE.search(above.text[-6:]) or self._is_pleasantry(line):
            return _End.TYPED
        if not line.text[0].islower():
            is_wrapped = self._is_full(index) and index + 1 in self.breaks_in_sentences
            return _End.UNSURE if is_wrapped else _End.TYPED
        is_name = line.text.isalpha() and not self.breaks_in_sentences
        is_wrapped = self._is_full(index) and not is_name
        return _End.UNSURE if is_wrapped or _CONTINUING.match(line.text) else _End.TYPED

    def _end_in_command(self, index: int, is_long: bool, takes_orders: bool) -> _End:
        above, line = self.lines[index - 1], self.lines[index]
        found = self.exact(line.text)
        is_order = found is not None and found.command is TURN
        if not is_long:
            return _End.TYPED if found else self._end_below_orders(index)
        if (found and not is_order) or (is_order and not takes_orders):
            return _End.TYPED
        is_open = above.text.endswith(",") or _last_word(above) in ("or", "oder", "and", "und")
        if is_open or line.plain.startswith(("or ", "oder ", "--")):
            return _End.WRAPPED
        if not self._is_full(index) or above.width < _SHORT:
            return _End.TYPED
        # An address or an option is a long word, and leaves a short line above it.
        is_argument = re.match(r"""\S*[@=]""", line.text) is not None
        if is_argument or (self._needs(index) > FULL + 3 and not self._is_pleasantry(line)):
            return _End.WRAPPED
        return _End.UNSURE if is_order else _End.TYPED

    def _end_in_prose(self, index: int, start: int, is_chat: bool) -> _End:
        above, line = self.lines[index - 1], self.lines[index]
        is_full = self._is_full(index)
        is_seen = is_full and len(self.breaks_in_sentences) > (index in self.breaks_in_sentences)
        is_long = is_full and above.width >= FULL and (above.width <= _WIDEST or is_seen)
        if _ENDS_SENTENCE.search(above.text[-6:]):
            if is_chat:
                return _End.UNSURE if is_long or is_seen else _End.TYPED
            # Who begins sentences with a capital has begun a line, if it has none.
            if line.text[0].islower() and self.lines[start].text[0].isupper():
                return _End.TYPED
            return (
                _End.UNSURE if is_seen or (is_long and self._needs(index) > _USUAL) else _End.TYPED
            )
        sentences = self.split(above.text)
        kinds = sentences[-1].kinds if sentences else frozenset()
        if is_long:
            return _End.WRAPPED
        is_named = bool(sentences) and sentences[-1].clauses[-1].tokens[-1].kind is Kind.NAME
        is_closed = bool(sentences) and sentences[-1].clauses[-1].tokens[-1].kind in PLEASANTRIES
        is_plain = kinds <= (HARMLESS | {Kind.NAME}) - {Kind.TERM}
        if is_plain and start == index - 1 and not (is_seen and not kinds <= COURTESIES):
            return _End.TYPED
        word = _last_word(above)
        if word in _DANGLING and not is_closed and above.text[-1].isalpha():
            is_own_line = not is_full and (is_chat or self.exact(line.text))
            return _End.UNSURE if is_own_line else _End.WRAPPED
        if is_seen or (is_chat and is_full and above.text.endswith(":")):
            return _End.UNSURE
        if (
            not is_full
            or above.text.endswith(":")
            or (is_title(above.text) and not word.endswith("ing"))
        ):
            return _End.TYPED
        is_closed = is_closed or is_named or word in _CLOSING
        if not is_closed and (above.width >= _SHORT or word.endswith(("ed", "ing", "ly"))):
            return _End.UNSURE
        found = self.exact(line.text)
        if found and found.command is not TURN:
            return _End.TYPED
        moods = kinds & (_OPEN_MOODS | {Kind.TERM})
        if is_closed and (is_named or Kind.APOLOGY in kinds or word in ("you", "me", "it")):
            moods -= {Kind.OTHER} if Kind.APOLOGY not in kinds else _OPEN_MOODS
        return _End.UNSURE if moods or above.width >= 2 * _SHORT else _End.TYPED


def _last_word(line: Line) -> str:
    found = _LAST_WORD.search(line.plain[-30:])
    return found[1] if found else ""
