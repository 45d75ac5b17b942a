"""A mail as its final bytes. Assembled directly: the email package takes 1 ms for each."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence
from email.header import Header
from email.utils import formatdate
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from pbem.text.names import one_line

_BOUNDARY = "=_pbem_{}"  # "=_" cannot occur in quoted-printable or base64.
_LONGEST_ENCODED_LINE = 76  # RFC 2047.
_LONGEST_PLAIN_VALUE = 900  # A line may have 998 characters.


class Attachment(NamedTuple):
    filename: str
    media_type: str
    data: bytes


class Draft(NamedTuple):
    sender_name: str
    sender: str
    recipient: str
    reply_to: str
    unsubscribe: str  # A mailto: address.
    subject: str
    message_id: str
    references: list[str]
    is_answer: bool
    date: float
    text: str
    html: str | None = None
    picture: bytes | None = None  # A PNG, which the HTML shows by its `picture_id`.
    attachments: Sequence[Attachment] = ()
    in_reply_to: str | None = None  # By default the last of the references; empty for none.


def _encoded(text: str, header: str) -> str:
    """User text as a header value that reads back as typed."""
    text = one_line(text)
    if text.isascii() and "=?" not in text and len(text) <= _LONGEST_PLAIN_VALUE:
        return text
    return Header(text, "utf-8", _LONGEST_ENCODED_LINE, header).encode(linesep="\r\n")


@lru_cache(maxsize=1)
def _phrase(name: str) -> str:
    """What stands before the address in From and Reply-To."""
    encoded = _encoded(name, "Reply-To")
    if encoded.startswith("=?"):
        return f"{encoded}\r\n"  # The address would make an encoded line too long.
    return '"' + re.sub(r'(["\\])', r"\\\1", encoded) + '"'


def _text_part(subtype: str, text: str) -> bytes:
    data = text.replace("\n", "\r\n").encode(errors="replace")
    transfer = "7bit"
    if not data.isascii() or b"=_pbem" in data or max(map(len, data.split(b"\n"))) > 990:
        transfer, data = "quoted-printable", binascii.b2a_qp(data)
    head = f"Content-Type: text/{subtype}; charset=utf-8\r\nContent-Transfer-Encoding: {transfer}"
    return head.encode() + b"\r\n\r\n" + data


def picture_id(message_id: str) -> str:
    """A Content-ID for this mail alone, as iOS Mail caches pictures by it. It holds no token."""
    return f"board.{hashlib.sha256(message_id.encode()).hexdigest()[:20]}@pbem"


def _file_part(file: Attachment, content_id: str | None = None) -> bytes:
    disposition = "inline" if content_id else "attachment"
    name = f'="{file.filename}"' if file.filename.isascii() else f"*=utf-8''{quote(file.filename)}"
    head = [
        f"Content-Type: {file.media_type}",
        "Content-Transfer-Encoding: base64",
        f"Content-Disposition: {disposition}; filename{name}",
        *([f"Content-ID: <{content_id}>"] if content_id else []),
    ]
    return "\r\n".join(head).encode() + b"\r\n\r\n" + _base64(file.data)


@lru_cache(maxsize=2)  # Every spectator gets the same picture.
def _base64(data: bytes) -> bytes:
    text = base64.b64encode(data)  # Twice as fast as `encodebytes`.
    return b"\r\n".join([*(text[at : at + 76] for at in range(0, len(text), 76)), b""])


def _multipart(subtype: str, *parts: bytes) -> bytes:
    boundary = _BOUNDARY.format(subtype)
    root = '; type="text/html"' if subtype == "related" else ""
    head = f'Content-Type: multipart/{subtype}; boundary="{boundary}"{root}\r\n'.encode()
    mark = f"\r\n--{boundary}".encode()
    return b"".join([head, *(mark + b"\r\n" + part for part in parts), mark, b"--\r\n"])


def plain_copy(head: bytes, text: str) -> bytes:
    """A mail again, from the headers before its Content-Type and its plain text."""
    return head + _text_part("plain", text)


def with_header(raw: bytes, header: str, value: str) -> bytes:
    """A mail of ours with another value for this header, which it has."""
    line = f"{header}: {value if header == 'To' else _encoded(value, header)}\r\n".encode()
    return re.sub(rb"(?m)^%b:.*\n(?:[ \t].*\n)*" % header.encode(), lambda _: line, raw, count=1)


def compose(draft: Draft) -> bytes:
    body = _text_part("plain", draft.text)
    if draft.html:
        page = _text_part("html", draft.html)
        if draft.picture:
            picture = Attachment("board.png", "image/png", draft.picture)
            page = _multipart("related", page, _file_part(picture, picture_id(draft.message_id)))
        body = _multipart("alternative", body, page)
    if draft.attachments:
        body = _multipart("mixed", body, *map(_file_part, draft.attachments))
    name = _phrase(draft.sender_name)
    answered = "".join(draft.references[-1:]) if draft.in_reply_to is None else draft.in_reply_to
    headers = {
        "From": f"{name} <{draft.sender}>",
        "To": draft.recipient,
        "Reply-To": f"{name} <{draft.reply_to}>",
        "Subject": _encoded(draft.subject, "Subject"),
        "Date": formatdate(draft.date),
        "Message-ID": draft.message_id,
        "In-Reply-To": answered,
        "References": "\r\n ".join(draft.references),
        "Auto-Submitted": "auto-replied" if draft.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, DR, RN, NRN, AutoReply",  # All would stop bounces too.
        "X-Pbem": "1",
        "List-Unsubscribe": f"<{draft.unsubscribe}>",
        "MIME-Version": "1.0",
    }
    return "".join(f"{key}: {value}\r\n" for key, value in headers.items() if value).encode() + body
