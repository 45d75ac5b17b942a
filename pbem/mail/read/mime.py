"""Parse a mail into a tree of parts with the `email` package, within the limits of `faults`."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.errors import MissingHeaderBodySeparatorDefect
from email.message import Message
from email.parser import Parser
from email.utils import collapse_rfc2231_value

import webencodings

from pbem.mail.read.faults import FAULTS, MOST_DEPTH, MOST_HEADER_BYTES, MOST_PARTS, Unreadable
from pbem.mail.read.headers import LONGEST_VALUE, Headers, fields_in

# `trimmed` leaves these in a mail. Whoever forges them spoils only their own mail.
CUT = b"\n[[pbem: cut here]]\n"
FAULT_FIELD = "X-Pbem-Unreadable"

# The parser looks at each line once for every level of nesting.
_MOST_RAW_LINES = 1_500_000
_MOST_NESTED_LINES = 4_000_000
# These take quadratic time: parsing parameters, and joining a signature's pieces.
_LONGEST_CONTENT_FIELD = 2_000
_MOST_SIGNED_BYTES = 5_000_000
_MOST_SIGNED_WORK = 10**10
_TEXT_BYTES = b"\t\r\n" + bytes(range(32, 256))
_CONTROLS = re.compile("[\x80-\x9f]")
_UTF_7 = webencodings.Encoding("utf-7", codecs.lookup("utf-7"))  # Mail has it, and browsers do not.
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")


@dataclass(slots=True)
class Part:
    head: bytes
    headers: Headers
    kind: str
    parameters: dict[str, str] = field(default_factory=dict)  # Of its Content-Type.
    file_name: str = ""
    body: bytes = b""  # Still in its transfer encoding.
    children: list["Part"] = field(default_factory=list)
    fault: str | None = None  # Why the mail was parsed only in part. It is a key of `FAULTS`.

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def untransferred(self, data: bytes) -> bytes:
        """Undo the part's transfer encoding, such as base64, on its body or a piece of it."""
        piece = Message()
        piece["Content-Transfer-Encoding"] = self.headers.word("content-transfer-encoding")
        piece.set_payload(data.decode("ascii", "surrogateescape"))
        decoded = piece.get_payload(decode=True)
        assert isinstance(decoded, bytes)
        return decoded

    def report_text(self, most_bytes: int) -> str:
        """Return the start of a robot's text, in which only ASCII words and codes are sought."""
        return _with_lf(self.untransferred(self.body)[:most_bytes].decode(errors="replace"))

    def top_and_bottom(self) -> tuple[str, str | None]:
        """Return the whole text and None, or its two ends if `trimmed` cut out the middle."""
        top, cut, bottom = self.body.partition(CUT)
        return self._decoded(top), self._decoded(bottom) if cut else None

    def _decoded(self, data: bytes) -> str:
        """Decode text by its label. A wrong byte shows as U+FFFD, as dropping it could join words.

        Labels mean what they do in browsers. "unknown-8bit" is the way to give none (RFC 1428).
        """
        label = self.parameters.get("charset", "").lower().partition("(")[0].strip('" ')
        encoding = webencodings.lookup(label.removeprefix("unknown-8bit") or "utf-8")
        if not (encoding := _UTF_7 if label == "utf-7" else encoding):
            raise Unreadable("charset")
        text: str = webencodings.decode(self.untransferred(data), encoding)[0]
        return _with_lf(text if text.isascii() else _CONTROLS.sub("\ufffd", text))

    def is_named(self, name: str) -> bool:
        return self.file_name.lower() == name

    def is_smime(self) -> bool:
        is_unlabelled = self.kind == "application/octet-stream"
        return self.kind in _SMIME or (is_unlabelled and self.is_named("smime.p7m"))

    def is_attachment(self) -> bool:
        if self.is_smime() and self.children:  # Signed text calls itself an attachment.
            return False
        if disposition := self.headers.word("content-disposition"):
            return disposition != "inline"
        return "name" in self.parameters


def _with_lf(text: str) -> str:
    return text.replace("\r", "" if "\n" in text else "\n")


def open_mail(raw: bytes) -> Part:
    """Parse any bytes and return the outermost part. Its `fault` says if that went wrong."""
    root = _parsed(raw.removeprefix(codecs.BOM_UTF8))
    signed = (p for p in root.walk() if p.is_smime() and (p is root or p.is_named("smime.p7m")))
    if (part := next(signed, None)) and (content := _signed_content(part)):
        part.children = [_parsed(content)]
        root.fault = root.fault or part.children[0].fault
    if (cause := root.headers.word(FAULT_FIELD.lower())) in FAULTS:
        root.fault = cause
    return root


