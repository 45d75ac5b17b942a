"""The phrases of everyday speech and of one game, ready for look-up."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from pbem.rules import Vocabulary
from pbem.text.languages import GameWords, Language, in_all_languages, languages, phrases

_SHORTEST_TYPO, _LONGEST_TYPO = 3, 16
_MOST_MISTYPED_NUMBER = 12


class Kind(StrEnum):
    """What a phrase does. Most are lists in the files of `pbem/locale`, under the same names."""

    TERM = auto()  # A word of the game, a number or a cell.
    DETAIL = auto()  # A term that is no order by itself, such as "field".
    GUESS = auto()  # Perhaps a term, mistyped or misheard.
    FILLER = auto()
    CLAIM = auto()  # The writer announces their turn.
    PLEASE = auto()
    GREETING = auto()
    WISH = auto()  # Thanks, or a good wish.
    SIGN_OFF = auto()
    ADDRESSEE = auto()
    WRITER = auto()  # The writer's name or initials.
    MARK = auto()
    # No phrase of the kinds below is ever accounted for.
    DENIAL = auto()
    CONDITION = auto()
    QUESTION = auto()
    TALK = auto()
    OTHER = auto()  # Someone other than the writer.
    CHOICE = auto()
    CORRECTION = auto()
    RETRACTION = auto()
    HEDGE = auto()  # The writer has not made up their mind.
    JOINT = auto()  # It begins a clause.
    UNKNOWN = auto()


NICETIES = frozenset({Kind.GREETING, Kind.WISH, Kind.SIGN_OFF})
COURTESIES = NICETIES | {Kind.PLEASE, Kind.ADDRESSEE, Kind.WRITER}
IN_A_LOOSE_ORDER = COURTESIES | {Kind.TERM, Kind.DETAIL, Kind.GUESS, Kind.FILLER, Kind.CLAIM}
HESITATIONS = frozenset(
    {Kind.DENIAL, Kind.CONDITION, Kind.QUESTION, Kind.CORRECTION, Kind.RETRACTION}
)


class Entry(NamedTuple):
    kind: Kind
    term: str = ""


class Lexicon:
    def __init__(self, base: "Lexicon | None" = None) -> None:
        self._entries: dict[tuple[str, ...], Entry] = dict(base._entries) if base else {}
        self._longest: dict[str, int] = dict(base._longest) if base else {}
        self._typos: dict[str, dict[str, str]] = {}

    def add(self, listed: str, kind: Kind, term: str = "") -> None:
        """Add phrases.

        Each replaces an earlier one, but only a term replaces a courtesy or claim.
        """
        for phrase in phrases(listed):
            old = self._entries.get(phrase)
            if term or not (old and old.kind in COURTESIES | {Kind.CLAIM}):
                self._entries[phrase] = Entry(kind, term)
                self._longest[phrase[0]] = max(self._longest.get(phrase[0], 0), len(phrase))

    def allow_typos(self, listed: str, term: str) -> None:
        for word, *more in phrases(listed):
            if not more and len(word) >= _SHORTEST_TYPO:
                for key in _shortened(word):
                    self._typos.setdefault(key, {}).setdefault(word, term)

    def match(self, words: Sequence[str], start: int = 0) -> tuple[Entry | None, int]:
        """The longest phrase that begins at this word, and its length."""
        longest = self._longest.get(words[start], 0) if start < len(words) else 0
        for size in range(min(longest, len(words) - start), 0, -1):
            if entry := self._entries.get(tuple(words[start : start + size])):
                return entry, size
        return None, 1

    def entries(self, words: Sequence[str]) -> Iterator[tuple[int, Entry | None]]:
        """Each phrase of the words, with its place. A word that no list has gives None."""
        index = 0
        while index < len(words):
            entry, size = self.match(words, index)
            yield index, entry
            index += size

    def term(self, word: str) -> str | None:
        entry = self._entries.get((word,))
        return entry.term if entry and entry.kind in (Kind.TERM, Kind.DETAIL) else None

    def mistyped(self, word: str) -> str | None:
        """The term of a word that is one slip of the finger from this one."""
        if not _SHORTEST_TYPO <= len(word) <= _LONGEST_TYPO:
            return None
        near = {each: t for key in _shortened(word) for each, t in self._typos.get(key, {}).items()}

        def likeness(other: str) -> int:
            return (other[0] == word[0]) + (set(word) <= set(other))

        best = max(near, key=likeness, default=None)
        return near[best] if best and likeness(best) else None


def _shortened(word: str) -> list[str]:
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


@cache
def listed_in(field: str) -> Lexicon:
    """A lexicon of one field of `Language`, in all languages.

    If the field is a table of lists, each phrase has its list's key as its term.
    """
    lexicon = Lexicon()
    for language in languages().values():
        value: str | dict[str, str] = getattr(language, field)
        for key, listed in ({field: value} if isinstance(value, str) else value).items():
            lexicon.add(listed, Kind.TERM, key)
    return lexicon


@cache
def lexicon_of(vocabulary: Vocabulary | None, title: str = "") -> Lexicon:
    """The phrases of every language, with those of the game that has this vocabulary and title."""
    if vocabulary is None:
        lexicon = Lexicon()
        for kind in Kind:
            lexicon.add(in_all_languages(_phrases_of(kind)), kind)
        for language in languages().values():
            for mark, listed in language.marks.items():
                lexicon.add(listed, Kind.MARK, mark)
        return lexicon
    lexicon = Lexicon(lexicon_of(None))
    tables = [table for each in languages().values() for table in each.games.items()]
    more = [words for titles, words in tables if title in titles.split(", ")]
    sources: list[Vocabulary | GameWords] = [*more, vocabulary]
    for source in sources:
        lexicon.add(source.fillers, Kind.FILLER)
        lexicon.add(source.idioms, Kind.UNKNOWN)
    for kind, terms in (
        *((Kind.DETAIL, source.details) for source in sources),
        *((Kind.GUESS, source.guesses) for source in sources),
        *((Kind.TERM, _numbers(language)) for language in languages().values()),
        *((Kind.TERM, source.words) for source in sources),
    ):
        for term, listed in terms.items():
            lexicon.add(listed, kind, term)
            if kind is Kind.TERM and not (term.isdigit() and int(term) > _MOST_MISTYPED_NUMBER):
                lexicon.allow_typos(listed, term)
    return lexicon


def _phrases_of(kind: Kind) -> Callable[[Language], str]:
    return lambda language: language.phrases.get(kind, "")


def _numbers(language: Language) -> dict[str, str]:
    """The phrases for each number below 100."""
    numbers = {str(number): word for number, word in enumerate(language.numbers)}
    for tens, word in enumerate(language.tens, 2):
        numbers[f"{tens}0"] = word
        for ones, unit in enumerate(language.ones or language.numbers[1:10], 1):
            numbers[f"{tens}{ones}"] = language.compound.format(tens=word, ones=unit)
    return numbers
