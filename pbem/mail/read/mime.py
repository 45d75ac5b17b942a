"""The tree of a mail's parts. Parts are offsets, so a large attachment is never copied."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from pbem.mail.read.decoding import decode_base64, decode_text
from pbem.mail.read.faults import FAULTS, MOST_DEPTH, MOST_HEADER_BYTES, MOST_PARTS, Unreadable
from pbem.mail.read.headers import Headers, shortened
from pbem.mail.read.smime import signed_content

# What `trimmed` leaves in a mail. Whoever forges these spoils only their own mail.
CUT = b"\n[[pbem: cut here]]\n"
FAULT_FIELD = "X-Pbem-Unreadable"

_MOST_SEARCHED_BYTES = 160_000_000  # Each level of nesting searches its parts again.
_MOST_FALSE_BOUNDARIES = 1_000
_LONGEST_HEAD = 4_000_000  # Before its huge fields are shortened.
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIRST_LINE_BLANK = re.compile(rb"\r?\n")
_OPENS_WITH_FIELD = re.compile(rb"[!-9;-~]{1,60}[ \t]{0,80}:|From ")
_AFTER_BOUNDARY = re.compile(rb"(--)|[ \t\r]{0,200}+(?:\n|\Z)")


@dataclass(slots=True)
class Part:
    head: bytes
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
        return self._decoded(self.raw[self.start : end])

    def top_and_bottom(self) -> tuple[str, str | None]:
        """The whole text and None, or its two ends if `trimmed` cut out the middle."""
        top, cut, bottom = self.raw[self.start : self.end].partition(CUT)
        return self._decoded(top), self._decoded(bottom) if cut else None

    def untransferred(self, data: bytes) -> bytes:
        transfer = self.headers.word("content-transfer-encoding")
        if transfer == "base64":
            return decode_base64(data)
        return binascii.a2b_qp(data) if transfer == "quoted-printable" else data

    def _decoded(self, data: bytes) -> str:
        charset = self.headers.parameters("content-type").get("charset", "")
        text = decode_text(self.untransferred(data), charset)
        return text.replace("\r", "" if "\n" in text else "\n")

    def boundary(self) -> bytes:
        boundary = self.headers.parameters("content-type").get("boundary", "")
        return boundary.strip().encode(errors="replace")

    def file_name(self) -> str:
        return self.headers.parameters("content-type").get("name", "").lower()

    def is_smime(self) -> bool:
        is_unlabelled = self.kind == "application/octet-stream"
        return self.kind in _SMIME or (is_unlabelled and self.file_name() == "smime.p7m")

    def is_attachment(self) -> bool:
        if self.is_smime() and self.children:  # Signed text calls itself an attachment.
            return False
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
        limit = min(end, start + _LONGEST_HEAD)
        blank = _BLANK_LINE.search(raw, start, limit)
        head_end, body = blank.span() if blank else (limit, limit)
    elif blank := _FIRST_LINE_BLANK.match(raw, start, end):
        body = blank.end()
    head = raw[start:head_end].rstrip(b"\r\n")
    if len(head) > MOST_HEADER_BYTES:
        is_whole = body - start < _LONGEST_HEAD
        head = (shortened(head, MOST_HEADER_BYTES) if is_whole else head)[: MOST_HEADER_BYTES + 1]
    headers = Headers(head)
    kind = headers.word("content-type").partition(" ")[0]
    return Part(head, headers, kind if "/" in kind else usual_kind, raw, body, end)


def unpack(root: Part) -> None:
    """Fill in the children. An attached mail stays closed, since its text is not the sender's."""
    if (cause := root.headers.word(FAULT_FIELD.lower())) in FAULTS:
        with suppress(Unreadable):
            _unpack(root)  # A bounce is read as far as it goes.
        raise Unreadable(cause)
    _unpack(root)


def _unpack(root: Part) -> None:
    count, header_bytes, searched = 0, len(root.head), 0
    if header_bytes > MOST_HEADER_BYTES:
        raise Unreadable("headers")
    waiting = [(root, 1)]
    while waiting:
        part, depth = waiting.pop()
        if part.is_smime() and (part is root or part.file_name() == "smime.p7m"):
            children = _signed_part(part)
        elif part.kind.startswith("multipart/"):
            children = _between_boundaries(part)
        else:
            continue
        searched += part.end - part.start
        if depth > MOST_DEPTH:
            raise Unreadable("depth")
        if part is not root and searched > _MOST_SEARCHED_BYTES:
            raise Unreadable("nesting")
        for child in children:
            count, header_bytes = count + 1, header_bytes + len(child.head)
            if count > MOST_PARTS or header_bytes > MOST_HEADER_BYTES:
                raise Unreadable("parts" if count > MOST_PARTS else "headers")
            part.children.append(child)
        if not part.children and part is root and not part.is_smime():
            raise Unreadable("broken")
        waiting += [(child, depth + 1) for child in part.children]


def _signed_part(part: Part) -> Iterator[Part]:
    data = part.raw[part.start : part.end]
    content = data[len(CUT) :] if data.startswith(CUT) else signed_content(part.untransferred(data))
    if content:
        yield _part(content, 0, len(content), "text/plain")


def _between_boundaries(part: Part) -> Iterator[Part]:
    if not 0 < len(part.boundary()) <= 250:
        raise Unreadable("broken")
    usual_kind = "message/rfc822" if part.kind == "multipart/digest" else "text/plain"
    mark = b"\n--" + part.boundary()
    start, position, false_ones = None, max(part.start - 1, 0), 0
    while (found := part.raw.find(mark, position, part.end)) >= 0:
        position = found + len(mark)
        if not (ending := _AFTER_BOUNDARY.match(part.raw, position, part.end)):
            false_ones += 1  # A longer boundary that begins with this one.
            if false_ones > _MOST_FALSE_BOUNDARIES:
                raise Unreadable("broken")
            continue
        if start is not None:
            yield _part(part.raw, start, max(start, found), usual_kind)
        if ending[1]:
            return
        start = ending.end()
    if start is not None:  # The closing boundary is missing.
        yield _part(part.raw, start, part.end, usual_kind)


def sealed_by(root: Part) -> str | None:
    """The fault to name if a mail shows no text: what it is packed in that we cannot open."""
    for part in root.walk():
        if part.is_smime() and not part.children:
            kind = part.headers.parameters("content-type").get("smime-type", "")
            return "signed" if kind.lower() == "signed-data" else "smime"
        if part.kind in ("multipart/encrypted", "application/pgp-encrypted"):
            return "pgp"
        if part.kind.endswith("ms-tnef") or part.file_name() == "winmail.dat":
            return "tnef"
    return None


def text_parts(part: Part, preferred: str) -> list[Part]:
    """The inline text in order, taking the preferred kind wherever there is a choice."""
    if part.kind in ("text/plain", "text/html"):
        return [part]
    branches = [
        found
        for child in part.children
        if (part.kind == "multipart/alternative" or part.is_smime() or not child.is_attachment())
        and (found := text_parts(child, preferred))
    ]
    if part.kind == "multipart/alternative" and branches:
        return next((each for each in branches if each[0].kind == preferred), branches[0])
    return [text for branch in branches for text in branch]
