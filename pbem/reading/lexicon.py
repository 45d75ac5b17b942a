"""The phrases of one game and of everyday speech, ready for look-up."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from pbem.reading import dictation, pleasantries, words
from pbem.reading.kinds import Kind
from pbem.rules import Vocabulary

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_BARE = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})
_SHORTEST_TYPO, _LONGEST_TYPO = 3, 16


class Entry(NamedTuple):
    kind: Kind
    term: str = ""


def phrases(listed: str) -> Iterator[tuple[str, ...]]:
    """Every phrase of a list, as its words. Umlauts come in all three spellings."""
    for phrase in filter(str.strip, listed.replace("'", "").split(",")):
        forms = {phrase, phrase.translate(_SPELLED_OUT), phrase.translate(_BARE)}
        for form in forms if not phrase.isascii() else (phrase,):
            slots = [slot.replace("?", "/").split("/") for slot in form.split()]
            yield from (tuple(filter(None, choice)) for choice in product(*slots))


class Lexicon:
    def __init__(self, base: "Lexicon | None" = None) -> None:
        self._entries: dict[tuple[str, ...], Entry] = dict(base._entries) if base else {}
        self._longest: dict[str, int] = dict(base._longest) if base else {}
        self._typos: dict[str, dict[str, str]] = {}

    def add(self, listed: str, kind: Kind, term: str = "") -> None:
        entry = Entry(kind, term)
        for phrase in filter(None, phrases(listed)):
            self._entries[phrase] = entry
            self._longest[phrase[0]] = max(self._longest.get(phrase[0], 0), len(phrase))

    def allow_typos(self, listed: str, term: str) -> None:
        for word, *more in filter(None, phrases(listed)):
            if not more and len(word) >= _SHORTEST_TYPO:
                for key in _shortened(word):
                    self._typos.setdefault(key, {}).setdefault(word, term)

    def match(self, said: Sequence[str], start: int) -> tuple[Entry | None, int]:
        """The longest phrase that begins at this word, and its length."""
        for size in range(min(self._longest.get(said[start], 0), len(said) - start), 0, -1):
            if entry := self._entries.get(tuple(said[start : start + size])):
                return entry, size
        return None, 1

    def term(self, word: str) -> str | None:
        entry = self._entries.get((word,))
        return entry.term if entry and entry.kind in (Kind.TERM, Kind.DETAIL) else None

    def mistyped(self, word: str) -> tuple[str, str] | None:
        """The word that is one slip of the finger from this one, and its term."""
        if not self._typos or not _SHORTEST_TYPO <= len(word) <= _LONGEST_TYPO:
            return None
        near = [item for key in _shortened(word) for item in self._typos.get(key, {}).items()]
        # In a short word, a wrong letter makes some other word more often than a typo.
        near = [
            item
            for item in near
            if len(word) > 3 or set(word) <= set(item[0]) or word[0] == item[0][0]
        ]
        return max(
            near, key=lambda item: (item[0][0] == word[0], set(word) <= set(item[0])), default=None
        )


def _shortened(word: str) -> list[str]:
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


@cache
def lexicon_of(vocabulary: Vocabulary | None) -> Lexicon:
    """A game's phrases take the place of everyday ones that are spelled alike."""
    if vocabulary is None:
        lexicon = Lexicon()
        for kind, listed in (*pleasantries.PHRASES.items(), *words.PHRASES.items()):
            lexicon.add(listed, kind)
        lexicon.add(",".join(words.DESCRIBING), Kind.FILLER)
        return lexicon
    lexicon = Lexicon(lexicon_of(None))
    lexicon.add(vocabulary.fillers, Kind.FILLER)
    lexicon.add(vocabulary.idioms, Kind.UNKNOWN)
    for term, listed in vocabulary.details.items():
        lexicon.add(listed, Kind.DETAIL, term)
    for term, listed in vocabulary.guesses.items():
        lexicon.add(listed, Kind.GUESS, term)
    for term, listed in {**dictation.number_words(), **vocabulary.words}.items():
        lexicon.add(listed, Kind.TERM, term)
        if not term.isdigit() or int(term) <= 12:
            lexicon.allow_typos(listed, term)
    return lexicon
