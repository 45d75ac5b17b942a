"""Read both a mail's plain text and its HTML, and choose the one that shows what was typed."""

import re
from itertools import accumulate
from typing import NamedTuple

from pbem.mail.read import history
from pbem.mail.read.body import MOST_IN_A_PLACE, Body, IsUs, lines_elsewhere, read_body
from pbem.mail.read.faults import MOST_ROWS, Unreadable
from pbem.mail.read.lines import Line
from pbem.mail.read.markup import html_rows
from pbem.mail.read.mime import Part, sealed_by, text_parts
from pbem.mail.read.rows import BLANK, Row, plain_rows

_WORD = re.compile("[a-z0-9]+")  # Other letters may be lost in the plain part's charset.
_MOST_INDENTED = 50
_PGP_ARMOUR = "-----BEGIN PGP MESSAGE-----"


class _Version(NamedTuple):
    """The mail's text as one of its alternatives gives it."""

    rows: list[Row]
    source: str  # With any markup.
    is_whole: bool
    hidden: str  # What the HTML strikes out or does not display.


class Reply:
    """What was typed in one mail. Raises `Unreadable` if no alternative can be read."""

    def __init__(self, root: Part, is_us: IsUs) -> None:
        self._is_us = is_us
        self._unrelated: list[Line] = []
        plain_parts, rich_parts = text_parts(root, "text/plain"), text_parts(root, "text/html")
        plain = _version(plain_parts)
        if list(map(id, plain_parts)) == list(map(id, rich_parts)):
            self._bodies = [read_body(plain.rows, is_us)]
            self._best = self._bodies[0]
        else:
            self._read_both(plain, _version(rich_parts))
        self._check_it_was_read(root)

    def typed(self) -> list[Line]:
        return list(self._best.lines)

    def elsewhere(self) -> list[Line]:
        bodies = [self._best] if self._best.lines else reversed(self._bodies)
        found = (lines_elsewhere(body, self._is_us) for body in bodies)
        return self._unrelated or next(filter(None, found), [])

    def _read_both(self, plain: _Version, rich: _Version) -> None:
        first = self._attempt(plain.rows)
        typed = first.lines if isinstance(first, Body) else []
        second = self._attempt(_without_false_quotes(rich.rows, typed))
        if isinstance(first, Unreadable) or isinstance(second, Unreadable):
            self._bodies = [
                body for body in (first, second) if isinstance(body, Body) and body.lines
            ]
            if not self._bodies:
                raise next(each for each in (first, second) if isinstance(each, Unreadable))
            self._best = self._bodies[0]
        elif second.lines and _has_lost_line_ends(first, second):
            self._best, self._bodies = second, [second]
        else:
            self._bodies = [first, second]
            self._best = _better(first, second, rich)
            if self._best is first and second.lines and not _shows(plain.source, second.lines[:1]):
                self._unrelated = second.lines[:MOST_IN_A_PLACE]

    def _attempt(self, rows: list[Row]) -> Body | Unreadable:
        try:
            return read_body(rows, self._is_us)
        except Unreadable as error:
            return error

    def _check_it_was_read(self, root: Part) -> None:
        """Name the cause if the text is hidden from us, rather than report an empty mail."""
        body = self._best
        if any(line.text == _PGP_ARMOUR for line in body.lines):
            raise Unreadable("pgp")
        if body.lines:
            return
        if not any(row.text for row in body.rows) and (cause := sealed_by(root)):
            raise Unreadable(cause)
        is_cut = any(row.is_gap for each in self._bodies for row in each.rows[: each.end + 1])
        if is_cut and not self.elsewhere():
            raise Unreadable("size")


def _version(parts: list[Part]) -> _Version:
    rows: list[Row] = []
    sources, hidden, is_whole, previous = [], "", True, ("", "")
    for part in parts:
        most = MOST_ROWS // len(parts)
        top, bottom = part.top_and_bottom()
        if part.kind == "text/html":
            shown = html_rows(top, bottom, most)
            found, hidden = shown.rows, hidden + shown.hidden
            is_whole &= shown.is_whole
        else:
            found = plain_rows(top, bottom, part.parameters, most)
        # Alternatives that are labelled multipart/mixed would give every order twice.
        start = _opening(found) if len(parts) > 1 else ""
        if not start or start != previous[1] or part.kind == previous[0]:
            rows += [BLANK, *found] if rows else found
            sources += [top, bottom or ""]
        previous = part.kind, start
    return _Version(rows, "".join(sources), is_whole, hidden)


def _opening(rows: list[Row]) -> str:
    """Return the first unquoted text, without white space."""
    return "".join("".join(row.text[:500] for row in rows[:200] if not row.depth).split())


def _better(plain: Body, rich: Body, page: _Version) -> Body:
    """Choose a reading. The HTML is what the person saw, so it wins if it has the same text."""
    if not plain.lines:
        return rich if rich.lines else plain
    if not rich.lines:
        first = _letters(plain.lines[0].text)
        return rich if page.is_whole and first and first in _letters(page.hidden) else plain
    if [line.text for line in plain.lines] == [line.text for line in rich.lines]:
        pairs = zip(plain.lines, rich.lines, strict=True)
        return rich._replace(lines=[b._replace(soft=a.soft and b.soft) for a, b in pairs])
    if not _shows(_unquoted(plain.rows), rich.lines):
        return plain
    return plain if _stops_short(rich, plain, page) else rich


def _unquoted(rows: list[Row]) -> str:
    """Return the unquoted text, with any quoted line directly below, which may be a wrap."""
    texts: list[str] = []
    is_running = False
    for row in rows:
        is_running = bool(row.text) and (not row.depth or is_running)
        if is_running:
            texts.append(row.text)
            is_running = not history.introduces(row.text[:500].strip())
    return " ".join(texts)


def _stops_short(rich: Body, plain: Body, page: _Version) -> bool:
    """Whether the plain part goes on with typed text that the HTML has lost."""
    shown, size = "".join(_letters(line.text) for line in rich.lines), 0
    if not page.is_whole:
        return shown != "".join(_letters(line.text) for line in plain.lines)
    for line in plain.lines:
        if size == len(shown) and _letters(line.text):
            return not _shows(page.source, [line])
        size += len(_letters(line.text))
    return False


def _has_lost_line_ends(plain: Body, rich: Body) -> bool:
    """Whether the plain part runs lines together, as Yahoo's and Samsung's do."""
    if plain.ending == "history" and history.is_run_together(plain.rows[plain.end].text):
        return True
    if any(history.is_run_together(line.text) for line in plain.lines[:4]):
        return True
    ours, theirs = ([_letters(line.text) for line in body.lines] for body in (plain, rich))
    if not "".join(ours).startswith("".join(theirs)):
        return False
    return not set(accumulate(map(len, theirs))) <= {0, *accumulate(map(len, ours))}


def _without_false_quotes(rows: list[Row], typed: list[Line]) -> list[Row]:
    """Count indented HTML as typed wherever the plain part has it as typed."""
    letters = "".join(_letters(line.text) for line in typed)
    for index in [i for i, row in enumerate(rows) if row.indented and row.text][:_MOST_INDENTED]:
        if (text := _letters(rows[index].text)) and text in letters:
            rows[index] = rows[index]._replace(depth=0, indented=False)
    return rows


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.lower()))


def _shows(text: str, lines: list[Line]) -> bool:
    """Whether the lines' words are in the text, in order. Links and the like may stand between."""
    text, position = text.lower(), 0
    for line in lines:
        for word in _WORD.findall(line.text.lower()):
            if (position := text.find(word, position)) < 0:
                return False
            position += len(word)
    return True
