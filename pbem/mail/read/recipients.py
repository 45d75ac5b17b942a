"""Find the places in a mail's headers that may hold a token: recipients, ids and subject."""

from pbem.mail.read.headers import Headers, Mailbox, mailboxes, message_ids
from pbem.text import names

_RECIPIENT_FIELDS = ("to", "cc", "delivered-to", "x-original-to", "envelope-to")
_MOST_RECIPIENTS = 1_000
_MOST_REFERENCES = 20


def token_places(head: bytes, own_address: str) -> list[str]:
    """Return the plus-tags, the ids in In-Reply-To and References, and the subject."""
    headers = Headers(head)
    places = [
        *plus_tags(our_mailboxes(headers, own_address), own_address),
        *message_ids(headers.get("in-reply-to")),
        *references(headers),
        headers.subject(),
    ]
    return list(dict.fromkeys(filter(None, places)))


def references(headers: Headers) -> list[str]:
    """Return the last ids in References, newest first."""
    return message_ids(headers.tail("references"))[::-1][:_MOST_REFERENCES]


def our_mailboxes(headers: Headers, own_address: str) -> list[Mailbox]:
    """Return the recipients that are our own address, with any tag."""
    return [
        box
        for name in _RECIPIENT_FIELDS
        for box in [box for each in headers.all(name) for box in mailboxes(each)][:_MOST_RECIPIENTS]
        if tag_of(box.address, own_address) is not None
    ]


def plus_tags(ours: list[Mailbox], own_address: str) -> list[str]:
    return list(dict.fromkeys(tag for box in ours if (tag := tag_of(box.address, own_address))))


def tag_of(address: str, own_address: str) -> str | None:
    """Return the plus-tag of our address: "" if it has none, and None for another address."""
    own_local, _, own_domain = own_address.lower().rpartition("@")
    address = address.replace('"', "")
    if len(address) > 254 or own_local not in address.lower():
        return None
    local, _, domain = (names.as_address(address) or "").rpartition("@")
    if domain != own_domain or not f"{local}+".startswith(f"{own_local}+"):
        return None
    return local[len(own_local) + 1 :]
