"""Which passages are a signature, a disclaimer or a gateway's banner."""

import re
from collections.abc import Sequence

from pbem.reading.kinds import COURTESIES, Kind
from pbem.reading.sentences import Sentence, kinds_of

_DEVICE = re.compile(
    r"(?:sent|gesendet|envoyé|enviado) (?:from|with|via|using|von|vom|mit|de)\b.{0,60}"
    r"|(?:get|holen sie sich) outlook .{0,80}|(?:von meinem|diese nachricht wurde) .{0,80} gesendet"
    r"|[-_=*~ ]{3,}"
)
_DISCLAIMER = re.compile(
    r"intended (?:recipient|solely|only|for the)|receive.{0,30}(?:in error|by mistake)"
    r"|notify the sender|legally privileged"
    r"|confidential (?:information|and|or)|strictly confidential"
    r"|\bthis (?:e-?mail|message|communication|transmission|mail)\b.{0,80}"
    r"(?:confidential|privileged|private|attachments?|virus|scanned|originated|outside|boundary)"
    r"|^(?:caution|disclaimer|confidentiality|external|achtung|vorsicht)\b.{25}"
    r"|registered (?:in|office|number|address)|before printing|consider the environment"
    r"|you (?:are receiving|received) this|\bto unsubscribe\b.{0,30}(?:click|visit|send|from this)"
    r"|vertrauliche|richtige adressat|irrtümlich erhalten|handelsregister|amtsgericht"
    r"|sitz der gesellschaft|geschäftsführer:"
)
_CONTACT = re.compile(
    r"\w@[\w-]+\.\w|https?://|www\.|\+?\d[\d ()/.-]{7}\d| \| "
    r"|^(?:tel|phone|mobile?|fax|cell|e-?mail|web|[tmfe])\.?:"
)
_SMALL_WORDS = frozenset({"of", "and", "the", "for", "at", "in", "von", "für", "und", "der", "de"})
_WORD = re.compile(r"[^\W\d_][\w']*")
_LONGEST_TITLE = 8
_POSTSCRIPT = re.compile(r"p\.? ?p?\.?s\b")


def is_boilerplate(plain: str) -> bool:
    """Whether a program added the passage."""
    return bool(_DEVICE.fullmatch(plain) or (len(plain) > 25 and _DISCLAIMER.search(plain)))


def is_title(text: str) -> bool:
    """Whether the text is written like a name, a post or an address: "Board Member", "Room B12"."""
    words = _WORD.findall(text)
    if not 0 < len(words) <= _LONGEST_TITLE or text.endswith(("?", "!", ":")) or text.isupper():
        return False
    if len(words) == 1 and text.endswith("."):
        return False
    return words[0][0].isupper() and all(w[0].isupper() or w in _SMALL_WORDS for w in words)


def is_initials(text: str, names: Sequence[str]) -> bool:
    """Whether someone of one of these names may sign so. Their surname need not be known."""
    is_short = re.fullmatch("[A-Z]{2,3}", text) is not None
    return is_short and any(name.upper().startswith(text[0]) for name in names)


def is_contact(text: str, plain: str) -> bool:
    return is_title(text) or (len(plain) < 100 and _CONTACT.search(plain) is not None)


def is_courtesy(sentences: Sequence[Sentence]) -> bool:
    return kinds_of(sentences) <= COURTESIES | {Kind.NAME}


def signs_off(sentences: Sequence[Sentence]) -> bool:
    """Whether the passage ends the letter, as "Best regards" and the writer's name do."""
    kinds = kinds_of(sentences)
    return is_courtesy(sentences) and (Kind.SIGN_OFF in kinds or kinds == {Kind.NAME})


def is_postscript(plain: str) -> bool:
    return _POSTSCRIPT.match(plain) is not None
