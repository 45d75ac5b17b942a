"""Expanding lists of phrases that are written as in `pbem.rules.Vocabulary`."""

from collections.abc import Iterator
from itertools import product

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_BARE = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})


def phrases(listed: str) -> Iterator[tuple[str, ...]]:
    """Yield every phrase of a list, as its words. Umlauts come in all three spellings."""
    for phrase in listed.replace("'", "").split(","):
        forms = [phrase, phrase.translate(_SPELLED_OUT), phrase.translate(_BARE)]
        for form in forms[: 1 if phrase.isascii() else 3]:
            slots = [slot.replace("?", "/").split("/") for slot in form.split()]
            yield from filter(None, (tuple(filter(None, choice)) for choice in product(*slots)))
