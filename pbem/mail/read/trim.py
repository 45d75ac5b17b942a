"""Cut a large mail down to what reading it needs, before it is stored."""

import re

from pbem.mail.read.faults import MOST_TEXT_BYTES
from pbem.mail.read.files import files_in
from pbem.mail.read.mime import CUT, FAULT_FIELD, Part, open_mail, text_parts
from pbem.mail.read.robots import robot_reason

SMALL = 256_000
_MOST_TEXT_IN_ALL = 1_800_000


def trimmed(raw: bytes) -> bytes:
    """Return the mail to store: at most 256 KB of a robot's, and 5 MB of a person's.

    Of its files, only those that can be passed on are kept.
    `read_mail` begins with this, and trimming twice changes nothing, so both read the same.
    """
    if len(raw) <= SMALL:
        return raw
    root = open_mail(raw)
    if root.fault:
        body = raw[blank.end() :] if (blank := re.search(rb"\n\r?\n", raw)) else b""
        return (f"{FAULT_FIELD}: {root.fault}\n".encode() + root.head + b"\n\n" + body)[:SMALL]
    if robot_reason(root):
        kinds = ("text/", "message/", "multipart/")
        wanted = [part for part in root.walk() if not part.children and part.kind.startswith(kinds)]
        share = (SMALL - len(_rebuilt(root, {}))) // max(len(wanted), 1)
        return _rebuilt(root, {id(part): _top(part, share) for part in wanted})
    texts = {
        id(part): part for kind in ("plain", "html") for part in text_parts(root, f"text/{kind}")
    }
    share = min(MOST_TEXT_BYTES, _MOST_TEXT_IN_ALL // max(len(texts), 1))
    bodies = {key: _top_and_bottom(part, share) for key, part in texts.items()}
    for part, file in files_in(root):
        bodies[id(part)] = CUT if file.left_out else part.body
    return _rebuilt(root, bodies)


def _rebuilt(part: Part, bodies: dict[int, bytes]) -> bytes:
    """Write the tree out again with the same headers, and with only the given bodies."""
    children = [_rebuilt(child, bodies) for child in part.children]
    if not children:
        body = bodies.get(id(part), b"")
    elif part.kind.startswith("multipart/"):
        mark = b"--" + part.parameters["boundary"].rstrip().encode("latin-1", "replace")
        body = b"".join(mark + b"\n" + child + b"\n" for child in children) + mark + b"--\n"
    else:
        body = CUT + children[0]  # In place of the signature around it.
    return (part.head + b"\n\n" if part.head else b"\n") + body


def _top(part: Part, size: int) -> bytes:
    """Return the start of the body. Base64 is cut after a line, or after whole groups of four."""
    top = part.body[: max(size, 0)]
    if len(part.body) <= size or part.headers.word("content-transfer-encoding") != "base64":
        return top
    return top.rpartition(b"\n")[0] or top[: len(top) // 4 * 4]


def _top_and_bottom(part: Part, size: int) -> bytes:
    if len(part.body) <= size:
        return part.body
    start = len(part.body) - size // 8
    start = part.body.find(b"\n", start, start + 1000) + 1 or start + -start % 4
    return _top(part, size - size // 8 - len(CUT)) + CUT + part.body[start:]
