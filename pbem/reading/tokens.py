"""A text becomes tokens: its phrases, cells, names and marks, each with its kind."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from pbem.commands.grammar import NAMES
from pbem.mail.read.lines import normalise
from pbem.reading import dictation, words
from pbem.reading.kinds import COURTESIES, Kind
from pbem.reading.lexicon import lexicon_of
from pbem.rules import Vocabulary

_SMILEY = re.compile(r"(?<![^\s\w])[:;]-?(?:[()]+|[dp]\b)(?!\w)|\^\^|<3")
_WORD = re.compile(
    r"https?://\S+|(?<![\w.+-])(?:[\w.+-]++@[\w.-]+|[\w-]++(?:\.[\w-]++){2,})"
    r"|\d+(?:[.:/-]\d+)+|(?<!\S)-\d+|[^\W\d_]+|\d+"
    r"|\.{2,}|(?<!\w)-|-(?!\w)|[^\w\s-]"
)
_DICTATED = re.compile(
    r"\b(?:(full stop|period|punkt|new line|new paragraph|neue zeile|neuer absatz|exclamation mark"
    r"|ausrufezeichen)|(comma|komma)|(question mark|fragezeichen))\b"
)
_ABBREVIATION = re.compile(r"\b(?:(e)\. ?(g)|(z)\. ?(b))\b\.?")
_LEADS_TO_A_CELL = re.compile(r"(?<=[^\W\d]) ?(?:[-=]>|[→=]| @) ?(?=[a-z] ?\d)")
_TWO_WORDS = re.compile(r"\b(yeah|halt), (right|stopp?)\b")  # One phrase, despite the comma.
_POLITE_TAG = re.compile(r", (?:would|will|could) you(?: please)?\?")
_MARKS = re.compile(r"[?!]{2,}")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['´`](?=[^\W\d])")
_CAPITALISED = re.compile(r"\b[A-ZÄÖÜ][^\W\d_]*")
_SYMBOLS = {symbol: kind for kind, symbols in words.SYMBOLS.items() for symbol in symbols}
_BEFORE_A_NAME = COURTESIES | {Kind.SOCIAL, Kind.APOLOGY, Kind.COMPLIMENT, Kind.HANDOVER}
_CELL = re.compile(r"(?=\d*+\D)[^0-9A-Z\n]*+[0-9A-Z].*")
_STAND_IN = 0xA000  # The first of a block of letters, which keep notation whole and in its case.
_MOST_NOTATION = 1000
_LONGEST_QUOTE = 12  # Tokens.


class Token(NamedTuple):
    kind: Kind
    said: str
    term: str = ""


def is_cell(term: str) -> bool:
    """Whether the term is a cell or other notation, which no everyday word or number is."""
    return _CELL.fullmatch(term) is not None


def _words(text: str) -> list[str]:
    """The words and marks in lower case, with dictated punctuation as the marks that it names."""
    plain = _MARKS.sub(lambda marks: max(marks[0]), normalise(text))  # "!?" asks.
    plain = _SMILEY.sub(" ☺ ", _APOSTROPHE.sub("", plain)).replace(" / ", ", ")
    plain = _LEADS_TO_A_CELL.sub(" ", plain).replace("->", "→")
    plain = _POLITE_TAG.sub(", please.", plain)
    plain = _TWO_WORDS.sub(r"\1 \2", plain)
    plain = _ABBREVIATION.sub(r"\1\2\3\4", plain)
    return _WORD.findall(_DICTATED.sub(lambda mark: ".,?"[(mark.lastindex or 1) - 1], plain))


class Tokeniser:
    """Reads texts in the words of one game, among its players."""

    def __init__(self, vocabulary: Vocabulary | None, players: Sequence[str]) -> None:
        self._lexicon = lexicon_of(vocabulary)
        self._has_terms = vocabulary is not None
        self._has_cells = vocabulary is not None and vocabulary.has_cells
        notation = vocabulary and vocabulary.notation
        self._notation = notation and re.compile(rf"(?<![\w@/.-])(?:{notation})(?![\w@/]|[.-]\w)")
        self._names = {word for name in players for word in re.findall(r"\w+", name.lower())}

    def __call__(self, text: str) -> list[Token]:
        text, written = self._without_notation(text)
        said = _words(text)
        capitals = {word.lower() for word in _CAPITALISED.findall(text)}
        tokens: list[Token] = []
        index = 0
        while index < len(said):
            if term := written.get(said[index]):
                tokens.append(Token(Kind.TERM, term, term))
                index += 1
                continue
            found, size = self._cell(said, index, tokens) if self._has_cells else ([], 0)
            if not found:
                entry, size = self._lexicon.match(said, index)
                word, is_capital = " ".join(said[index : index + size]), said[index] in capitals
                token = Token(entry.kind, word, entry.term) if entry else self._stray(word)
                if token.kind is Kind.UNKNOWN and not entry:
                    is_counted = any(map(str.isdigit, said[max(index - 2, 0) : index + 4]))
                    token = self._name_or_typo(word, is_capital, is_counted, tokens)
                found = [self._in_context(token, tokens, said[index + size : index + size + 1])]
            tokens += found
            index += size
        return tokens

    def _without_notation(self, text: str) -> tuple[str, dict[str, str]]:
        """The text with a letter in place of each word of notation, and what each stands for."""
        written: dict[str, str] = {}

        def stand_in(found: re.Match[str]) -> str:
            written[letter := chr(_STAND_IN + len(written))] = found[0]
            return letter

        if self._notation:
            text = self._notation.sub(stand_in, normalise(text, keep_case=True), _MOST_NOTATION)
        return text, written

    def _stray(self, word: str) -> Token:
        """A word that no list has."""
        if word.isascii() and word.isdigit() and len(word) <= 3 and self._has_terms:
            return Token(Kind.TERM, word, str(int(word)))
        if len(word) == 1 and not word.isalnum():
            is_picture = unicodedata.category(word) in ("So", "Sk")
            return Token(_SYMBOLS.get(word, Kind.BANTER if is_picture else Kind.UNKNOWN), word)
        return Token(Kind.UNKNOWN, word)

    def _name_or_typo(
        self, word: str, is_capital: bool, is_counted: bool, before: list[Token]
    ) -> Token:
        last = next((token for token in before[:-3:-1] if token.said not in (",", "-")), None)
        is_greeted = last is not None and last.kind in _BEFORE_A_NAME
        if word in self._names:
            return Token(Kind.ADDRESSEE if is_greeted else Kind.NAME, word)
        if word.removesuffix("s") in self._names:
            return Token(Kind.OTHER, word)
        # Far from a number, a typo must be a close one: a mail may be signed Drew or Rolf.
        near = None if word in NAMES else self._lexicon.mistyped(word)
        is_close = near and (
            set(word) <= set(near[0]) or (not is_capital and word[0] == near[0][0])
        )
        if near and (is_close or is_counted):
            return Token(Kind.GUESS, word, near[1])
        if last and last.kind in (Kind.GREETING, Kind.SIGN_OFF) and (is_capital or word == "gm"):
            return Token(Kind.ADDRESSEE, word)
        return Token(Kind.UNKNOWN, word)

    def _in_context(self, token: Token, before: list[Token], after: list[str]) -> Token:
        following = after[0] if after else "."
        if token.term.isdigit() and following in dictation.UNITS:
            return Token(Kind.UNKNOWN, token.said)
        if token.said == '"' and any(each.kind is Kind.WILL for each in before[-_LONGEST_QUOTE:]):
            return Token(Kind.FILLER, token.said)  # My move is "roll".
        heard = dictation.SOUNDS_LIKE_NUMBER.get(token.said)
        if heard and token.kind is not Kind.DENIAL and before and before[-1].term.isalpha():
            is_last = not following.isalnum() or following in ("please", "thanks", "and")
            if is_last or (following.endswith("s") and self._lexicon.term(following)):
                return Token(Kind.GUESS, token.said, heard)  # "Forward for", "back to spaces".
        return token

    def _cell(self, said: list[str], index: int, before: list[Token]) -> tuple[list[Token], int]:
        """A letter and a number, however they were typed or heard, and how many words they took."""
        first, second = said[index], said[index + 1] if index + 1 < len(said) else ""
        third = said[index + 2] if index + 2 < len(said) else ""
        number, heard = self._number(second), dictation.SOUNDS_LIKE_NUMBER.get(second)
        is_letter = len(first) == 1 and "a" <= first <= "z"
        if third in dictation.UNITS and third not in ("h", "am"):
            return [], 0
        if is_letter and number:
            return [Token(Kind.TERM, first + number, first + number)], 2
        letter = first if is_letter else dictation.SOUNDS_LIKE_LETTER.get(first)
        # "R to f7" and "I won" name no cell.
        is_heard = heard and first != "i" and (len(third) != 1 or not third.isalpha())
        if letter and (number or is_heard):
            is_expected = any(t.kind is Kind.TERM and t.term.isalpha() for t in before[-2:])
            is_clear = number and (is_expected or first not in dictation.ALSO_WORDS)
            kind = Kind.TERM if is_clear else Kind.GUESS
            return [Token(kind, f"{first} {second}", f"{letter}{number or heard}")], 2
        is_run_on = number and len(first) > 3 and first.isascii() and not self._lexicon.term(first)
        if is_run_on and (term := self._lexicon.term(first[:-1])):  # As in "redf7".
            cell = f"{first[-1]}{number}"
            return [Token(Kind.TERM, first[:-1], term), Token(Kind.TERM, cell, cell)], 2
        is_reversed = first.isdigit() and len(second) == 1 and "a" <= second <= "z"
        if is_reversed and self._number(first) and not self._number(third):
            return [Token(Kind.GUESS, first + second, f"{second}{int(first)}")], 2
        return [], 0

    def _number(self, word: str) -> str | None:
        term = str(int(word)) if word.isascii() and word.isdigit() and len(word) <= 3 else None
        term = term or self._lexicon.term(word)
        return term if term and term.isdigit() and 0 < int(term) < 100 else None
