"""Find the files that come with a mail, and decide which can be passed on to a person."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pbem.mail.read.headers import shown
from pbem.mail.read.mime import CUT, Part, text_parts

MOST_FILES, MOST_MEGABYTES = 5, 2  # That are passed on from one mail.
_ENCODED_SIZE = 1.4  # Of each byte, in base64 with its line ends.
_LONGEST_NAME = 60
# A provider may refuse a whole mail for holding a program or an archive, so only these go on.
_ENDINGS = {
    "image/png": "png",
    "image/jpeg": "jpg jpeg",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/heic": "heic heif",
    "image/tiff": "tif tiff",
    "image/bmp": "bmp",
    "application/pdf": "pdf",
    "text/plain": "txt log csv yaml yml pgn sgf",
}
_KINDS = {ending: kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
_OUR_PICTURE = re.compile(r"<board\.[0-9a-f]+@pbem>")


class File(NamedTuple):
    name: str  # Safe to show, and to save under.
    kind: str
    data: bytes = b""
    left_out: Literal["kind", "size"] | None = None  # Why it cannot be passed on.


def files_in(root: Part) -> Iterator[tuple[Part, File]]:
    """Yield each file with its part, in order. Only those within the limits have their data."""
    texts = {id(part) for kind in ("text/plain", "text/html") for part in text_parts(root, kind)}
    places, room = MOST_FILES, MOST_MEGABYTES * 1e6
    for part in root.walk():
        if part.children or id(part) in texts or not _is_senders_file(part):
            continue
        file = _described(part)
        size = len(part.body) / _ENCODED_SIZE
        if file.kind not in _ENDINGS:
            yield part, file._replace(left_out="kind")
        elif not places or size > room or part.body.startswith(CUT):
            yield part, file._replace(left_out="size")
        else:
            data = part.untransferred(part.body)
            places, room = places - 1, room - size
            yield part, file._replace(data=data)


def _is_senders_file(part: Part) -> bool:
    """Whether the part is a file, and not a signature, a form of the text or our own picture."""
    if part.kind.startswith("multipart/") or part.kind.endswith(("-signature", "/pgp-keys")):
        return False
    if part.kind.startswith("text/") and not part.is_attachment():
        return False
    return not (part.is_named("smime.p7s") or _OUR_PICTURE.match(part.headers.get("content-id")))


def _described(part: Part) -> File:
    """Give the file a safe name whose ending agrees with its kind, as programs trust endings."""
    name = re.sub(r"[^\w .-]", "_", shown(part.file_name, 1000))[-_LONGEST_NAME:].strip(". ")
    if kind := _KINDS.get(name.rpartition(".")[2].lower()):
        return File(name, kind)
    if part.kind in _ENDINGS:
        return File(f"{name or 'file'}.{_ENDINGS[part.kind].split()[0]}", part.kind)
    return File(name or "file", part.kind)
