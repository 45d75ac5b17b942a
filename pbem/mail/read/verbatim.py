"""What was typed in a mail, letter for letter, for texts that a person will read.

`body.py` rather drops a doubtful line than plays it. Here a doubtful line stays: a table's `|`, a
`>` that quotes nothing of ours, a rule of dashes, and "From: Kiel".
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from pbem.mail.read import history
from pbem.mail.read.faults import MOST_ROWS, Unreadable
from pbem.mail.read.lines import QUOTE_MARKS, visible
from pbem.mail.read.markup import html_rows
from pbem.mail.read.mime import Part, text_parts
from pbem.mail.read.rows import PARAGRAPH_END, Row

_RULE = re.compile(r"[-_]{20,}")
_HEADING = re.compile(r" *== *\w")
_UNSEEN = re.compile("[\ufeff\u200b]")
_HEADER_ROWS = 2 * history.HEADER_BLOCK_LINES


class _Line(NamedTuple):
    text: str
    is_quoted: bool = False  # For sure. Otherwise a ">" at its start is still to be judged.
    is_gap: bool = False


def written(root: Part, is_ours: Callable[[str], bool]) -> str:
    """The mail's text less the earlier mail and any `-- ` signature. Raises `Unreadable`.

    `is_ours` tells whether we have sent a line to the writer.
    """
    versions, fault = [], Unreadable("size")
    for kind in ("text/plain", "text/html"):
        try:
            lines = [line for part in text_parts(root, kind) for line in _lines(part)]
            versions.append(_typed(lines, is_ours))
        except Unreadable as error:
            fault = error
    if not versions:
        raise fault
    plain, rich = versions[0], versions[-1]
    # The HTML is what its writer saw. The plain part keeps spaces best, if it has the same lines.
    if plain[:1] == [f" {line}" for line in rich[:1]]:  # Yahoo begins it with a space.
        plain[:1] = rich[:1]
    is_same = _squeezed(plain) == _squeezed(rich) and len(plain) <= len(rich)
    return "\n".join(plain if is_same or not rich else rich)


def _squeezed(lines: Sequence[str]) -> list[str]:
    return ["".join(line.split()) for line in lines if line.strip()]


def _lines(part: Part) -> Iterator[_Line]:
    top, bottom = part.top_and_bottom()
    if part.kind == "text/html":
        rows = html_rows(top, bottom, 5 * MOST_ROWS, numbers_lists=True).rows
        is_words = "MsoNormal" in top  # Word makes a paragraph of every line.
        yield from (_of_row(row) for row in rows if not (is_words and row is PARAGRAPH_END))
        return
    lines = top.removesuffix("\n").split("\n")
    if part.parameters.get("format", "").lower() == "flowed":
        yield from _unflowed(lines, part.parameters.get("delsp", "").lower() == "yes")
    else:
        yield from map(_Line, lines)
    if bottom is not None:
        yield _Line("", is_gap=True)


def _of_row(row: Row) -> _Line:
    in_blockquotes = row.depth - sum(map(row.marks.count, QUOTE_MARKS)) - row.indented
    text = row.marks + row.text
    return _Line("-- " if text == "--\xa0" else text, in_blockquotes > 0, row.is_gap)


def _unflowed(lines: Sequence[str], delete_space: bool) -> Iterator[_Line]:
    """Undo format=flowed (RFC 3676), in which only a quote's line can begin with ">"."""
    pieces: list[str] = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        text = line.removeprefix(" ")
        if line.startswith(">"):
            yield _Line(line, is_quoted=True)
        elif text.endswith(" ") and "-- " not in (text, below) and below[:1] not in ("", ">"):
            pieces.append(text[:-1] if delete_space else text)
        else:
            yield _Line("".join(pieces) + text)
            pieces = []


def _typed(lines: Sequence[_Line], is_ours: Callable[[str], bool]) -> list[str]:
    kept: list[str] = []
    has_quote = in_quote = False
    for index, line in enumerate(lines):
        text = _UNSEEN.sub("", line.text).replace("\xa0", " ")
        is_quoted = line.is_quoted or (
            text.startswith(">") and (in_quote or _is_quote(lines, index, kept, is_ours, has_quote))
        )
        if line.is_gap and not (has_quote and kept):
            raise Unreadable("size")
        if is_quoted:
            if not in_quote:
                _drop_introduction(kept)
            has_quote = in_quote = True
        elif line.is_gap or (text == "-- " and not _has_heading_below(lines, index)):
            break
        elif history.has_marker(text) or _opens_headers(lines, index):
            _drop_introduction(kept)
            break
        elif text.strip() or (kept and not in_quote):
            kept.append(text)
            in_quote = False
    _drop_blanks(kept)
    return kept


def _is_quote(
    lines: Sequence[_Line],
    index: int,
    above: list[str],
    is_ours: Callable[[str], bool],
    has_quote: bool,
) -> bool:
    """Whether the ">" lines that begin here are an earlier mail."""
    if index and lines[index - 1].text.startswith(">"):
        return False
    last = next((visible(text) for text in reversed(above) if text.strip()), "")
    if _introduces(last) or (has_quote and not lines[index - 1].text.strip()):
        return True
    run = takewhile(lambda line: line.text.startswith(">"), islice(lines, index, None))
    texts = [text for line in run if (text := visible(line.text.lstrip("> ")))]
    is_marked = any(history.has_marker(text) or _introduces(text) for text in texts)
    return is_marked or 2 * sum(map(is_ours, texts[:50])) > len(texts[:50])


def _has_heading_below(lines: Sequence[_Line], index: int) -> bool:
    """Whether a report goes on below this line, which then begins no signature."""
    below = (line.text for line in islice(lines, index + 1, None) if not line.is_quoted)
    own = takewhile(lambda text: text != "-- " and not history.has_marker(text), below)
    return any(_HEADING.match(text) for text in own)


def _introduces(text: str) -> bool:
    is_sure = history.is_dated(text) or history.has_whole_address(text)
    return history.is_separator(text) or (is_sure and history.is_attribution(text))


def _opens_headers(lines: Sequence[_Line], index: int) -> bool:
    """Whether From, Sent and To begin here. Orders may have such labels, but no sender or time."""
    if not history.has_label(first := visible(lines[index].text[:300])):
        return False
    below = (visible(line.text[:300]) for line in lines[index : index + _HEADER_ROWS])
    block = [text for text in below if text][: history.HEADER_BLOCK_LINES + 1]
    has_sender = history.has_whole_address(" ".join(block[:2]))
    is_sent = any(map(history.is_dated, block[:2])) and any(map(history.has_marker, block))
    is_field = history.is_field(first) or history.has_whole_address(first)
    return is_field and (has_sender or is_sent) and history.opens_header_block(block)


def _drop_introduction(kept: list[str]) -> None:
    """Remove the lines with which a mail program has introduced the earlier mail."""
    _drop_blanks(kept)
    texts = [visible(text) for text in kept[-3:]]
    ends = (texts[-size:] for size in range(1, len(texts) + 1))
    wrapped = (e for e in ends if all(e) and history.is_dated(e[0]) and _introduces(" ".join(e)))
    last = texts[-1] if texts else ""
    is_one_line = (
        history.is_separator(last) or history.is_attribution(last) or _RULE.fullmatch(last)
    )
    del kept[len(kept) - (len(next(wrapped, ())) or bool(is_one_line)) :]
    _drop_blanks(kept)


def _drop_blanks(kept: list[str]) -> None:
    while kept and not kept[-1].strip():
        kept.pop()
