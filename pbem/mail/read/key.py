"""Make the key by which a second copy of a mail is known. It is stored, so must not change."""

import re
from hashlib import sha256

_FIELD = re.compile(rb"\n(from|to|message-id|date|subject)[ \t]*:", re.IGNORECASE)
_FIELD_END = re.compile(rb"\n(?![ \t])|\Z")


def mail_key(raw: bytes) -> bytes:
    """Return 16 bytes that do not depend on trace headers, folding or the style of line end."""
    fields, body = _identity(raw)
    digest = sha256(fields)
    digest.update(body.rstrip(b"\n"))
    return digest.digest()[:16]


def head_key(raw: bytes) -> bytes:
    """Return a key that ignores the body, so that the headers alone give the same one."""
    return sha256(_identity(raw)[0]).digest()[:16]


def _identity(raw: bytes) -> tuple[bytes, bytes]:
    """Return the fields that identify a mail, in a fixed form, and its body."""
    lines = b"\n" + raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    head, _, body = lines.partition(b"\n\n")
    fields = []
    for field in _FIELD.finditer(head):
        end = _FIELD_END.search(head, field.end())
        value = head[field.end() : end.start() if end else None]
        fields.append(field[1].lower() + b":" + value.translate(None, b" \t\n"))
    return b"\n".join(sorted(fields)) + b"\n\n", body
