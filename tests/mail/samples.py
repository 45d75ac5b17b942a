"""Small mails built by hand, so that their oddities survive."""

from pbem.mail.read.incoming import read_mail
from tests.forms import Original

OWN = "judge@rig.test"
MARKER = "[[pbem]] Type your reply above this line."
ORIGINAL = Original(
    from_addr=OWN,
    reply_to="judge+Tok3n@rig.test",
    to_addr="ann@rig.test",
    subject="[g1] Your turn",
    message_id="<turn.1@rig.test>",
    text=f"{MARKER}\n\nBob said:\nresign\n\nFor example:\n\nforward 3\n",
)


def mail(body="", kind="text/plain; charset=utf-8", **fields):
    """Underscores in a field's name stand for hyphens; None removes the field."""
    fields = {"From": "Ann <ann@rig.test>", "To": OWN, "Content_Type": kind, **fields}
    head = "".join(f"{k.replace('_', '-')}: {v}\n" for k, v in fields.items() if v is not None)
    return head.encode() + b"\n" + (body if isinstance(body, bytes) else body.encode())


def part(body, kind="text/plain", *fields):
    return "\n".join([f"Content-Type: {kind}", *fields, "", body])


def multipart(subtype, *parts, boundary="b", **fields):
    body = "".join(f"--{boundary}\n{each}\n" for each in parts) + f"--{boundary}--\n"
    return mail(body, f'multipart/{subtype}; boundary="{boundary}"', **fields)


def read(raw):
    return read_mail(raw, OWN)


def alternatives(incoming):
    """The lines of the plain part, and then of the HTML. pbem goes by the better one."""
    return [list(body.lines) for body in incoming._reply._bodies] if incoming._reply else []


def readings(raw):
    return [[line.plain for line in lines] for lines in alternatives(read(raw))]


def typed(body, kind="text/plain; charset=utf-8", **fields):
    return readings(mail(body, kind, **fields))[0]
