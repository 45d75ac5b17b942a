"""A text becomes tokens: its phrases, cells, names and marks. No visible character is dropped."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pbem.commands.grammar import command_called
from pbem.mail.read.lines import normalise
from pbem.reading.lexicon import NICETIES, Kind, lexicon_of, listed_in
from pbem.reading.scene import Scene

MARKS = frozenset(".,;:!?-()")
_WORD = re.compile(
    r"https?://\S+|(?<![\w.+-])[\w.+-]++@[\w.-]+|\d+(?:[.:/-]\d+)+|(?<!\S)-\d+"
    r"|[:;]-?[()](?!\w)|[^\W\d_]+|\d+|\.{2,}|(?<!\w)-|-(?!\w)|[^\w\s-]"
)
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['´`](?=[^\W\d])")
_ARROW = re.compile(r"[-=]>|@(?= ?[a-z] ?\d)|=(?= ?[a-z] ?\d)")
_STAND_IN = 0xA000  # The first of a block of letters, which keep notation whole and in its case.
_MOST_NOTATION = 1000
_AFTER_A_NUMBER = (Kind.PLEASE, Kind.WISH, Kind.MARK)


class Token(NamedTuple):
    kind: Kind
    said: str
    term: str = ""
    is_typo: bool = False


def words_in(text: str) -> list[str]:
    """The words and marks in lower case. Only a hyphen within a word is left out."""
    return _WORD.findall(_ARROW.sub(" → ", _APOSTROPHE.sub("", normalise(text))))


class Tokeniser:
    """Reads texts in the words of one game, among its players."""

    def __init__(self, scene: Scene) -> None:
        vocabulary = self._vocabulary = scene.rules.vocabulary if scene.rules else None
        self._lexicon = lexicon_of(vocabulary, scene.rules.title if scene.rules else "")
        notation = vocabulary and vocabulary.notation
        self._notation = notation and re.compile(rf"(?<![\w@/.-])(?:{notation})(?![\w@/]|[.-]\w)")
        self._others = {word for name in (*scene.players, scene.server) for word in words_in(name)}
        names = [[word for word in words_in(name) if word.isalpha()] for name in scene.writer]
        self.own_names = {word for name in names for word in name}
        self._whole_names = [words_in(name) for name in scene.writer if name]
        self._letters = {word[0] for word in self.own_names}
        self._initials = {"".join(word[0] for word in name) for name in names}
        self._initials |= {
            name[0][0] + last for name in names if name for last in ("", name[-1][0])
        }

    def is_signing(self, words: Sequence[str]) -> bool:
        """Whether the words are just the writer's name or initials."""
        said = [word for word in words if word not in ".,-~!"]
        is_name = not self.own_names.isdisjoint(said) and {*said} <= self.own_names | self._letters
        is_name |= said in self._whole_names
        return is_name or (bool(said) and "".join(said) in self._initials)

    def __call__(self, text: str) -> list[Token]:
        if self.is_signing(words_in(text)):
            return [Token(Kind.WRITER, text)]
        text, written = self._without_notation(text)
        words, tokens, index = words_in(text), list[Token](), 0
        while index < len(words):
            before = next((each for each in tokens[:-3:-1] if each.kind is not Kind.MARK), None)
            is_greeted = before is not None and before.kind in NICETIES | {Kind.ADDRESSEE}
            rest = [written.get(word, word).lower() for word in words[index : index + 8]]
            if is_greeted and len(rest) < 8 and self.is_signing(rest):
                return [*tokens, Token(Kind.WRITER, " ".join(rest))]
            if term := written.get(words[index]):
                found, size = [Token(Kind.TERM, term, term)], 1
            else:
                found, size = self._cell(words, index) or self._phrase(words, index, before)
            tokens += found
            index += size
        return tokens

    def _without_notation(self, text: str) -> tuple[str, dict[str, str]]:
        """The text with a letter in place of each word of notation, and what each stands for."""
        written: dict[str, str] = {}

        def stand_in(found: re.Match[str]) -> str:
            written[letter := chr(_STAND_IN + len(written))] = found[0]
            return letter

        if self._notation and not re.search("[\ua000-\ua3ff]", text):
            text = self._notation.sub(stand_in, normalise(text, keep_case=True), _MOST_NOTATION)
        return text, written

    def _phrase(
        self, words: list[str], index: int, before: Token | None
    ) -> tuple[list[Token], int]:
        entry, size = self._lexicon.match(words, index)
        word, after = " ".join(words[index : index + size]), words[index + size : index + size + 1]
        is_greeted = before is not None and before.kind in NICETIES | {Kind.ADDRESSEE}
        if word in self._others and word.isalpha() and (is_greeted or not entry):
            kind = Kind.WRITER if word in self.own_names else Kind.OTHER
            return [Token(Kind.ADDRESSEE if is_greeted else kind, word)], 1
        token = Token(entry.kind, word, entry.term) if entry else self._stray(word)
        if token.kind is Kind.ADDRESSEE and not is_greeted:
            token = Token(Kind.UNKNOWN, word)
        if token.term.isdigit() and listed_in("units").match(after)[0]:
            token = Token(Kind.UNKNOWN, word)
        heard, is_last = listed_in("heard").term(word), not after or not after[0].isalnum()
        if heard and heard.isdigit() and before and before.term.isalpha():
            following = self._lexicon.match(after)[0]
            is_unit = following and following.kind is Kind.DETAIL and after[0].endswith("s")
            if is_last or is_unit or (following and following.kind in _AFTER_A_NUMBER):
                token = Token(Kind.GUESS, word, heard)  # As in "forward for".
        return [token], size

    def _stray(self, word: str) -> Token:
        """A word that no list has."""
        if word in MARKS:
            return Token(Kind.MARK, word, word)
        if word in self.own_names:
            return Token(Kind.WRITER, word)
        if self._vocabulary and word.isascii() and word.isdigit() and len(word) <= 3:
            return Token(Kind.TERM, word, str(int(word)))
        if not command_called(word) and (term := self._lexicon.mistyped(word)):
            return Token(Kind.GUESS, word, term, is_typo=True)
        return Token(Kind.UNKNOWN, word)

    def _cell(self, words: list[str], index: int) -> tuple[list[Token], int] | None:
        """A letter and a number, however they were typed or heard, and how many words they took."""
        first, second, third = [*words[index : index + 3], "", ""][:3]
        if not (self._vocabulary and self._vocabulary.has_cells):
            return None
        if len(third) > 2 and listed_in("units").term(third):
            return None
        heard, number = listed_in("heard"), self._number(second)
        if _is_letter(first) and number:
            return [Token(Kind.TERM, first + number, first + number)], 2
        for size in (3, 4):  # As in "column G and row 6".
            row, last = [*words[index + size - 2 : index + size], "", ""][:2]
            if _is_letter(first) and listed_in("rows").term(row) and self._number(last):
                return [Token(Kind.GUESS, f"{first} {last}", f"{first}{self._number(last)}")], size
        if found := self._row_and_column(words[index : index + 6]):
            return found
        letter, sound = first if _is_letter(first) else heard.term(first), heard.term(second) or ""
        # "R to f7" and "I won" name no cell.
        is_heard = sound.isdigit() and first != "i" and not _is_letter(third)
        if letter and letter.isalpha() and (number or is_heard):
            return [Token(Kind.GUESS, f"{first} {second}", letter + (number or sound))], 2
        is_run_on = len(first) > 3 and _is_letter(first[-1]) and not self._lexicon.term(first)
        if number and is_run_on and (term := self._lexicon.term(first[:-1])):  # As in "redf7".
            cell = first[-1] + number
            return [Token(Kind.TERM, first[:-1], term), Token(Kind.TERM, cell, cell)], 2
        is_reversed = first.isdigit() and self._number(first) and _is_letter(second)
        if is_reversed and not self._number(third):
            return [Token(Kind.GUESS, first + second, f"{second}{int(first)}")], 2
        return None

    def _row_and_column(self, words: list[str]) -> tuple[list[Token], int] | None:
        """As in "row 4 of column G"."""
        if not (listed_in("rows").term(words[0]) and words[1:] and self._number(words[1])):
            return None
        for size, (word, letter) in enumerate(pairwise(words[2:]), 4):
            if listed_in("columns").term(word) and _is_letter(letter):
                cell = f"{letter}{self._number(words[1])}"
                return [Token(Kind.GUESS, " ".join(words[:size]), cell)], size
        return None

    def _number(self, word: str) -> str | None:
        is_digits = word.isascii() and word.isdigit() and len(word) <= 3
        term = str(int(word)) if is_digits else self._lexicon.term(word)
        return term if term and term.isdigit() and 0 < int(term) < 100 else None


def _is_letter(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"