class _Bounded(Message):
    """A message that stops the parser as soon as the mail passes a limit."""

    def __init__(self, mail: list["_Bounded"], lines: int) -> None:
        super().__init__()
        self._mail, self._lines = mail, lines  # `mail` gathers the root and all its parts.
        self._depth = 0
        self._header_bytes = 0  # The root counts them for the whole mail.
        mail.append(self)

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _Bounded)
        payload._depth = self._depth + 1
        if payload._depth > MOST_DEPTH:
            raise Unreadable("depth")
        if payload._depth * self._lines > _MOST_NESTED_LINES:
            raise Unreadable("nesting")
        if len(self._mail) > MOST_PARTS + 1:
            raise Unreadable("parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        """Store a field. The middle of a huge one is never read, and is left out."""
        if name.lower().startswith("content-"):
            value = value[:_LONGEST_CONTENT_FIELD].rstrip()
        elif len(value) > 2 * LONGEST_VALUE + 1:
            value = f"{value[:LONGEST_VALUE]} {value[-LONGEST_VALUE:]}"
        self._mail[0]._header_bytes += len(name) + len(value) + 3
        if self._mail[0]._header_bytes > MOST_HEADER_BYTES:
            raise Unreadable("headers")
        super().set_raw(name, value)

    def kind(self) -> str:
        return re.split(r"[\s(]", super().get_content_type())[0]

    def get_content_type(self) -> str:
        """Keep the parser out of an attached mail, since its text is not the sender's."""
        kind = super().get_content_type()
        return "application/octet-stream" if kind.startswith("message/") else kind


def _parsed(raw: bytes) -> Part:
    """Parse as far as the limits allow. A bounce that passes one is still worth reading."""
    mail: list[_Bounded] = []
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    fault = None
    if lines > _MOST_RAW_LINES:
        raw, lines, fault = raw[:MOST_HEADER_BYTES], MOST_HEADER_BYTES, "lines"
    try:
        # Latin-1 maps each byte to one character, so the bodies come back as they were.
        Parser(lambda: _Bounded(mail, lines)).parsestr(raw.decode("latin-1"))
    except Unreadable as error:
        fault = error.cause
    except (TypeError, ValueError):  # `email` raises these on malformed parameters.
        fault = "broken"
    try:
        root = _part(mail[0])
    except (TypeError, ValueError):
        return Part(_head(mail[0]), Headers(mail[0]), mail[0].kind(), fault="broken")
    if any(_has_stray_line(each) for each in mail if _may_hold_text(each) or each is mail[0]):
        # The parser took the headers below that line for text. They say whom to tell.
        root.head = fields_in(raw[:MOST_HEADER_BYTES])
        root.headers, fault = Headers(root.head), fault or "broken"
    is_hollow = root.kind.startswith("multipart/") and not root.children
    root.fault = fault or ("broken" if is_hollow else None)
    return root


def _may_hold_text(message: Message) -> bool:
    return bool(message.keys()) and message.get_content_maintype() in ("text", "multipart")


def _has_stray_line(message: Message) -> bool:
    return any(isinstance(each, MissingHeaderBodySeparatorDefect) for each in message.defects)


def _part(message: _Bounded) -> Part:
    part = Part(_head(message), Headers(message), message.kind())
    for name, value in message.get_params([])[1:]:
        part.parameters.setdefault(name.lower(), collapse_rfc2231_value(value))
    named = Message()  # A name in raw UTF-8 is decoded only by `Headers`.
    for name in ("content-disposition", "content-type"):
        if "name" in (value := part.headers.get(name)).lower():
            named[name] = value
    part.file_name = named.get_filename("")
    payload = message.get_payload()
    if isinstance(payload, list):
        part.children = [_part(child) for child in payload if isinstance(child, _Bounded)]
    elif isinstance(payload, str):
        part.body = payload.encode("latin-1")
    return part


def _head(message: Message) -> bytes:
    return "\n".join(f"{name}: {value}" for name, value in message.raw_items()).encode("latin-1")


def _signed_content(part: Part) -> bytes | None:
    """Unpack the mail inside an opaque S/MIME signature, which is not checked.

    Returns None if the data is encrypted, damaged or too costly to unpack.
    """
    if part.body.startswith(CUT):  # `trimmed` has unpacked it already.
        return part.body.removeprefix(CUT)
    data = part.untransferred(part.body)
    pieces = len(data.translate(None, _TEXT_BYTES))  # Each begins with a control byte.
    if len(data) > _MOST_SIGNED_BYTES or pieces * len(data) > _MOST_SIGNED_WORK:
        return None
    from asn1crypto.cms import ContentInfo

    try:
        content = ContentInfo.load(data)["content"]["encap_content_info"]["content"].native
    except Exception:  # asn1crypto raises errors of many kinds on damaged data.
        return None
    return content if isinstance(content, bytes) else None


def sealed_by(root: Part) -> str | None:
    """Return the fault for a mail whose text is packed in something that we cannot open."""
    for part in root.walk():
        if part.is_smime() and not part.children:
            is_signed = part.parameters.get("smime-type", "").lower() == "signed-data"
            return "signed" if is_signed else "smime"
        if part.kind in ("multipart/encrypted", "application/pgp-encrypted"):
            return "pgp"
        if part.kind.endswith("ms-tnef") or part.is_named("winmail.dat"):
            return "tnef"
    return None


def text_parts(part: Part, preferred: str) -> list[Part]:
    """Return the inline text parts in order, taking the preferred kind where there is a choice."""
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
