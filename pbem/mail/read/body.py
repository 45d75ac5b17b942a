"""Find the lines that the sender typed, apart from quotes, signature and earlier mails."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from pbem.mail.read import history
from pbem.mail.read.faults import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, Unreadable
from pbem.mail.read.lines import QUOTE_MARKS, Line, Place, normalise, visible, without_bullet
from pbem.mail.read.rows import BLANK, Row

MOST_IN_A_PLACE = 8
_LONGEST_ELSEWHERE = 2_000
_SEARCHED_ROWS = 200
_FULL_WIDTH = 60
_WRAPPED_LENGTH = 55
_LOOKAHEAD_ROWS = 30
_ELLIPSIS = " […]"
_SENTENCE_END = re.compile(r"""[.!?:;…。！？][)"'”’*]*\Z""")
_MAILTO = re.compile(r" ?<mailto:([^<>\s]++)>")

IsUs = Callable[[str], bool]
Ending = Literal["signature", "history", "gap"]


class Body(NamedTuple):
    rows: list[Row]  # Of the whole text.
    lines: list[Line]
    end: int  # The row at which reading stopped,
    ending: Ending | None  # and why, unless the text simply ended.


def read_body(rows: list[Row], is_us: IsUs, start: int = 0, place: Place = "body") -> Body:
    """Skip what is quoted and read on, until the signature or the unquoted history."""
    lines: list[Line] = []
    run = 0  # How many of `lines` stand directly above this row.
    count = characters = 0
    for index in range(start, len(rows)):
        row = rows[index]
        if row.is_gap and not row.depth:
            return Body(rows, lines, index, "gap")
        if row.depth or not row.text:
            run = 0
            continue
        typed = visible(row.text)
        if typed == "--":
            return Body(rows, lines, index, "signature")
        if _opens_history(rows, index, typed):
            return Body(rows, lines, index, "history")
        count, characters = count + 1, characters + len(typed)
        _check_limits(count, characters)
        if len(typed) > LONGEST_LINE:
            typed = typed[: LONGEST_LINE - len(_ELLIPSIS)] + _ELLIPSIS
        if not typed or typed[0] in QUOTE_MARKS:
            run = 0
        elif introduction := _introduction(typed, lines[len(lines) - min(run, 2) :]):
            whole, lines_above = introduction
            del lines[len(lines) - lines_above :]
            run = 0
            if not is_us(whole) and _unquoted_text_follows(rows, index):
                return Body(rows, lines, index, "history")
        else:
            lines.append(_line_at(rows, index, typed, lines[-1] if run else None, place))
            run += 1
    return Body(rows, lines, len(rows), None)


def _line_at(rows: list[Row], index: int, typed: str, above: Line | None, place: Place) -> Line:
    """Make the `Line` for this row. `above` is the typed line directly above it, if any."""
    unbulleted = without_bullet(typed)
    text, bullet = _MAILTO.sub(_without_repeat, unbulleted), typed.removesuffix(unbulleted).strip()
    return Line(
        text,
        normalise(text),
        before=_neighbour(rows, index - 1),
        after=_neighbour(rows, index + 1),
        continues=above is not None and typed[0].islower() and _is_unfinished(above.text),
        adjacent=above is not None,
        soft=above is not None and rows[index].soft,
        width=rows[index].width,
        bullet=unbulleted != typed,
        place=place,
        number=bullet if re.fullmatch(r"[0-9]+\.", bullet) else "",
    )


def _check_limits(count: int, characters: int) -> None:
    if count > MOST_LINES:
        raise Unreadable("lines")
    if characters > MOST_CHARACTERS:
        raise Unreadable("characters")


def _without_repeat(link: re.Match[str]) -> str:
    """Drop a mailto link that repeats the address before it, as Outlook and Thunderbird add."""
    return "" if link.string.endswith(link[1], 0, link.start()) else link[0]


def _following(rows: list[Row], index: int, count: int) -> list[Row]:
    """Return the next rows that are not blank. Only a short stretch is searched."""
    return [row for row in rows[index + 1 : index + _LOOKAHEAD_ROWS] if row.text or row.depth][
        :count
    ]


def _opens_history(rows: list[Row], index: int, typed: str) -> bool:
    if history.has_marker(typed) or (len(typed) > LONGEST_LINE and history.is_run_together(typed)):
        return True
    if not history.has_label(typed):
        return False
    below = _following(rows, index, history.HEADER_BLOCK_LINES)
    texts = ["" if row.depth else visible(row.text[:300]) for row in below]
    return history.opens_header_block([typed[:300], *texts])


def _introduction(typed: str, above: list[Line]) -> tuple[str, int] | None:
    """Return the attribution or separator that ends here, and how many lines above it takes."""
    if history.is_separator(typed):
        return typed, 0
    if not history.is_dated(typed):
        whole = typed
        for count, line in enumerate(reversed(above), 1):
            whole = f"{line.text} {whole}"
            is_opening = len(line.text) > 25 and history.is_dated(line.text)
            if is_opening and history.is_attribution(whole):
                return whole, count
    return (typed, 0) if history.is_attribution(typed, stands_alone=not above) else None


