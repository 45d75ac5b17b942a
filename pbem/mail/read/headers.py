"""Header fields, read in linear time. The `email` package raises on many that real mail has."""

import re
from typing import NamedTuple

from pbem.mail.read.decoding import decode_text, decode_words
from pbem.text.names import one_line

LONGEST_VALUE = 16_000
_LONGEST_SUBJECT = 1_000
_MOST_REPEATS = 20
_FIELD = re.compile(rb"\n([!-9;-~]{1,60})[ \t]*:")
_FIELD_END = re.compile(rb"\n(?![ \t])|\Z")
_ID = re.compile(r"<([!-;=?-~]{1,500})>")
_BARE_ID = re.compile(r"[!-;=?A-~]{1,250}@[!-;=?A-~]{1,250}")
_PARAMETER = re.compile(r';\s*+([\w*-]++)\s*+=\s*+(?:"([^"]*+)"?|([^;\s]*+))')
_ADDRESS_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|<[^<>]*>?|[(),;:]|[^"<(),;:]+')


class Headers:
    """The fields of a mail or of one part, by their names in lower case."""

    def __init__(self, head: bytes) -> None:
        self._values: dict[str, list[bytes]] = {}
        head = b"\n" + head
        for field in _FIELD.finditer(head):
            values = self._values.setdefault(field[1].decode().lower(), [])
            if len(values) < _MOST_REPEATS and (end := _FIELD_END.search(head, field.end())):
                values.append(head[field.end() : end.start()])

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, name: str) -> list[str]:
        return [_unfolded(value[:LONGEST_VALUE]) for value in self._values.get(name, ())]

    def get(self, name: str) -> str:
        return _unfolded(self._values[name][0][:LONGEST_VALUE]) if name in self else ""

    def tail(self, name: str) -> str:
        """The end of a field that grows with every reply."""
        return _unfolded(self._values[name][0][-LONGEST_VALUE:]) if name in self else ""

    def subject(self) -> str:
        return shown(self.get("subject"), _LONGEST_SUBJECT)

    def is_cut(self, name: str) -> bool:
        return any(len(value) > LONGEST_VALUE for value in self._values.get(name, ()))

    def word(self, name: str) -> str:
        """The field's first word in lower case, without parameters or comments."""
        return self.get(name).partition(";")[0].partition("(")[0].strip('" ').lower()

    def parameters(self, name: str) -> dict[str, str]:
        found: dict[str, str] = {}
        for key, quoted, bare in _PARAMETER.findall(self.get(name)):
            base, star, _ = key.lower().partition("*")  # RFC 2231 gives a value in pieces.
            value = quoted or bare
            if key.endswith("*"):
                value = value.rpartition("'")[2]
            found[base] = found.get(base, "") + value if star else found.get(base, value)
        return found


def shortened(head: bytes, most: int) -> bytes:
    """The fields, each without a middle that is never read. Stops soon after `most` bytes."""
    kept = LONGEST_VALUE + 100  # With room for the field's name.
    fields: list[bytes] = []
    start = size = 0
    for end in _FIELD_END.finditer(head):
        field, start = head[start : end.start()], end.end()
        fields.append(field if len(field) <= 2 * kept + 1 else field[:kept] + b" " + field[-kept:])
        size += len(fields[-1]) + 1
        if size > most + 1:
            break
    return b"\n".join(fields)


def _unfolded(value: bytes) -> str:
    return " ".join((value.decode() if value.isascii() else decode_text(value)).split())


def shown(value: str, longest: int) -> str:
    """A field's text, decoded and on one line. Decoding can bring out control characters."""
    text = decode_words(value)[:longest]
    return " ".join(text.split()) if text.isprintable() else one_line(text)


def message_ids(value: str) -> list[str]:
    """The ids without their brackets, which some clients leave out or fold a line inside."""
    return _ID.findall(value.replace(" ", "")) or ([value] if _BARE_ID.fullmatch(value) else [])


class Mailbox(NamedTuple):
    name: str
    address: str


def mailboxes(value: str) -> list[Mailbox]:
    """Everyone in an address field. An address inside a name or a comment is not one of them."""
    found: list[Mailbox] = []
    words = comment = stray = ""
    depth, bracketed = 0, False
    for token in _ADDRESS_TOKEN.findall(value):
        if token == "(" or depth:
            depth += (token == "(") - (token == ")")
            comment += token
        elif token[0] == "<":
            address = token.strip("<> ").rpartition(":")[2]  # After a route or "mailto:".
            found.append(Mailbox(_unquoted(stray + words), address))
            words, stray, bracketed = "", "", True
        elif token == ":" and words.lower().endswith("[mailto"):  # As Outlook writes an address.
            words = words[: -len("mailto")]
        elif token in ",;:":
            if not bracketed and _is_bare_address(words):
                found += _unbracketed(stray, words, comment)
                stray = ""
            elif token == ",":  # As in: Doe, Jo <jo@example.org>
                stray += words and words + ","
            words, comment, bracketed = "", "", False
        else:
            words += token
    if not bracketed and _is_bare_address(words):
        found += _unbracketed(stray, words, comment)
    return found


def _unbracketed(stray: str, words: str, comment: str) -> list[Mailbox]:
    """As in `ann@example.org (Ann)` or `Ann Smith ann@example.org`."""
    quoted, quote, rest = words.rpartition('"')
    if rest.startswith("@"):  # The quotes are around the local part.
        return [Mailbox(comment[1:-1], words.strip())]
    name = " ".join([stray + quoted + quote, *(word for word in rest.split() if "@" not in word)])
    name = " ".join(_unquoted(name).split()) or comment[1:-1]
    return [Mailbox(name, word.strip("[]")) for word in rest.split() if "@" in word]


def _is_bare_address(words: str) -> bool:
    return "@" in words.rpartition('"')[2]


def _unquoted(name: str) -> str:
    return re.sub(r'\\(.)|"', r"\1", name).strip()
