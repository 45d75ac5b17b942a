"""A raw mail becomes a record of who sent it, what it answers and what was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.mail.read.bounces import Bounce, hard_bounce
from pbem.mail.read.decoding import decode_words
from pbem.mail.read.headers import Headers, Mailbox, mailboxes, message_ids
from pbem.mail.read.history import MARKER_WORD
from pbem.mail.read.lines import Line
from pbem.mail.read.mime import Unreadable, open_mail, unpack
from pbem.mail.read.reply import IsUs, Reply
from pbem.mail.read.robots import robot_reason
from pbem.text import names

__all__ = ["MARKER_WORD", "Bounce", "Incoming", "Line", "read_mail"]

_RECIPIENT_FIELDS = ("to", "cc", "delivered-to", "x-original-to", "envelope-to")
_LONGEST_SUBJECT = 1_000
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Incoming:
    sender: str | None  # None if absent, unusable or several.
    sender_name: str
    subject: str
    message_id: str | None  # With its brackets, and safe to put in a header.
    tags: list[str]  # The plus-tags with which our own address was written.
    replies_to: list[str]  # Ids without brackets.
    robot: str | None  # Why no person is thought to have written it.
    bounce: Bounce | None
    fault: str | None  # A sentence for the sender, if the text could not be read.
    _reply: Reply | None = field(default=None, repr=False, compare=False)

    def readings(self) -> Iterator[list[Line]]:
        """The plain text's lines, then the HTML's. A robot's or a faulty mail has none."""
        return self._reply.readings() if self._reply else iter(())


def read_mail(raw: bytes, own_address: str) -> Incoming:
    """Read any bytes at all, in linear time, and never raise."""
    own_address = own_address.lower()
    root = open_mail(raw)
    headers = root.headers
    sender, sender_name = _sender(headers)
    subject = _shown(headers.get("subject"), _LONGEST_SUBJECT)
    recipients = [
        box for name in _RECIPIENT_FIELDS for each in headers.all(name) for box in mailboxes(each)
    ]
    ours = [(box, tag) for box in recipients if (tag := _tag(box.address, own_address)) is not None]
    fault = reply = None
    try:
        unpack(root)
    except Unreadable as error:
        fault = str(error)
    is_own = sender is not None and _tag(sender, own_address) is not None
    robot = robot_reason(root, subject) or ("our own mail" if is_own else None)
    if not robot and not fault:
        try:
            reply = Reply(root, _names_us(own_address, [box for box, _ in ours]))
        except Unreadable as error:
            fault = str(error)
    return Incoming(
        sender=sender,
        sender_name=sender_name,
        subject=subject,
        message_id=_own_id(headers),
        tags=list(dict.fromkeys(tag for _, tag in ours if tag)),
        replies_to=message_ids(headers.get("in-reply-to"))
        or message_ids(headers.tail("references"))[-1:],
        robot=robot,
        bounce=hard_bounce(root, subject) if robot else None,
        fault=None if robot else fault,
        _reply=reply,
    )


def _shown(value: str, longest: int) -> str:
    """Decoding can bring out line breaks and control characters."""
    text = decode_words(value)[:longest]
    return " ".join(text.split()) if text.isprintable() else names.one_line(text)


def _sender(headers: Headers) -> tuple[str | None, str]:
    boxes = [box for value in headers.all("from") for box in mailboxes(value)]
    # An unquoted name may repeat the address, which is still one sender.
    if len({box.address.lower() for box in boxes}) != 1 or headers.is_cut("from"):
        return None, ""
    name, address = boxes[0]
    return names.as_address(address) if len(address) < 255 else None, _shown(name, _LONGEST_NAME)


def _own_id(headers: Headers) -> str | None:
    found = message_ids(headers.get("message-id"))
    # An encoded word could turn into a line break in the hands of whoever writes the header.
    return f"<{found[0]}>" if found and "=?" not in found[0] else None


def _tag(address: str, own_address: str) -> str | None:
    """The plus-tag, which is empty for our bare address and None for anyone else's."""
    if len(address) > 254:
        return None
    local, _, domain = (names.as_address(address.replace('"', "")) or "").rpartition("@")
    own_local, _, own_domain = own_address.rpartition("@")
    if domain != own_domain or not f"{local}+".startswith(f"{own_local}+"):
        return None
    return local[len(own_local) + 1 :]


def _names_us(own_address: str, ours: list[Mailbox]) -> IsUs:
    def is_us(attribution: str) -> bool:
        words = re.findall(r"[\w.+@-]+", attribution)
        if addresses := [word.strip(".") for word in words if "@" in word]:
            return any(_tag(address, own_address) is not None for address in addresses)
        # Thunderbird gives only the name, which it also writes in the To field.
        known = (_shown(box.name, _LONGEST_NAME) for box in ours[:5])
        return any(name and f" {name} " in f" {attribution.rstrip(':')} " for name in known)

    return is_us
