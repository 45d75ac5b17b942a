"""Lines that may have been typed, but lie outside the body of a reply."""

from collections.abc import Iterable

from pbem.mail.read import history
from pbem.mail.read.body import Body, IsUs, line_at, read_body
from pbem.mail.read.faults import Unreadable
from pbem.mail.read.lines import Line, Place, visible
from pbem.mail.read.rows import Row

MOST_IN_A_PLACE = 8
_LONGEST_LINE = 2_000
_SEARCHED_ROWS = 200
_FULL_WIDTH = 60


def lines_elsewhere(body: Body, is_us: IsUs) -> list[Line]:
    """The `-- ` block, and a few lines at the quote's top, indented, and below the history."""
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
    """What the row shows, up to our marker. Empty if it is too long to be an order."""
    text = history.before_marker(visible(row.text[: _LONGEST_LINE + 1]))
    return text if len(text) < _LONGEST_LINE else ""


def _lines(rows: list[Row], indices: Iterable[int], place: Place) -> list[Line]:
    lines: list[Line] = []
    previous = None
    for index in indices:
        if text := _text(rows[index]):
            lines.append(
                line_at(rows, index, text, lines[-1] if previous == index - 1 else None, place)
            )
            previous = index
    return lines


def _before_attribution(body: Body) -> list[Line]:
    """What was typed on the first attribution's own line."""
    for index, row in enumerate(body.rows[: min(body.end + 1, _SEARCHED_ROWS)]):
        if history.is_attribution(text := _text(row)):
            typed = "" if row.depth else history.before_attribution(text)
            return [line_at(body.rows, index, typed, None, "quote")] if typed else []
    return []


def _above_marker(body: Body, is_us: IsUs) -> list[int]:
    """The rows between our first marker and whatever introduces the mail that it stands in."""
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
    """Whether the row is a header. In a language that we do not know, it is a third label."""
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
