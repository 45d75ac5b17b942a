"""Turn HTML into the rows that its reader sees. `html.parser` is quadratic on broken input."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from itertools import islice
from typing import NamedTuple

from pbem.mail.read import history
from pbem.mail.read.lines import visible
from pbem.mail.read.rows import GAP, GAP_IN_QUOTE, PARAGRAPH_END, Row, row_of

# Once begun, no alternative can fail, so no stretch of the page is scanned again.
_TOKEN = re.compile(
    r"""<(/?)([a-zA-Z][^\s/>]*+)((?:[^>=]*+=\s*+(?:"[^"]*+"|'[^']*+')?){0,100}[^>]*+)>?"""
    r"|<!--.*?(?:-->|\Z)|<[!?/][^>]*+>?",
    re.DOTALL,
)
_RAW_END = {name: re.compile(f"</{name}|<body", re.I) for name in ("style", "script", "title")}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|center|d[dlt]|div|fieldset|figure|footer|form|h[1-6r]"
    "|header|li|main|[ou]l|p|pre|section|table|tr"
)
_ENDS_A_LINE = re.compile(rf"<(?!body)(?:br|{_BLOCK.pattern})\b", re.I)
_BLOCKQUOTE = re.compile(r"<(?:(/?)blockquote\b[^<>]*+>|!--.*?(?:-->|\Z))", re.I | re.DOTALL)
_VOID = {"hr", "img", "meta", "link", "input", "wbr", "col", "base"}
_BY_NAME = {
    "pre": "pre",
    "xml": "hide",
    "template": "hide",
    "s": "hide",  # An order that is struck out was taken back.
    "del": "hide",
    "strike": "hide",
}
_BY_ATTRIBUTE = re.compile(
    r"(?P<quote>yahoo_quoted|type=\"?cite)|(?P<hide>display: ?none|line-through)"
    r"|(?P<lines>white-space: ?(?:pre|break))"
)
_CITES = re.compile(r"cite|(?<!block)quote|border-left")
_INDENTS = re.compile(r"border: ?(?:none|0|medium)|(?:margin|left):[ \dpx]{0,20}40px|indent")
_HUGE_REFERENCE = re.compile(r"&#[0-9]{12,}")  # `unescape` raises on these.
_COSTLY = re.compile("[&\n]")
_WRAPPED_WIDTHS = range(60, 81)


class Shown(NamedTuple):
    rows: list[Row]
    is_whole: bool  # False if the markup swallows the end of the page, or it is too long.
    hidden: str = ""  # The text that is struck out or not displayed.


def html_rows(top: str, bottom: str | None, most: int, numbers_lists: bool = False) -> Shown:
    """Read about `most` tags at most. `bottom` is the end of a page whose middle was cut out."""
    bottom_size = most  # In characters, each of which costs at most one step.
    page = _Page(is_plain=not _ENDS_A_LINE.search(top), numbers_lists=numbers_lists)
    position = page.read(top, 0, most)
    if bottom is None and len(top) - position <= bottom_size:
        page.read(top, position, bottom_size + 1)
        return Shown(page.finish(), not page.is_broken(), " ".join(page.hidden))
    in_quote = page.is_in_quote()
    rows = page.finish(keep_last_line=False)
    bottom = (top if bottom is None else bottom)[-bottom_size:]
    quote_end = _end_of_open_quotes(bottom)
    page = _Page(is_plain=False)
    page.read(bottom, quote_end or max(bottom.find("<"), 0), bottom_size + 1)
    return Shown([*rows, GAP_IN_QUOTE if in_quote and quote_end else GAP, *page.finish()], False)


def _end_of_open_quotes(html: str) -> int:
    """Return the end of the last blockquote that was opened before this stretch, or 0."""
    return max((tag.end() for tag in _closings(html, 0)), default=0)


def _closings(html: str, position: int) -> Iterator[re.Match[str]]:
    """Yield the end tags of the blockquotes that are open at this position."""
    depth = 0
    for tag in _BLOCKQUOTE.finditer(html, position):
        if tag[1] and not depth:
            yield tag
        elif tag[1] is not None:
            depth += -1 if tag[1] else 1


