"""The identity of a mail, by which a second copy of it is known."""

import re
from hashlib import sha256

_FIELD = re.compile(rb"\n(from|to|message-id|date|subject)[ \t]*:", re.IGNORECASE)
_FIELD_END = re.compile(rb"\n(?![ \t])|\Z")


def mail_key(raw: bytes) -> bytes:
    """Sixteen bytes that neither trace headers, folding nor the style of line end can change."""
    lines = b"\n" + raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    head, _, body = lines.partition(b"\n\n")
    fields = []
    for field in _FIELD.finditer(head):
        end = _FIELD_END.search(head, field.end())
        value = head[field.end() : end.start() if end else None]
        fields.append(field[1].lower() + b":" + value.translate(None, b" \t\n"))
    digest = sha256(b"\n".join(sorted(fields)) + b"\n\n")
    digest.update(body.rstrip(b"\n"))
    return digest.digest()[:16]
