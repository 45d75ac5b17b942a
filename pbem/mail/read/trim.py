"""A large mail, cut down to what reading it needs. Light, since it runs when mail is spooled."""

from pbem.mail.read.faults import MOST_TEXT_BYTES, Unreadable
from pbem.mail.read.files import files_in
from pbem.mail.read.mime import CUT, FAULT_FIELD, Part, open_mail, text_parts, unpack
from pbem.mail.read.robots import robot_reason

SMALL = 256_000
_MOST_TEXT_IN_ALL = 1_800_000


def trimmed(raw: bytes) -> bytes:
    """The mail as it need be stored: at most 256 KB of a robot's, and 5 MB of a person's.

    Of its files, only those that can be passed on are kept.
    `read_mail` begins with this, and trimming twice changes nothing, so both read the same.
    """
    if len(raw) <= SMALL:
        return raw
    root = open_mail(raw)
    try:
        unpack(root)
    except Unreadable as error:
        start = root.head + b"\n\n" + root.raw[root.start : root.start + SMALL]
        return (f"{FAULT_FIELD}: {error.cause}\n".encode() + start)[:SMALL]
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
        bodies[id(part)] = CUT if file.left_out else part.raw[part.start : part.end]
    return _rebuilt(root, bodies)


def _rebuilt(part: Part, bodies: dict[int, bytes]) -> bytes:
    """The same tree with the same headers, and only the given bodies."""
    children = [_rebuilt(child, bodies) for child in part.children]
    if not children:
        body = bodies.get(id(part), b"")
    elif part.kind.startswith("multipart/"):
        mark = b"--" + part.boundary()
        body = b"".join(mark + b"\n" + child + b"\n" for child in children) + mark + b"--\n"
    else:
        body = CUT + children[0]  # In place of the signature around it.
    return (part.head + b"\n\n" if part.head else b"\n") + body


def _top(part: Part, size: int) -> bytes:
    return part.raw[part.start : min(part.end, part.start + size)]


def _top_and_bottom(part: Part, size: int) -> bytes:
    if part.end - part.start <= size:
        return _top(part, size)
    start = part.end - size // 8
    # Base64 can be taken up again at the start of a line, or after whole groups of four.
    start = part.raw.find(b"\n", start, start + 1000) + 1 or start + (part.start - start) % 4
    return _top(part, size - size // 8 - len(CUT)) + CUT + part.raw[start : part.end]