class _Inset(NamedTuple):
    """An outermost blockquote that does not say that it quotes."""

    start: int  # Its first row.
    is_styled_as_indent: bool


_Opened = defaultdict[str, list[str | None]]  # The effect of each open element, by its name.
_Effects = defaultdict[str | None, int]  # How many open elements have each effect.


class _Page:
    def __init__(self, is_plain: bool, numbers_lists: bool = False) -> None:
        self.hidden: list[str] = []
        self._rows: list[Row] = []
        self._pieces: list[str] = []
        self._opened: _Opened = defaultdict(list)
        self._effects: _Effects = defaultdict(int, {"pre": is_plain})
        self._outside: list[tuple[_Opened, _Effects]] = []  # As they were at each open blockquote.
        self._is_in_our_mail = False
        self._insets: list[_Inset] = []
        self._inset_ends: list[int] = []
        self._paragraph = 0  # The first of the rows that only line breaks have parted.
        self._is_below_pre = self._is_swallowed = False
        self._numbers_lists, self._bullet = numbers_lists, ""
        self._counts: list[int | None] = []  # The items so far of each open list that has numbers.

    def read(self, html: str, position: int, steps: int) -> int:
        """Read until the page ends or the steps are spent. Returns where it stopped."""
        while steps > 0 and position < len(html):
            token = _TOKEN.search(html, position)
            end = token.start() if token else len(html)
            if end > position:
                costly = list(islice(_COSTLY.finditer(html, position, end), steps))
                steps -= len(costly)
                end = end if steps else costly[-1].start()
                self._write(html[position:end])
            if not token or not steps:
                return end
            position = self._take(token)
            steps -= 1
            if self._is_in_our_mail:
                position = self._skip_quote(html, position)
        return position

    def _skip_quote(self, html: str, position: int) -> int:
        """Pass over the rest of the blockquote that holds our marker, and return its end."""
        self._is_in_our_mail = False
        self._pieces.clear()
        closing = next(_closings(html, position), None)
        return closing.start() if closing else len(html)

    def is_in_quote(self) -> bool:
        return bool(self._effects["quote"] or self._effects["inset"])

    def is_broken(self) -> bool:
        return self._is_swallowed or self._effects["hide"] > 0

    def finish(self, keep_last_line: bool = True) -> list[Row]:
        if not keep_last_line:
            self._pieces.clear()
        self._end_paragraph()
        rows = self._rows
        marker = next((i for i, row in enumerate(rows) if history.has_marker(row.text)), -1)
        for inset, end in zip(self._insets, [*self._inset_ends, len(rows)], strict=False):
            is_quote = _quotes_a_mail(rows, inset.start, end)
            if is_quote or not (inset.is_styled_as_indent or marker >= end):
                rows[inset.start : end] = [
                    row._replace(depth=row.depth + 1, indented=not is_quote and not row.depth)
                    for row in rows[inset.start : end]
                ]
        return rows

    def _take(self, token: re.Match[str]) -> int:
        closing, name, attributes = token.groups()
        html, position = token.string, token.end()
        if position == len(html) and not html.endswith(
            ">" if name or token[0][2:4] != "--" else "-->"
        ):
            self._is_swallowed = True
        if name is None:
            return position
        name = name.lower()
        if name == "br":
            self._end_line(even_if_blank=True)
        elif closing:
            self._close(name)
        elif name not in _RAW_END:
            self._open(name, attributes.lower())
        elif not attributes.endswith("/"):
            end = _RAW_END[name].search(html, position)
            self._is_swallowed = not end
            return end.start() if end else len(html)
        return position

    def _open(self, name: str, attributes: str) -> None:
        effect = _BY_NAME.get(name)
        if not effect and attributes and (found := _BY_ATTRIBUTE.search(attributes)):
            effect = found.lastgroup
        if effect == "quote" or _BLOCK.fullmatch(name):
            self._end_paragraph()
        elif name in ("td", "th"):
            self._pieces.append("\t")
        if name == "blockquote":
            effect = self._blockquote(attributes)
            self._outside.append((self._opened, self._effects))
            self._opened, self._effects = defaultdict(list), self._effects.copy()
        elif name == "li" and not self._effects["hide"]:
            self._bullet = "•"
            if self._counts and (count := self._counts[-1]) is not None:
                self._counts[-1], self._bullet = count + 1, f"{count + 1}."
        elif name in ("ol", "ul"):
            self._counts.append(0 if name == "ol" and self._numbers_lists else None)
        if name not in _VOID:
            self._opened[name].append(effect)
            self._effects[effect] += 1

    def _blockquote(self, attributes: str) -> str | None:
        """Decide whether a blockquote quotes or indents. `finish` decides for an outermost one."""
        if _CITES.search(attributes):
            return "quote"
        is_indent = _INDENTS.search(attributes) is not None
        if self.is_in_quote():
            return None if is_indent else "quote"
        self._insets.append(_Inset(len(self._rows), is_indent))
        return "inset"

    def _close(self, name: str) -> None:
        opened = self._opened.get(name)
        effect = opened[-1] if opened else None
        if effect == "quote" or _BLOCK.fullmatch(name):
            self._end_paragraph()
            if name in ("p", "blockquote"):
                self._rows.append(PARAGRAPH_END)
        if name in ("ol", "ul"):
            del self._counts[-1:]
        if effect == "inset":
            self._inset_ends.append(len(self._rows))
        if opened and name == "blockquote":  # It ends whatever was left open inside it.
            self._opened, self._effects = self._outside.pop()
            self._is_in_our_mail = False
        elif opened:
            self._effects[opened.pop()] -= 1

    def _write(self, text: str) -> None:
        if self._effects["hide"]:
            self.hidden.append(text)
            return
        if "&" in text:
            text = unescape(_HUGE_REFERENCE.sub("", text))
        keeps_lines = self._effects["pre"] or self._effects["lines"]
        first, *others = text.split("\n") if keeps_lines else [text.replace("\n", " ")]
        self._pieces.append(first)
        for line in others:
            self._end_line(even_if_blank=True)
            self._pieces.append(line)

    def _end_line(self, even_if_blank: bool = False) -> None:
        line = "".join(self._pieces)
        line = line.rstrip(" \t") if self._effects["pre"] else line.strip(" \t")
        self._pieces.clear()
        if not line and not even_if_blank:
            return
        if line and self._bullet:
            line, self._bullet = f"{self._bullet} {line}", ""
        self._rows.append(row_of(line, self._is_below_pre, self._effects["quote"]))
        self._is_below_pre = self._effects["pre"] > 0
        self._is_in_our_mail |= bool(self._outside) and history.has_marker(line)

    def _end_paragraph(self) -> None:
        """Mark as soft the line breaks that stand where wrapping plain text would put them."""
        self._end_line()
        rows, start = self._rows, self._paragraph
        self._paragraph, self._is_below_pre = len(rows), False
        for index in range(start + 1, len(rows)):
            above, row = rows[index - 1], rows[index]
            word = row.text.lstrip().partition(" ")[0]
            fits = above.width < _WRAPPED_WIDTHS.stop and (
                row.width < _WRAPPED_WIDTHS.stop or word == row.text
            )
            if fits and word and above.width + 1 + len(word) >= _WRAPPED_WIDTHS.start:
                rows[index] = row._replace(soft=True)


def _quotes_a_mail(rows: list[Row], start: int, end: int) -> bool:
    """Whether these rows hold our marker, or an earlier mail is introduced at their top."""
    inside = [row.text for row in rows[start:end] if row.text]
    above = [row.text for row in rows[max(start - 4, 0) : start] if row.text]
    edge = (visible(text[:500]) for text in above[-1:] + inside[:1])
    return any(map(history.has_marker, inside)) or any(map(history.introduces, edge))
