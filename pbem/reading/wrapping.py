"""Lines are the client's. This gives back the passages that the person typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import FIRST_ANSWERS, FREE_TEXT, GM_SPEECH, named_command
from pbem.commands.registry import TURN
from pbem.mail.read.lines import Line
from pbem.reading.kinds import COURTESIES, HARMLESS, PLEASANTRIES, Kind
from pbem.reading.sentences import Sentence, Splitter, kinds_of
from pbem.reading.signature import is_title
from pbem.reading.words import CLOSING, DANGLING

FULL = 55  # A line of this width may be full in any client.
_USUAL, _WIDEST = 70, 100
_SHORT = 20  # A shorter line is taken as typed, unless its words or its neighbours say otherwise.
_ENDS_SENTENCE = re.compile(
    r"""(?:(?<!\.)\.|[!?。！？])[])"'”’*]*\Z"""
    r"|[:;]-?[()DP]\Z|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?\Z"  # A smiley does it too.
)
_LAST_WORD = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)?)\W*\Z")
_RUNS_ON = frozenset({"queue", "preview", "move", *GM_SPEECH, *FREE_TEXT})

_WISHING = ("hope ", "i hope ", "hoffe ", "ich hoffe ")
_CONTINUING = re.compile(
    r"(?:is|was|would|will|could|might|seems|looks|costs|means|or|if|unless|but|only|next|last"
    r"|ist|war|wäre|würde|hätte|oder|wenn|falls|aber|nur)\b"
)
_BEGINNING = frozenset({Kind.APOLOGY, Kind.COURTESY, Kind.BANTER, Kind.SOCIAL, Kind.SIGN_OFF})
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
            found.append(Passage(" ".join(texts), not start, may_continue, is_unsure))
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
        if not self._is_full(index) or _ends_sentence(above):
            return False
        if not (line.text[0].islower() or _last_word(above) in DANGLING):
            return False
        return not any(self._is_whole(each) or self._is_pleasantry(each) for each in (above, line))

    def _is_whole(self, line: Line) -> bool:
        """Whether the line is an order, an answer, or a command that takes no more words."""
        found = self.exact(line.text)
        if found is None:
            return FIRST_ANSWERS.fullmatch(line.plain) is not None
        return found.command.name not in _RUNS_ON

    def _has_terms(self, line: Line) -> bool:
        return any(Kind.TERM in sentence.kinds for sentence in self.split(line.text))

    def _is_tail(self, index: int) -> bool:
        """Whether the line reads as the rest of a sentence that began with a capital above it."""
        above, line = self.lines[index - 1], self.lines[index]
        if not (line.text[0].islower() and above.text[0].isupper()) or self._is_pleasantry(line):
            return False
        is_order = self.exact(line.text) or kinds_of(self.split(line.text)) == {Kind.TERM}
        return not is_order or (line.text.endswith(".") and _last_word(above) not in CLOSING)

    def _is_pleasantry(self, line: Line) -> bool:
        return all(each.kinds <= PLEASANTRIES | {Kind.NAME} for each in self.split(line.text))

    def _end_above(self, index: int, start: int) -> _End:
        """Whose line end is above this line, in the passage that begins at `start`."""
        first, above, line = self.lines[start], self.lines[index - 1], self.lines[index]
        if line.bullet and above.bullet:
            return _End.TYPED
        opened = self.exact(first.text)
        stands_alone = bool(self.exact(line.text)) or self._is_whole(line)
        if opened and opened.command is TURN and start == index - 1:
            return _End.TYPED if stands_alone else self._end_below_orders(index)
        command = named_command(first.plain)
        if command and command.name not in FREE_TEXT | GM_SPEECH:
            is_long = command.role is Role.GM or command.name in ("create", "add", "set", *_RUNS_ON)
            if opened or (is_long and (first.text[0].islower() or "--" in first.text)):
                return self._end_in_command(index, start, is_long, command.name in _RUNS_ON)
        if start == index - 1 and FIRST_ANSWERS.fullmatch(above.plain) and stands_alone:
            return _End.TYPED
        is_chat = bool(opened and opened.command.name in _RUNS_ON)
        end = self._end_in_prose(index, start, is_chat)
        if end is not _End.UNSURE or (is_chat and stands_alone):
            return end
        # A sentence of its own reads the same on either side of a line end.
        is_sentence = _ends_sentence(above) and self._has_terms(line)
        is_apart = stands_alone and (not is_sentence or named_command(line.plain))
        return _End.UNSURE if is_apart else _End.WRAPPED

    def _end_below_orders(self, index: int) -> _End:
        """Orders may be the first words of a sentence: "forward 3 / would have won"."""
        above, line = self.lines[index - 1], self.lines[index]
        if _ends_sentence(above) or self._is_pleasantry(line):
            return _End.TYPED
        if not line.text[0].islower():
            is_wrapped = self._is_full(index) and index + 1 in self.breaks_in_sentences
            return _End.UNSURE if is_wrapped else _End.TYPED
        # A name or a pleasantry begins something new, unless the run is seen to wrap.
        opener = next((each.tokens[0].kind for each in self.split(line.text)), None)
        is_new = line.text.isalpha() or opener in _BEGINNING
        is_wrapped = self._is_full(index) and not (is_new and not self.breaks_in_sentences)
        return _End.UNSURE if is_wrapped or _CONTINUING.match(line.text) else _End.TYPED

    def _end_in_command(self, index: int, start: int, is_long: bool, takes_orders: bool) -> _End:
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
        is_argument |= (
            takes_orders and self._has_terms(line) and (not is_order or index > start + 1)
        )
        if is_argument or (self._needs(index) > FULL + 3 and not self._is_pleasantry(line)):
            return _End.WRAPPED
        return _End.UNSURE if is_order else _End.TYPED

    def _end_in_prose(self, index: int, start: int, is_chat: bool) -> _End:
        above, line = self.lines[index - 1], self.lines[index]
        is_full = self._is_full(index)
        # Whether another line end of the run shows that the client wraps at this width.
        is_seen = is_full and len(self.breaks_in_sentences) > (index in self.breaks_in_sentences)
        is_long = is_full and above.width >= FULL and (above.width <= _WIDEST or is_seen)
        if not _ends_sentence(above):
            return (
                _End.WRAPPED if is_long else self._end_in_sentence(index, start, is_chat, is_seen)
            )
        if is_chat:
            return _End.UNSURE if is_long or is_seen else _End.TYPED
        # Whoever begins sentences with a capital has begun a line, if it has none.
        if line.text[0].islower() and self.lines[start].text[0].isupper():
            return _End.TYPED
        return _End.UNSURE if is_seen or (is_long and self._needs(index) > _USUAL) else _End.TYPED

    def _end_in_sentence(self, index: int, start: int, is_chat: bool, is_seen: bool) -> _End:
        """The line above has no full stop, and is too short to be full in a usual client."""
        above, line, is_full = self.lines[index - 1], self.lines[index], self._is_full(index)
        if not (sentences := self.split(above.text)):
            return _End.UNSURE if is_seen else _End.TYPED
        last = sentences[-1]
        is_plain = last.kinds <= (HARMLESS | {Kind.NAME}) - {Kind.TERM}
        if is_plain and start == index - 1 and (not is_seen or last.kinds <= COURTESIES):
            return _End.TYPED
        if _dangles(above, last):
            return (
                _End.UNSURE if not is_full and (is_chat or self.exact(line.text)) else _End.WRAPPED
            )
        if above.text.endswith(":"):
            return _End.UNSURE if is_seen or (is_chat and is_full) else _End.TYPED
        found = self.exact(line.text)
        is_command = found is not None and found.command is not TURN
        is_open = is_full and (_may_go_on(above, last, is_command) or self._is_tail(index))
        return _End.UNSURE if is_seen or is_open else _End.TYPED


