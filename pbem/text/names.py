"""Checking and comparing the names of games, the names of players, and addresses."""

import re
import unicodedata
from collections.abc import Sequence

from pbem.errors import BadInput
from pbem.text.messages import msg

GAME_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@[a-z0-9-]+(?:\.[a-z0-9-]+)*")
_LONGEST_NAME = 40


def game_name(text: str) -> str:
    """Check that a game's name is safe as a file name and in a subject, and return it."""
    if not GAME_NAME.fullmatch(text):
        raise BadInput(
            msg(
                '"{text}" cannot be a game\'s name. Use up to 40 letters (a-z), '
                "digits, - and _, starting with a letter or digit.",
                text=one_line(text)[:60],
            )
        )
    return text


def one_line(text: str) -> str:
    """Remove line breaks, control characters and direction overrides from the text."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in "\u200c\u200d" or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()


def player_name(text: str) -> str:
    name = one_line(text)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise BadInput(msg("A player's name needs 1 to {most} characters.", most=_LONGEST_NAME))
    return name


def usable_name(text: str) -> str | None:
    """Cut a sender's display name to fit. Returns None if it is empty or shows an address."""
    return None if "@" in text else one_line(text)[:_LONGEST_NAME].strip() or None


def default_name(mailbox: str) -> str:
    """Make up a name for someone of whom only the address is known."""
    return mailbox.partition("@")[0][:_LONGEST_NAME].capitalize()


def as_address(text: str) -> str | None:
    """Return the address in lower case and ASCII, or None if mail could not be sent to it."""
    local, at, domain = text.strip().rpartition("@")
    if not domain.isascii() and len(domain) <= 254:
        import idna  # Python's own codec is IDNA 2003, which turns straße into strasse.

        try:
            domain = idna.encode(domain, uts46=True).decode()
        except ValueError:
            return None
    whole = (local + at + domain).lower()
    return whole if len(whole) <= 254 and _ADDRESS.fullmatch(whole) else None


def address(text: str) -> str:
    """Read `ann@example.org` or `Ann <ann@example.org>`."""
    return person(text)[1]


def person(text: str) -> tuple[str, str]:
    """Split `Ann <ann@example.org>` into the name, which may be empty, and the address."""
    name, mailbox = "", text
    if found := re.fullmatch(r"(.*)<([^<>]*)>", text.strip(), re.DOTALL):
        name, mailbox = found[1].strip(), found[2]
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1]
    if not (checked := as_address(mailbox)):
        raise BadInput(
            msg(
                "\"{text}\" is not an address. Write ann@example.org or 'Ann <ann@example.org>'.",
                text=one_line(text)[:80],
            )
        )
    return name and player_name(name), checked


def folded(name: str) -> str:
    """Simplify a name for comparing: no case, no accents, and only spaces between its words."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.sub("[_,.\u200c\u200d]", " ", "".join(letters)).casefold().split())


def places_of(wanted: str, names: Sequence[str]) -> list[int]:
    """Find the indexes of the names that equal `wanted`, or else that begin with its words."""
    key = folded(wanted)
    whole = [index for index, name in enumerate(names) if folded(name) == key]
    exact = [index for index in whole if names[index].casefold() == wanted.casefold()]
    return exact or whole or [i for i, n in enumerate(names) if folded(n).startswith(f"{key} ")]
