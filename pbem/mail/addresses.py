"""Tell whether two addresses lead to the same person's mailbox."""

_SAME_DOMAIN = {"googlemail.com": "gmail.com", "me.com": "icloud.com", "mac.com": "icloud.com"}


def _mailbox_key(address: str) -> str:
    """Return a key that is equal for all spellings of one mailbox. Never send mail to it."""
    local, at, domain = address.strip().lower().rpartition("@")
    domain = _SAME_DOMAIN.get(domain, domain)
    local = local.partition("+")[0] or local
    if domain == "gmail.com":
        local = local.replace(".", "")
    return local + at + domain


def same_person(one: str, other: str) -> bool:
    """Whether the two differ only by a +tag, Gmail's dots, or a provider's other domain."""
    return _mailbox_key(one) == _mailbox_key(other)
