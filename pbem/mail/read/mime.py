"""The tree of a mail's parts. Parts are offsets, so a large attachment is never copied."""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.mail.read.decoding import decode_base64, decode_text
from pbem.mail.read.headers import Headers

MOST_DEPTH = 20
MOST_PARTS = 200
_BLANK_LINE = re.compile(rb"\n\r?\n")
_OPENS_WITH_FIELD = re.compile(rb"[!-9;-~]{1,60}[ \t]*:|From ")
_AFTER_BOUNDARY = re.compile(rb"(--)|[ \t\r]*+(?:\n|\Z)")
_BROKEN = "Your mail's structure could not be read. Please send it again as plain text."


class Unreadable(Exception):
    """A limit is passed or the mail is broken. The message is a sentence for its sender."""


@dataclass(slots=True)
class Part:
    headers: Headers
    kind: str
    raw: bytes
    start: int
    end: int
    children: list["Part"] = field(default_factory=list)

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def text(self, most_bytes: int | None = None) -> str:
        """The decoded body, with LF line ends."""
        end = self.end if most_bytes is None else min(self.end, self.start + most_bytes)
        data = self.raw[self.start : end]
        transfer = self.headers.word("content-transfer-encoding")
        if transfer == "base64":
            data = decode_base64(data)
        elif transfer == "quoted-printable":
            data = binascii.a2b_qp(data)
        text = decode_text(data, self.headers.parameters("content-type").get("charset", ""))
        return text.replace("\r", "" if "\n" in text else "\n")

    def is_attachment(self) -> bool:
        if disposition := self.headers.word("content-disposition"):
            return disposition != "inline"
        return "name" in self.headers.parameters("content-type")


def open_mail(raw: bytes) -> Part:
    """The outermost part, with its headers read but not yet its children."""
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    return _part(raw, 3 if raw.startswith(b"\xef\xbb\xbf") else 0, len(raw), "text/plain")


def _part(raw: bytes, start: int, end: int, usual_kind: str) -> Part:
    head_end = body = start
    if _OPENS_WITH_FIELD.match(raw, start, end):
        blank = _BLANK_LINE.search(raw, start, end)
        head_end, body = blank.span() if blank else (end, end)
    headers = Headers(raw[start:head_end])
    kind = headers.word("content-type").partition(" ")[0]
    return Part(headers, kind if "/" in kind else usual_kind, raw, body, end)


def unpack(root: Part) -> None:
    """Fill in the children. An attached mail stays closed, since its text is not the sender's."""
    count = 0
    waiting = [(root, 1)]
    while waiting:
        part, depth = waiting.pop()
        if not part.kind.startswith("multipart/"):
            continue
        if depth > MOST_DEPTH:
            raise Unreadable(
                f"Your mail has parts nested more than {MOST_DEPTH} deep. "
                "Please send it again as plain text."
            )
        usual_kind = "message/rfc822" if part.kind == "multipart/digest" else "text/plain"
        for start, end in _between_boundaries(part):
            count += 1
            if count > MOST_PARTS:
                raise Unreadable(
                    f"Your mail has more than {MOST_PARTS} parts. "
                    "Please send it again with fewer attachments."
                )
            part.children.append(_part(part.raw, start, end, usual_kind))
        if not part.children and part is root:
            raise Unreadable(_BROKEN)
        waiting += [(child, depth + 1) for child in part.children]


def _between_boundaries(part: Part) -> Iterator[tuple[int, int]]:
    boundary = part.headers.parameters("content-type").get("boundary", "").strip()
    if not 0 < len(boundary) <= 250:
        raise Unreadable(_BROKEN)
    mark = b"\n--" + boundary.encode(errors="replace")
    start, position = None, max(part.start - 1, 0)
    while (found := part.raw.find(mark, position, part.end)) >= 0:
        position = found + len(mark)
        if not (ending := _AFTER_BOUNDARY.match(part.raw, position, part.end)):
            continue  # A longer boundary that begins with this one.
        if start is not None:
            yield start, max(start, found)
        if ending[1]:
            return
        start = ending.end()
    if start is not None:  # The closing boundary is missing.
        yield start, part.end


def text_parts(part: Part, preferred: str) -> list[Part]:
    """The inline text in order, taking the preferred kind wherever there is a choice."""
    if part.kind in ("text/plain", "text/html"):
        return [part]
    branches = [
        found
        for child in part.children
        if (part.kind == "multipart/alternative" or not child.is_attachment())
        and (found := text_parts(child, preferred))
    ]
    if part.kind == "multipart/alternative" and branches:
        return next((each for each in branches if each[0].kind == preferred), branches[0])
    return [text for branch in branches for text in branch]


def unflow(text: str, delete_space: bool) -> str:
    """Join the soft line breaks of format=flowed (RFC 3676), outside quotes."""
    pieces = text.split(" \n")
    joined = [pieces[0]]
    for index in range(1, len(pieces)):
        line, following = pieces[index - 1].rpartition("\n")[2], pieces[index]
        opens_signature = following == "--" or following.startswith("--\n")
        if line == "--" or line[:1] in ("", ">") or following[:1] in "\n>" or opens_signature:
            joined += (" \n", following)
        else:
            joined += ("" if delete_space else " ", following.removeprefix(" "))
    return "".join(joined)
