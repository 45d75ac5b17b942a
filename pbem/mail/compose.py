"""Write a mail with the `email` package, and return the bytes to send."""

import base64
import hashlib
import quopri
import re
from collections.abc import Sequence
from email.generator import BytesGenerator
from email.header import Header
from email.message import Message
from email.policy import compat32
from email.utils import formatdate, quote
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from pbem.settings import Settings
from pbem.text.names import one_line

# `EmailMessage` takes several times as long, and mangles a long In-Reply-To when it folds it.
_POLICY = compat32.clone(linesep="\r\n", max_line_length=None)
_BOUNDARY = "=_pbem_{}"  # "=_" cannot occur in quoted-printable or base64.
_LONGEST_ENCODED_LINE = 76  # RFC 2047.
_LONGEST_PLAIN_LINE = 900  # A line may have 998 characters.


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
    pictures: Sequence[bytes] = ()  # PNGs, which the HTML shows by their `picture_id`.
    attachments: Sequence[Attachment] = ()
    in_reply_to: str | None = None  # By default the last of the references; empty for none.


class _Generator(BytesGenerator):
    def _write_lines(self, lines: str) -> None:
        """Write a body at once. Line by line, the pictures would add a tenth to a turn's time."""
        self.write(lines.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\r\n"))


def _as_bytes(message: Message) -> bytes:
    written = BytesIO()
    _Generator(written, mangle_from_=False).flatten(message)
    return written.getvalue()


def _encoded(text: str, header: str) -> str:
    """Encode a user's text as a header value that reads back as it was typed."""
    text = one_line(text)
    if text.isascii() and "=?" not in text and len(text) <= _LONGEST_PLAIN_LINE:
        return text
    return Header(text, "utf-8", _LONGEST_ENCODED_LINE, header).encode(linesep="\r\n")


def _phrase(name: str) -> str:
    """Return what stands before the address in From and Reply-To."""
    encoded = _encoded(name, "Reply-To")
    # After an encoded name the address needs a line of its own, or that line would be too long.
    return f"{encoded}\r\n" if encoded.startswith("=?") else f'"{quote(encoded)}"'


def _part(media_type: str, transfer: str, payload: str) -> Message:
    part = Message(_POLICY)
    part["Content-Type"] = media_type
    part["Content-Transfer-Encoding"] = transfer
    part.set_payload(payload)
    return part


def _text_part(subtype: str, text: str) -> Message:
    data, media_type = text.encode(errors="replace"), f"text/{subtype}; charset=utf-8"
    longest = max(map(len, data.split(b"\n")))
    if data.isascii() and b"=_pbem" not in data and longest <= _LONGEST_PLAIN_LINE:
        return _part(media_type, "7bit", data.decode())
    return _part(media_type, "quoted-printable", quopri.encodestring(data).decode())


def picture_id(message_id: str, number: int = 0) -> str:
    """Make a Content-ID without a token. Each mail has its own, as iOS Mail caches by it."""
    return f"board.{hashlib.sha256(message_id.encode()).hexdigest()[:20]}{number or ''}@pbem"


def _file_part(file: Attachment, disposition: str = "attachment") -> Message:
    part = _part(file.media_type, "base64", _base64(file.data))
    part.add_header("Content-Disposition", disposition, filename=file.filename)
    return part


@lru_cache(maxsize=2)  # Every spectator gets the same picture.
def _base64(data: bytes) -> str:
    return base64.encodebytes(data).decode()


def _multipart(subtype: str, *parts: Message, **parameters: str) -> Message:
    whole = Message(_POLICY)
    boundary = _BOUNDARY.format(subtype)
    whole.add_header("Content-Type", f"multipart/{subtype}", boundary=boundary, **parameters)
    whole.set_payload(list(parts))
    return whole


def plain_copy(head: bytes, text: str) -> bytes:
    """Make a mail again from its plain text and the headers that precede its Content-Type."""
    return head + _as_bytes(_text_part("plain", text))


def with_header(raw: bytes, header: str, value: str) -> bytes:
    """Replace the value of a header that a mail of ours has, and leave all else as it is."""
    line = f"{header}: {value if header == 'To' else _encoded(value, header)}\r\n".encode()
    return re.sub(rb"(?m)^%b:.*\n(?:[ \t].*\n)*" % header.encode(), lambda _: line, raw, count=1)


def compose(draft: Draft) -> bytes:
    body = _text_part("plain", draft.text)
    if draft.html:
        page = _text_part("html", draft.html)
        pictures = [
            _file_part(Attachment("board.png", "image/png", png), "inline")
            for png in draft.pictures
        ]
        for number, picture in enumerate(pictures):
            picture["Content-ID"] = f"<{picture_id(draft.message_id, number)}>"
        if pictures:
            page = _multipart("related", page, *pictures, type="text/html")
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
    # The outbox keeps what precedes Content-Type, so the body's own headers come last.
    mail = Message(_POLICY)
    for key, value in [*headers.items(), *body.items()]:
        if value:
            mail[key] = value
    mail.set_payload(body.get_payload())
    return _as_bytes(mail)


def plain_mail(
    settings: Settings, to: str, subject: str, text: str, tag: str, now: float, reply_to: str = ""
) -> bytes:
    """A mail that is sent past the outbox, and takes no reply. `tag` begins its Message-ID."""
    address = settings.address
    draft = Draft(
        sender_name=settings.name,
        sender=address,
        recipient=to,
        reply_to=reply_to or address,
        unsubscribe=f"mailto:{address}?subject=stop",
        subject=subject,
        message_id=f"<{tag}@{address.rpartition('@')[2]}>",
        references=[],
        is_answer=False,
        date=now,
        text=f"{text}\n",
    )
    return compose(draft)