def _ends_sentence(line: Line) -> bool:
    return _ENDS_SENTENCE.search(line.text[-6:]) is not None


def _dangles(line: Line, last: Sentence) -> bool:
    kind = last.clauses[-1].tokens[-1].kind
    is_open = _last_word(line) in DANGLING or (kind is Kind.PRAISE and len(last.words) == 1)
    return is_open and line.text[-1].isalpha() and kind not in PLEASANTRIES


def _may_go_on(line: Line, last: Sentence, is_above_command: bool) -> bool:
    """Whether a short line's words leave its last sentence open."""
    word, kind = _last_word(line), last.clauses[-1].tokens[-1].kind
    if is_title(line.text) and not word.endswith("ing"):
        return False
    is_name = kind is Kind.NAME or (line.text.rpartition(" ")[2][0].isupper() and len(word) > 2)
    is_closed = is_name or kind in PLEASANTRIES or word in CLOSING
    if not is_closed and (line.width >= _SHORT or word.endswith(("ed", "ing", "ly"))):
        return True
    if is_above_command:
        return False
    moods = last.kinds & (_OPEN_MOODS | {Kind.TERM})
    if is_closed and (Kind.APOLOGY in last.kinds or line.plain.startswith(_WISHING)):
        moods -= _OPEN_MOODS
    elif is_name or word in ("you", "me", "it"):
        moods -= {Kind.OTHER}
    return bool(moods) or line.width >= 2 * _SHORT


def _last_word(line: Line) -> str:
    found = _LAST_WORD.search(line.plain[-30:])
    return found[1] if found else ""
