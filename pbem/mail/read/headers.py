"""Read a mail's header fields with the `email` package. Nothing here raises on a bad field."""

import re
from codecs import BOM_UTF8
from email import utils
from email.message import Message
from email.parser import HeaderParser
from functools import lru_cache
from typing import NamedTuple

from pbem.text.names import one_line

LONGEST_VALUE = 16_000
_LONGEST_SUBJECT = 1_000
_MOST_REPEATS = 20
_FIELD = re.compile(rb"^[!-9;-~]+:.*(?:\n[ \t].*)*", re.MULTILINE)
_ID = re.compile(r"<([!-;=?-~]{1,500})>")
_BARE_ID = re.compile(r"[!-;=?A-~]{1,250}@[!-;=?A-~]{1,250}")
# Newer Pythons would find nobody in `ann@example.org <ann@example.org>`, which clients do write.
_LENIENT = {"strict": False} if getattr(utils, "supports_strict_parsing", False) else {}


class Mailbox(NamedTuple):
    name: str
    address: str


class Headers:
    """The fields of a mail or of one part. Ask for them by their names in lower case."""

    def __init__(self, head: bytes | Message) -> None:
        if isinstance(head, bytes):
            head = HeaderParser().parsestr(fields_in(head).decode("latin-1"))
        self._values: dict[str, list[str]] = {}
        for name, value in head.raw_items():
            self._values.setdefault(name.lower(), []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, name: str) -> list[str]:
        values = self._values.get(name, [])[:_MOST_REPEATS]
        return [_unfolded(value[:LONGEST_VALUE]) for value in values]

    def get(self, name: str) -> str:
        return _unfolded(self._values[name][0][:LONGEST_VALUE]) if name in self else ""

    def tail(self, name: str) -> str:
        """Return the end of a field that grows with every reply, such as References."""
        return _unfolded(self._values[name][0][-LONGEST_VALUE:]) if name in self else ""

    def subject(self) -> str:
        return shown(self.get("subject"), _LONGEST_SUBJECT)

    def is_cut(self, name: str) -> bool:
        return any(len(value) > LONGEST_VALUE for value in self._values.get(name, ()))

    def word(self, name: str) -> str:
        """Return the field's first word in lower case, without parameters or comments."""
        return self.get(name).partition(";")[0].partition("(")[0].strip('" ').lower()


def fields_in(raw: bytes) -> bytes:
    """Return a mail's header fields without any stray line, at which the parser would stop."""
    head = re.split(rb"\n\r?\n", raw.removeprefix(BOM_UTF8), maxsplit=1)[0]
    return b"\n".join(_FIELD.findall(head))


def _unfolded(value: str) -> str:
    """Put a field on one line. It was parsed as Latin-1, and its bytes are UTF-8 (RFC 6532)."""
    return " ".join(value.encode("latin-1").decode(errors="replace").split())


@lru_cache(maxsize=8)
def shown(value: str, longest: int) -> str:
    """Decode a field's text for showing on one line. If it cannot be decoded, it stays as it is."""
    if "=?" in value:
        from email.policy import default  # Slow to import, and most mail has no encoded word.

        try:
            value = str(default.header_factory("subject", value[: 4 * longest]))
        except ValueError:
            return one_line(value[:longest])
    text = value[:longest]
    return " ".join(text.split()) if text.isprintable() else one_line(text)


def message_ids(value: str) -> list[str]:
    """Return the ids without their brackets. Some clients omit those, or fold a line inside."""
    return _ID.findall(value.replace(" ", "")) or ([value] if _BARE_ID.fullmatch(value) else [])


@lru_cache(maxsize=8)
def mailboxes(value: str) -> tuple[Mailbox, ...]:
    """Return everyone in an address field. Only if nobody has a domain do those without count."""
    try:
        found = tuple(map(Mailbox._make, utils.getaddresses([value], **_LENIENT)))
    except RecursionError:  # Comments or groups are nested without end.
        return ()
    return tuple(box for box in found if "@" in box.address) or found
