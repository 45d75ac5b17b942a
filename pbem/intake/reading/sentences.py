"""A text becomes sentences of clauses, and each phrase in them gets its kind."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.intake.reading import words
from pbem.intake.reading.lexicon import lexicon_of
from pbem.intake.reading.words import Kind
from pbem.mail.read.lines import normalise
from pbem.rules import Vocabulary

_SMILEY = re.compile(r"(?<![^\s\w])[:;]-?(?:[()]+|[dp]\b)(?!\w)|\^\^|<3")
_WORD = re.compile(
    r"https?://\S+|(?<![\w.+-])[\w.+-]++@[\w.-]+|\d+(?:[.:/-]\d+)+|(?<!\S)-\d+|[^\W\d_]+|\d+"
    r"|\.{2,}|(?<!\w)-|-(?!\w)|[^\w\s-]"
)
_DICTATED = re.compile(
    r"\b(?:(full stop|period|punkt|new line|new paragraph|neue zeile|neuer absatz|exclamation mark"
    r"|ausrufezeichen)|(comma|komma)|(question mark|fragezeichen))\b"
)
_MARKS = re.compile(r"[?!]{2,}")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['´`](?=[^\W\d])")
_CAPITALISED = re.compile(r"\b[A-ZÄÖÜ][^\W\d_]*")
_SYMBOLS = {symbol: kind for kind, symbols in words.SYMBOLS.items() for symbol in symbols}
_SENTENCE_ENDS, _CLAUSE_ENDS = frozenset(".!?"), frozenset(",;:-()[]")
_OPENERS = frozenset(
    {Kind.BUT, Kind.REASON, Kind.RIVAL, Kind.CORRECTION, Kind.RETRACTION, Kind.CONDITION}
)
_BEFORE_A_NAME = words.COURTESIES | {Kind.SOCIAL, Kind.APOLOGY, Kind.COMPLIMENT}
TERMS = frozenset({Kind.TERM, Kind.GUESS})
_CELL = re.compile(r"[a-z][0-9]+")


class Token(NamedTuple):
    kind: Kind
    said: str
    term: str = ""


class Clause(NamedTuple):
    tokens: Sequence[Token]
    kinds: frozenset[Kind]
    end: str  # The punctuation after it.

    @property
    def said(self) -> str:
        return " ".join(token.said for token in self.tokens)


class Sentence(NamedTuple):
    clauses: Sequence[Clause]
    kinds: frozenset[Kind]

    @property
    def is_question(self) -> bool:
        return self.clauses[-1].end == "?"

    @property
    def words(self) -> list[str]:
        return [word for clause in self.clauses for word in clause.said.split()]


def is_cell(term: str) -> bool:
    return _CELL.fullmatch(term) is not None


def kinds_of(sentences: Sequence[Sentence]) -> frozenset[Kind]:
    return frozenset().union(*(sentence.kinds for sentence in sentences))


class Splitter:
    """Splits texts in the words of one game, among its players."""

    def __init__(self, vocabulary: Vocabulary | None, players: Sequence[str]) -> None:
        self._lexicon = lexicon_of(vocabulary)
        self._has_terms = vocabulary is not None
        self._has_cells = vocabulary is not None and vocabulary.has_cells
        self._names = {word for name in players for word in re.findall(r"\w+", name.lower())}
        self._known: dict[str, list[Sentence]] = {}

    def __call__(self, text: str) -> list[Sentence]:
        if text not in self._known:
            self._known[text] = list(_sentences(self._tokens(text)))
        return self._known[text]

    def _tokens(self, text: str) -> list[Token]:
        plain = _MARKS.sub(lambda marks: max(marks[0]), normalise(text))  # "!?" asks.
        plain = _SMILEY.sub(" ☺ ", _APOSTROPHE.sub("", plain)).replace("->", "→")
        said = _WORD.findall(_DICTATED.sub(lambda mark: ".,?"[(mark.lastindex or 1) - 1], plain))
        capitals = {word.lower() for word in _CAPITALISED.findall(text)}
        has_number = any(map(str.isdigit, said))
        tokens: list[Token] = []
        index = 0
        while index < len(said):
            found, size = self._cell(said, index) if self._has_cells else ([], 0)
            if not found:
                entry, size = self._lexicon.match(said, index)
                word, is_capital = " ".join(said[index : index + size]), said[index] in capitals
                token = Token(entry.kind, word, entry.term) if entry else self._stray(word)
                if token.kind is Kind.UNKNOWN and not entry:
                    token = self._name_or_typo(word, is_capital, has_number, tokens)
                found = [self._in_context(token, tokens, said[index + size : index + size + 1])]
            tokens += found
            index += size
        return tokens

    def _stray(self, word: str) -> Token:
        """A word that no list has."""
        if word.isascii() and word.isdigit() and len(word) <= 3 and self._has_terms:
            return Token(Kind.TERM, word, str(int(word)))
        if len(word) == 1 and not word.isalnum():
            is_picture = unicodedata.category(word) in ("So", "Sk")
            return Token(_SYMBOLS.get(word, Kind.BANTER if is_picture else Kind.UNKNOWN), word)
        return Token(Kind.UNKNOWN, word)

    def _name_or_typo(
        self, word: str, is_capital: bool, has_number: bool, before: list[Token]
    ) -> Token:
        last = next((token for token in before[:-3:-1] if token.said not in (",", "-")), None)
        is_greeted = last is not None and last.kind in _BEFORE_A_NAME
        if word in self._names:
            return Token(Kind.ADDRESSEE if is_greeted else Kind.NAME, word)
        if word.removesuffix("s") in self._names:
            return Token(Kind.OTHER, word)
        # A mail may be signed Drew or Rolf.
        near = self._lexicon.mistyped(word)
        is_close = near and (
            set(word) <= set(near[0]) or (not is_capital and word[0] == near[0][0])
        )
        if near and (has_number or is_close):
            return Token(Kind.GUESS, word, near[1])
        if last and last.kind in (Kind.GREETING, Kind.SIGN_OFF) and (is_capital or word == "gm"):
            return Token(Kind.ADDRESSEE, word)
        return Token(Kind.UNKNOWN, word)

    def _in_context(self, token: Token, before: list[Token], after: list[str]) -> Token:
        following = after[0] if after else "."
        if token.term.isdigit() and following in words.UNITS:
            return Token(Kind.UNKNOWN, token.said)
        if token.said in words.SOUNDS_LIKE_NUMBER and token.said != "nein" and before:
            is_last = not following.isalnum() or following in ("please", "thanks", "and")
            is_counted = following.endswith("s") and self._lexicon.term(following)
            last = before[-1]
            if (
                last.kind in (*TERMS, Kind.DETAIL)
                and last.term.isalpha()
                and (is_last or is_counted)
            ):
                return Token(Kind.GUESS, token.said, words.SOUNDS_LIKE_NUMBER[token.said])
        return token

    def _cell(self, said: list[str], index: int) -> tuple[list[Token], int]:
        """A letter and a number, however they were typed or heard, and how many words they took."""
        first, second = said[index], said[index + 1] if index + 1 < len(said) else ""
        third = said[index + 2] if index + 2 < len(said) else ""
        number, heard = self._number(second), words.SOUNDS_LIKE_NUMBER.get(second)
        is_letter = len(first) == 1 and "a" <= first <= "z"
        if third in words.UNITS and third not in ("h", "am"):
            return [], 0
        if is_letter and number:
            return [Token(Kind.TERM, first + number, first + number)], 2
        letter = first if is_letter else words.SOUNDS_LIKE_LETTER.get(first)
        # "R to f7" and "I won" name no cell.
        is_heard = heard and first != "i" and (len(third) != 1 or not third.isalpha())
        if letter and (number or is_heard):
            kind = Kind.TERM if number and first not in words.ALSO_WORDS else Kind.GUESS
            return [Token(kind, f"{first} {second}", f"{letter}{number or heard}")], 2
        if number and first[-1:].isascii() and (term := self._lexicon.term(first[:-1])):
            if len(first) > 3 and not self._lexicon.term(first):  # As in "redf7".
                cell = first[-1] + number
                return [Token(Kind.TERM, first[:-1], term), Token(Kind.TERM, cell, cell)], 2
        is_reversed = first.isdigit() and len(second) == 1 and "a" <= second <= "z"
        if is_reversed and self._number(first) and not self._number(third):
            return [Token(Kind.GUESS, first + second, f"{second}{int(first)}")], 2
        return [], 0

    def _number(self, word: str) -> str | None:
        term = str(int(word)) if word.isascii() and word.isdigit() and len(word) <= 3 else None
        term = term or self._lexicon.term(word)
        return term if term and term.isdigit() and 0 < int(term) < 100 else None


def _clause(tokens: list[Token], end: str) -> Clause:
    """Details and numbers are terms only beside a word of an order, or where all else is known."""
    kinds = frozenset(token.kind for token in tokens)
    if Kind.DETAIL in kinds or (Kind.TERM in kinds and Kind.UNKNOWN in kinds):
        has_word = any(token.kind in TERMS and not token.term.isdigit() for token in tokens)
        is_changed = not kinds.isdisjoint(
            {Kind.CORRECTION, Kind.HEDGE, Kind.WILL, Kind.SELF, Kind.QUESTION}
        )
        counts = (
            has_word
            or kinds <= words.ACCOUNTED | {Kind.DETAIL}
            or (is_changed and Kind.TERM in kinds)
        )
        tokens = [
            (token._replace(kind=Kind.TERM) if counts else Token(Kind.UNKNOWN, token.said))
            if token.kind is Kind.DETAIL or (token.kind is Kind.TERM and token.term.isdigit())
            else token
            for token in tokens
        ]
        kinds = frozenset(token.kind for token in tokens)
    return Clause(tokens, kinds, end)


def _sentences(tokens: list[Token]) -> Iterator[Sentence]:
    clauses: list[Clause] = []
    run: list[Token] = []
    has_terms = False
    for token, following in zip(
        [*tokens, Token(Kind.UNKNOWN, ".")], [*tokens[1:], None, None], strict=False
    ):
        is_end = token.said in _SENTENCE_ENDS
        is_mark = is_end or token.said in _CLAUSE_ENDS or token.said.startswith("..")
        if has_terms and token.said in ("no", "nein", "ne"):
            token = token._replace(kind=Kind.CORRECTION)
        denies_a_term = token.kind is Kind.DENIAL and following and following.kind in TERMS
        opens = token.kind in _OPENERS or (
            has_terms and (denies_a_term or token.kind is Kind.APOLOGY)
        )
        if run and (is_mark or opens):
            clauses.append(_clause(run, token.said if is_mark else ""))
            run = []
        elif clauses and token.said == "?":
            clauses[-1] = clauses[-1]._replace(end="?")
        if not is_mark:
            run.append(token)
            has_terms |= token.kind is Kind.TERM
        elif is_end and clauses:
            yield Sentence(clauses, frozenset().union(*(clause.kinds for clause in clauses)))
            clauses, has_terms = [], False
