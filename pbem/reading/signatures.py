"""What stands in each of a person's mails: a device line, a `-- ` block, a signature, a banner."""

import re
from collections.abc import Collection, Sequence
from hashlib import sha256

from pbem.mail.read.lines import Line
from pbem.reading.lexicon import Kind, lexicon_of, listed_in
from pbem.reading.tokens import MARKS, words_in

_LINK = re.compile(r"<?https?://[^\s>]*>?")
_RULE = re.compile(r"[-_=*~ ]{2,}")
_LONGEST_LINE = 120  # Of a device, or of an afterthought.
_MOST_WORDS = 6  # In a line that corrects. A disclaimer's lines have more.
_LONGEST_BLOCK, LONGEST_OPENING = 60, 4  # Passages.


def is_device_line(line: Line) -> bool:
    """Whether it is a client's own line, such as "Sent from my iPhone", or a mere rule."""
    if len(line.text) > _LONGEST_LINE:
        return False
    words = [word for word in words_in(_LINK.sub("", line.text)) if word not in MARKS | {"&"}]
    opening, size = listed_in("devices").match(words)
    rest = [entry for _, entry in listed_in("device_words").entries(words[size:])]
    return bool(opening and rest and all(rest)) or _RULE.fullmatch(line.text) is not None


def is_postscript(text: str) -> bool:
    words = [word for word in words_in(text[:_LONGEST_LINE]) if word not in MARKS]
    return listed_in("postscripts").match(words)[0] is not None


def afterthoughts(block: Sequence[Line]) -> list[Line]:
    """The lines of a `-- ` block from its postscript on, or from a short line that corrects."""
    for index, line in enumerate(block):
        words = words_in(line.text[:_LONGEST_LINE])
        kinds = [entry.kind if entry else None for _, entry in lexicon_of(None).entries(words)]
        corrects = {Kind.CORRECTION, Kind.RETRACTION} & {*kinds} or kinds[:1] == [Kind.DENIAL]
        is_brief = len(words) <= _MOST_WORDS and not line.continues
        if is_postscript(line.text) or (corrects and is_brief):
            return [line._replace(adjacent=False, soft=False), *block[index + 1 :]]
    return []


def block_hash(texts: Sequence[str]) -> str:
    """A hash of a block's words, which is the same however they are wrapped."""
    return sha256("".join("".join(texts).split()).encode(errors="replace")).hexdigest()[:16]


def block_starts(count: int) -> range:
    """Where a closing block may begin among this many passages. It is never the whole mail."""
    return range(max(1, count - _LONGEST_BLOCK), count)


def known_blocks(texts: Sequence[str], known: Collection[str]) -> tuple[int, int]:
    """Where a remembered opening block ends, and where a remembered closing block begins."""
    starts = block_starts(len(texts)) if known else ()
    start = next((start for start in starts if block_hash(texts[start:]) in known), len(texts))
    ends = range(min(LONGEST_OPENING, start - 1), 0, -1) if known else ()
    return next((end for end in ends if block_hash(["top", *texts[:end]]) in known), 0), start


def unsigned(lines: Sequence[Line], known: Collection[str]) -> list[Line]:
    """The lines without a device's, and without the remembered blocks."""
    typed = [line for line in lines if not is_device_line(line)]
    top, end = known_blocks([line.text for line in typed], known)
    return typed[top:end]
