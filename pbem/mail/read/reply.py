"""The lines that the sender typed, apart from quotes, signature and history."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from pbem.mail.read import history
from pbem.mail.read.lines import QUOTE_MARKS, Line, normalise, visible, without_bullet
from pbem.mail.read.markup import html_to_text
from pbem.mail.read.mime import Part, Unreadable, text_parts, unflow

MOST_LINES = 2_000
LONGEST_LINE = 2_000
_WRAPPED_LENGTH = 55
_BLANK = r"\s\u200b-\u200f\u2060\ufeff"
_INDENT = r"[ \t\xa0\u3000\u200b-\u200f\u2060\ufeff]*+"
_UNQUOTED = re.compile(rf"\n{_INDENT}(?![{QUOTE_MARKS}])([^\n]++)")
_FILLED = re.compile(rf"[^{_BLANK}][^\n]*+")
_SENTENCE_END = re.compile(r"""[.!?:;…。！？][)"'”’*]*\Z""")
_RUN_TOGETHER = re.compile(r"-----[ ]?[^\W\d]{2,12} ?[:：]|[^\s>]Sent from my ")
_MAILTO = re.compile(r" ?<mailto:([^<>\s]++)>")

IsUs = Callable[[str], bool]


class Reply:
    """The readings of one mail. Raises `Unreadable` if the first is over the limit."""

    def __init__(self, root: Part, is_us: IsUs) -> None:
        self._is_us = is_us
        plain, rich = text_parts(root, "text/plain"), text_parts(root, "text/html")
        self._second = [] if list(map(id, plain)) == list(map(id, rich)) else rich
        text = _text_of(plain)
        if self._second and _has_lost_line_breaks(text, rich):
            text, self._second = _text_of(rich), []
        self._first = typed_lines(text, is_us)

    def readings(self) -> Iterator[list[Line]]:
        yield list(self._first)
        if self._second:
            try:
                yield typed_lines(_text_of(self._second), self._is_us)
            except Unreadable:
                return


def _text_of(parts: list[Part]) -> str:
    texts: list[str] = []
    for index, part in enumerate(parts):
        text, parameters = part.text(), part.headers.parameters("content-type")
        if part.kind == "text/html":
            text = html_to_text(text)
        elif parameters.get("format", "").lower() == "flowed":
            text = unflow(text, parameters.get("delsp", "").lower() == "yes")
        # Alternatives that are labelled multipart/mixed would give every order twice.
        if index and part.kind != parts[index - 1].kind and _squeeze(text) == _squeeze(texts[-1]):
            continue
        texts.append(text)
    return "\n\n".join(texts)


def _squeeze(text: str) -> str:
    return "".join(text[:10_000].split())


def _has_lost_line_breaks(text: str, rich: list[Part]) -> bool:
    """Samsung's plain part runs the lines together, so that two orders may read as a third."""
    lines = [found[0] for found in islice(_FILLED.finditer(text, 0, 100_000), 4)]
    for line in lines:
        if (len(line) > 200 and history.has_marker(line)) or _RUN_TOGETHER.search(line):
            return True
    if not 0 < len(lines) < 3:
        return False
    shown = [_squeeze(found[0]) for found in islice(_FILLED.finditer(_text_of(rich)), 2)]
    return len(shown) == 2 and _squeeze(lines[0]).startswith("".join(shown))


def typed_lines(text: str, is_us: IsUs) -> list[Line]:
    """Skip what is quoted and read on, until the signature or the unquoted history."""
    text = "\n" + text
    lines: list[Line] = []
    run = 0  # How many of `lines` stand directly above this one.
    last_end = -1
    for count, found in enumerate(_UNQUOTED.finditer(text)):
        start, end = found.span()
        if history.has_marker(found[1]):
            break
        typed = visible(found[1]) if len(found[1]) <= LONGEST_LINE else ""
        if typed == "--" or history.has_marker(typed) or _opens_header_block(text, typed, end):
            break
        if count >= MOST_LINES:
            raise Unreadable(
                f"Your mail has more than {MOST_LINES:,} lines of its own. "
                "Please send it again with only your orders."
            )
        if not typed or typed[0] in QUOTE_MARKS:
            continue
        run = run if start == last_end else 0
        last_end = end
        if introduction := _introduction(typed, lines[len(lines) - min(run, 2) :]):
            whole, lines_above = introduction
            del lines[len(lines) - lines_above :]
            run = 0
            if not is_us(whole) and _unquoted_text_follows(text, end):
                break
            continue
        bare = _MAILTO.sub(_without_repeat, without_bullet(typed))
        continues = run > 0 and typed[0].islower() and _is_unfinished(lines[-1].text)
        lines.append(
            Line(
                bare, normalise(bare), _line_before(text, start), _line_after(text, end), continues
            )
        )
        run += 1
    return lines


def _without_repeat(link: re.Match[str]) -> str:
    """Outlook and Thunderbird write a typed address again, as its link."""
    return "" if link.string.endswith(link[1], 0, link.start()) else link[0]


def _following(text: str, position: int, count: int) -> list[str]:
    """The next lines that are not blank. Only a short stretch is searched, to stay linear."""
    found = _FILLED.finditer(text, position, position + LONGEST_LINE)
    return [visible(line[0]) for line in islice(found, count)]


def _opens_header_block(text: str, typed: str, end: int) -> bool:
    return history.has_label(typed) and history.opens_header_block(
        [typed, *_following(text, end, history.HEADER_BLOCK_LINES)]
    )


def _introduction(typed: str, above: list[Line]) -> tuple[str, int] | None:
    """The attribution or separator that ends here, and how many lines above belong to it."""
    if history.is_separator(typed):
        return typed, 0
    if not history.may_end_attribution(typed):
        return None
    if not history.is_dated(typed):
        whole = typed
        for count, line in enumerate(reversed(above), 1):
            whole = f"{line.text} {whole}"
            is_opening = len(line.text) > 25 and history.is_dated(line.text)
            if is_opening and history.is_attribution(whole):
                return whole, count
    return (typed, 0) if history.is_attribution(typed) else None


def _unquoted_text_follows(text: str, end: int) -> bool:
    following = "".join(_following(text, end, 1))
    if following.startswith(tuple(QUOTE_MARKS)):
        return False
    # An attribution below a separator is judged when its own turn comes.
    return not (history.may_end_attribution(following) and history.is_attribution(following))


def _is_unfinished(line: str) -> bool:
    return len(line) >= _WRAPPED_LENGTH and not _SENTENCE_END.search(line[-5:])


def _line_before(text: str, start: int) -> str:
    return _unmarked(text[max(text.rfind("\n", 0, start) + 1, start - LONGEST_LINE) : start])


def _line_after(text: str, end: int) -> str:
    return _unmarked(text[end + 1 : end + 1 + LONGEST_LINE].partition("\n")[0])


def _unmarked(line: str) -> str:
    return visible(line).lstrip(QUOTE_MARKS + " ")