def _unquoted_text_follows(rows: list[Row], index: int) -> bool:
    [row] = _following(rows, index, 1) or [BLANK]
    # An attribution below a separator is judged when its own turn comes.
    return not row.depth and not history.is_attribution(visible(row.text[:500]))


def _is_unfinished(line: str) -> bool:
    return len(line) >= _WRAPPED_LENGTH and not _SENTENCE_END.search(line[-5:])


def _neighbour(rows: list[Row], index: int) -> str:
    return visible(rows[index].text[:LONGEST_LINE]) if 0 <= index < len(rows) else ""


def lines_elsewhere(body: Body, is_us: IsUs) -> list[Line]:
    """Return lines outside the body that may have been typed.

    They are the signature, and a few lines that are indented, at the top of the quote, or below
    the earlier mail.
    """
    rows = body.rows
    indented = [index for index, row in enumerate(rows[: body.end]) if row.indented and row.text]
    lines = _before_attribution(body) + _lines(rows, indented[:MOST_IN_A_PLACE], "quote")
    taken = _above_marker(body, is_us)
    lines += _lines(rows, taken, "quote")
    if body.ending == "signature":
        try:
            body = read_body(rows, is_us, body.end + 1, "signature")
        except Unreadable:
            return lines
        lines += body.lines
    if body.ending:
        lines += _lines(rows, _last_rows(rows, max([body.end, *taken])), "history")
    return lines


def _text(row: Row) -> str:
    """Return the row's text up to our marker, or "" if it is too long to be an order."""
    text = history.before_marker(visible(row.text[: _LONGEST_ELSEWHERE + 1]))
    return text if len(text) < _LONGEST_ELSEWHERE else ""


def _lines(rows: list[Row], indices: Iterable[int], place: Place) -> list[Line]:
    lines: list[Line] = []
    previous = None
    for index in indices:
        if text := _text(rows[index]):
            lines.append(
                _line_at(rows, index, text, lines[-1] if previous == index - 1 else None, place)
            )
            previous = index
    return lines


def _before_attribution(body: Body) -> list[Line]:
    """Return what was typed on the same line as the first attribution."""
    for index, row in enumerate(body.rows[: min(body.end + 1, _SEARCHED_ROWS)]):
        if history.is_attribution(text := _text(row)):
            typed = "" if row.depth else history.before_attribution(text)
            return [_line_at(body.rows, index, typed, None, "quote")] if typed else []
    return []


def _above_marker(body: Body, is_us: IsUs) -> list[int]:
    """Return the rows between our first marker and the line that introduces the quoted mail."""
    rows = body.rows
    marker = next((index for index, row in enumerate(rows) if history.has_marker(row.text)), None)
    if marker is None or _is_in_older_mail(rows, marker, is_us):
        return []
    depth = rows[marker].depth
    found = [] if history.is_run_together(_text(rows[marker])) else [marker]
    if not depth and body.ending != "history":
        return found  # What is above it was read as the signature.
    for index in range(marker - 1, max(marker - _SEARCHED_ROWS, -1 if depth else body.end), -1):
        row, text = rows[index], _text(rows[index])
        if not text:
            continue
        if row.depth != depth or history.introduces(text):
            break
        if _is_field(rows, index):
            if row.width >= _FULL_WIDTH and found[-1:] == [index + 1] != [marker]:
                found.pop()  # The rest of a wrapped subject.
            break
        found.append(index)
    return found[:MOST_IN_A_PLACE][::-1]


def _is_in_older_mail(rows: list[Row], marker: int, is_us: IsUs) -> bool:
    """Whether our marker is part of someone else's mail, such as the sender's own last one."""
    texts = (visible(row.text[:400]) for row in rows[max(marker - _SEARCHED_ROWS, 0) : marker])
    authors = [text for text in texts if history.names_author(text)]
    if rows[marker].depth > 1 or len(authors) > 1:
        return True
    return any(history.has_whole_address(text) and not is_us(text) for text in authors)


def _is_field(rows: list[Row], index: int) -> bool:
    """Whether the row is a quoted header. In an unknown language, a third label in a row is."""
    if history.is_field(_text(rows[index])):
        return True
    return index > 1 and all(history.has_label(_text(row)) for row in rows[index - 2 : index + 1])


def _last_rows(rows: list[Row], after: int) -> list[int]:
    found: list[int] = []
    for index in range(len(rows) - 1, max(after, len(rows) - _SEARCHED_ROWS), -1):
        row, text = rows[index], _text(rows[index])
        if row.depth or row.is_gap or history.has_marker(row.text) or history.is_field(text):
            break
        if text:
            found.append(index)
    return found[:MOST_IN_A_PLACE][::-1]
