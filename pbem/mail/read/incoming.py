"""Turn a raw mail into a record of who sent it, what it answers and what was typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pbem.mail.read import verbatim
from pbem.mail.read.authentication import fails_dmarc
from pbem.mail.read.body import IsUs
from pbem.mail.read.bounces import Bounce, read_bounce
from pbem.mail.read.faults import FAULTS, Unreadable
from pbem.mail.read.files import File, files_in
from pbem.mail.read.headers import Headers, Mailbox, mailboxes, message_ids, shown
from pbem.mail.read.history import MARKER_WORD
from pbem.mail.read.lines import Line
from pbem.mail.read.mime import Part, open_mail
from pbem.mail.read.recipients import our_mailboxes, plus_tags, references, tag_of
from pbem.mail.read.reply import Reply
from pbem.mail.read.robots import doubt_reason, robot_reason, robot_words
from pbem.mail.read.trim import trimmed
from pbem.text import names

__all__ = ["MARKER_WORD", "Incoming", "read_mail"]

_LONGEST_NAME = 200
# A name that should have had quotes, as in `Ann @ Home <ann@example.org>` or `Doe, Ann <...>`.
_UNQUOTED_NAME = re.compile(r'([^<>"(),@]*+(?:@[^<>"(),]*+|,[^<>"()@]*+))<([^<>\s]++)>')


@dataclass(frozen=True, slots=True, kw_only=True)
class Incoming:
    sender: str | None  # None if absent, unusable or several.
    sender_name: str
    subject: str
    message_id: str | None  # With its brackets, and safe to put in a header.
    tags: list[str]  # The plus-tags with which our own address was written.
    replies_to: list[str]  # Ids without brackets.
    references: list[str] = field(default_factory=list)  # The last ids, newest first.
    robot: str | None  # The sure sign that no person wrote it.
    doubt: str | None = None  # Failing that, a sign that people's mail may have too.
    fails_dmarc: bool = False  # Our provider says so. False if it is unknown.
    bounce: Bounce | None
    fault: str | None  # A sentence for the sender, if the text could not be read.
    _reply: Reply | None = field(default=None, repr=False, compare=False)
    _root: Part | None = field(default=None, repr=False, compare=False)

    def typed(self) -> list[Line]:
        """Return the typed lines. A robot's mail and an unreadable mail have none."""
        return self._reply.typed() if self._reply else []

    def elsewhere(self) -> list[Line]:
        """Return a few lines outside the body that may have been typed. Some may be ours."""
        return self._reply.elsewhere() if self._reply else []

    def files(self) -> list[File]:
        """Return the files that are attached to the text or pasted into it."""
        return [file for _, file in files_in(self._root)] if self._root and self.is_open else []

    @property
    def is_open(self) -> bool:
        """Whether a person's text can be got at, though it may have too many lines for `typed`."""
        return not self.robot and self.fault in (None, FAULTS["lines"])

    def written(self, is_ours: Callable[[str], bool]) -> str:
        """Return what was typed, letter for letter. Raises `Unreadable` if it cannot be whole."""
        return verbatim.written(self._root, is_ours) if self._root and self.is_open else ""


def read_mail(raw: bytes, own_address: str, authserv_id: str | None = None) -> Incoming:
    """Read any bytes at all, with bounded work, and never raise.

    `authserv_id` names our provider in Authentication-Results. It may hold a `*`, and `outlook`
    stands for the topmost header that names nobody.
    """
    root = open_mail(trimmed(raw))
    headers = root.headers
    sender, sender_name = _sender(headers)
    subject = headers.subject()
    ours = our_mailboxes(headers, own_address)
    fault = FAULTS[root.fault] if root.fault else None
    reply = None
    is_own = sender is not None and tag_of(sender, own_address) is not None
    robot = robot_reason(root) or ("our own mail" if is_own else None)
    if not robot and not fault:
        try:
            reply = Reply(root, _names_us(own_address, ours))
            texts = [line.text for line in reply.typed()]
            robot = robot_words(texts, subject, f"{sender_name} {sender or ''}")
        except Unreadable as error:
            fault = FAULTS[error.cause]
    earlier = references(headers)
    return Incoming(
        sender=sender,
        sender_name=sender_name,
        subject=subject,
        message_id=_own_id(headers),
        tags=plus_tags(ours, own_address),
        replies_to=message_ids(headers.get("in-reply-to")) or earlier[:1],
        references=earlier,
        robot=robot,
        doubt=None if robot else doubt_reason(headers),
        fails_dmarc=fails_dmarc(headers, authserv_id),
        bounce=read_bounce(root, subject) if robot else None,
        fault=None if robot else fault,
        _reply=None if robot else reply,
        _root=root,
    )


def _sender(headers: Headers) -> tuple[str | None, str]:
    values = headers.all("from")
    boxes = [box for value in values for box in mailboxes(value)]
    if len(values) == 1 and (found := _UNQUOTED_NAME.fullmatch(values[0])):
        boxes = [Mailbox(found[1].strip(), found[2])]
    # An unquoted name may repeat the address, which is still one sender.
    if len({box.address.lower() for box in boxes}) != 1 or headers.is_cut("from"):
        return None, ""
    name, address = boxes[0]
    return names.as_address(address) if len(address) < 255 else None, shown(name, _LONGEST_NAME)


def _own_id(headers: Headers) -> str | None:
    found = message_ids(headers.get("message-id"))
    # An encoded word could turn into a line break in the hands of whoever writes the header.
    return f"<{found[0]}>" if found and "=?" not in found[0] else None


def _names_us(own_address: str, ours: list[Mailbox]) -> IsUs:
    known = [shown(box.name, _LONGEST_NAME) for box in ours[:5]]

    def is_us(attribution: str) -> bool:
        words = re.findall(r"[\w.+@-]+", attribution)
        if addresses := [word.strip(".") for word in words if "@" in word]:
            return any(tag_of(address, own_address) is not None for address in addresses)
        # Thunderbird gives only the name, which it also writes in the To field.
        return any(name and f" {name} " in f" {attribution.rstrip(':')} " for name in known)

    return is_us
