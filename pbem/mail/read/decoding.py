"""From bytes to text, when labels are unknown or wrong. Nothing here raises."""

import binascii
import codecs
import re

# Python knows these as codecs, but they are no charsets, and punycode takes quadratic time.
_NO_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined"}
# Clients use the narrow label for the wider charset.
_WIDER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_ALIASES = {"windows-874": "cp874", "iso-8859-8-i": "iso8859-8", "windows-31j": "cp932"}
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}")
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bq])\?([^?]*)\?=", re.IGNORECASE)


def decode_text(data: bytes, label: str = "") -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    codec = _codec(label)
    if codec.startswith(("utf-16", "utf-32")):
        codec = codec if b"\0" in data else "utf-8"
    elif not data.isascii():
        try:
            return data.decode()  # Text in another charset is almost never valid UTF-8.
        except UnicodeError:
            if codec == "utf-8" and not _UTF8_SEQUENCE.search(data):
                codec = "cp1252"
    try:
        return data.decode(codec, "replace")
    except (LookupError, ValueError, RuntimeError):  # Such as "base64" given as a charset.
        return data.decode("cp1252", "replace")


def _codec(label: str) -> str:
    label = label[:40].strip().lower()
    try:
        name = codecs.lookup(_ALIASES.get(label) or label.removeprefix("x-") or "utf-8").name
    except (LookupError, ValueError):
        return "utf-8"
    return "utf-8" if name in _NO_CHARSETS else _WIDER.get(name, name)


def decode_base64(data: bytes) -> bytes:
    """As much as can be read, if the padding is missing or the data is cut short."""
    for ending in (b"==", b"A=="):
        try:
            return binascii.a2b_base64(data + ending)
        except binascii.Error:
            continue
    return b""


def decode_words(value: str) -> str:
    """Undo RFC 2047. Neighbouring words are joined first, as a character may straddle them."""
    pieces, waiting, charset, position = [], b"", "", 0
    for word in _ENCODED_WORD.finditer(value):
        gap, label = value[position : word.start()], word[1].partition("*")[0].lower()
        if gap.strip() or label != charset:
            pieces += [decode_text(waiting, charset), gap if gap.strip() else ""]
            waiting, charset = b"", label
        data = word[3].encode(errors="replace")
        waiting += decode_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        position = word.end()
    return "".join([*pieces, decode_text(waiting, charset), value[position:]])
