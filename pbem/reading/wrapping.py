"""Mail programs wrap lines. This gives back the passages that the person typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pbem.mail.read.lines import Line
from pbem.text.languages import any_of

_FULL = 55  # A line of this width may be full in any client.
_SHORT = 20  # A shorter line was typed so, unless its neighbours show otherwise.
_ENDS_SENTENCE = re.compile(
    r"""(?:(?<!\.)\.|[!?。！？])[])"'”’*]*\Z|[:;]-?[()DP]\Z|[^\x00-\u25ff]\Z"""
)


class Shape(Enum):
    """What a line is by itself."""

    PROSE = auto()
    COURTESY = auto()
    ORDERS = auto()
    COMMAND = auto()
    LONG_COMMAND = auto()  # One that takes any number of words.
    MESSAGE = auto()  # `say` and its like.


class Passage(NamedTuple):
    text: str
    opens_paragraph: bool
    may_continue: bool = False  # The line end above it may be the client's.


def passages(lines: Sequence[Line], shape: Callable[[str], Shape]) -> Iterator[Passage]:
    starts = [index for index, line in enumerate(lines) if not (index and line.adjacent)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield from _passages(lines[start:end], shape)


def _passages(lines: Sequence[Line], shape: Callable[[str], Shape]) -> Iterator[Passage]:
    """The passages of adjacent lines, which a client would have wrapped at one width."""
    # One long word, such as a link, may stand out beyond the margin.
    width = max((line.width for line in lines if " " in line.text), default=0)
    full = {
        index
        for index, line in enumerate(lines)
        if index and line.soft and _needs(lines[index - 1], line) >= width
    }
    in_prose = {index for index in full if shape(lines[index].text) is Shape.PROSE}
    in_sentences = {index for index in in_prose if not _ends_sentence(lines[index - 1])}
    start, texts, may_continue = 0, [lines[0].text], False
    for index, line in enumerate(lines[1:], 1):
        above, first, own = lines[index - 1], shape(lines[start].text), shape(line.text)
        is_seen = len(in_sentences) > (index in in_sentences)  # The client wraps at this width.
        is_wide = index in full and (is_seen or _needs(above, line) > _FULL + 3)
        may_wrap = is_wide or (index in full and above.width >= _SHORT)
        if first is Shape.LONG_COMMAND:
            is_open = _asks_for_more(above, line)
            is_argument = may_wrap and re.match(r"\S*[@=]", line.text) is not None
            joins = own in (Shape.PROSE, Shape.ORDERS) and (is_open or is_argument or is_wide)
        elif first is Shape.MESSAGE:
            is_another = own is Shape.MESSAGE and line.plain[:3] != lines[start].plain[:3]
            is_another |= own is Shape.MESSAGE and line.plain.startswith("tell")
            joins = is_wide and not is_another and not _ends_sentence(above)
            joins |= is_wide and own is Shape.PROSE
        else:
            is_prose = own is Shape.PROSE and may_wrap and line.text[0].islower()
            joins = first is Shape.PROSE and own is not Shape.ORDERS and (is_wide or is_prose)
            joins &= not _ends_sentence(above)
        if joins and not (line.bullet and above.bullet):
            texts.append(above.after if line.bullet else line.text)  # No bullet, but a word.
            continue
        yield Passage(" ".join(texts), not start, may_continue)
        start, texts = index, [line.text]
        may_continue = is_wide or (may_wrap and not _ends_sentence(above))
    yield Passage(" ".join(texts), not start, may_continue)


def _asks_for_more(above: Line, line: Line) -> bool:
    """Whether a comma or a word such as "or" stands at the line end, or an option follows it."""
    either, link = any_of("alternatives"), any_of("links")
    seam = f"{above.plain[-12:]} \n{line.plain[:12]}"
    return re.search(rf"(?:,| (?:{either}|{link})) \n|\n(?:(?:{either}) |--)", seam) is not None


def _needs(above: Line, line: Line) -> int:
    """The width that the line above would have had with this line's first word."""
    return above.width + 1 + len((above.after if line.bullet else line.text).partition(" ")[0])


def _ends_sentence(line: Line) -> bool:
    return _ENDS_SENTENCE.search(line.text[-6:]) is not None
