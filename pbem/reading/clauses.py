"""Tokens become clauses, parted by punctuation and by words such as "but"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.reading.lexicon import NICETIES, Kind, listed_in
from pbem.reading.tokens import Token

_OPENERS = frozenset({Kind.JOINT, Kind.CHOICE, Kind.CONDITION, Kind.CORRECTION, Kind.RETRACTION})


class Clause(NamedTuple):
    tokens: Sequence[Token]
    kinds: frozenset[Kind]
    end: str  # The marks after it.

    @property
    def words(self) -> list[str]:
        return [word for token in self.tokens for word in token.said.split()]

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(token.term for token in self.tokens if token.term)


def clauses_of(tokens: Sequence[Token]) -> Iterator[Clause]:
    run: list[Token] = []
    end, has_term = "", False
    for token in _with_whole_niceties(tokens):
        if token.kind is Kind.MARK:
            end += token.term
            continue
        is_contrast = token.kind is Kind.DENIAL and has_term  # As in "h9 not g9".
        if has_term and listed_in("answers").term(token.said) == "no":  # As in "8 no 9".
            token = token._replace(kind=Kind.CORRECTION) if is_contrast else token
        if (run or "?" in end) and (
            end or is_contrast or token.kind in _OPENERS or (has_term and token.kind in NICETIES)
        ):
            yield _clause(run, end)
            run, has_term = [], False
        run.append(token)
        end, has_term = "", has_term or token.kind is Kind.TERM
    if run or "?" in end:
        yield _clause(run, end)


def _clause(tokens: list[Token], end: str) -> Clause:
    return Clause(tokens, frozenset(token.kind for token in tokens), end)


def _with_whole_niceties(tokens: Sequence[Token]) -> Iterator[Token]:
    """Correct the kinds around good wishes.

    The "and" of "and good luck" belongs to the wish, and "good luck with" is no wish.
    """
    kinds = [*(token.kind for token in tokens), Kind.MARK, Kind.MARK]
    for index, token in enumerate(tokens):
        following, later = kinds[index + 1 : index + 3]
        if token.kind is Kind.FILLER and following in (Kind.WISH, Kind.SIGN_OFF):
            yield token._replace(kind=Kind.WISH)
        elif token.kind is Kind.WISH and following in (Kind.FILLER, Kind.DETAIL):
            yield token if later in NICETIES else token._replace(kind=Kind.UNKNOWN)
        else:
            yield token
