"""Every place where a mail speaks of an order, and how firmly it does."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from pbem.reading.judge import Orders
from pbem.reading.kinds import ACCOUNTED, TERMS, Kind
from pbem.reading.moods import moods
from pbem.reading.plainness import plain_clauses
from pbem.reading.sentences import Clause, Sentence
from pbem.reading.tokens import is_cell


class Grade(IntEnum):
    ASIDE = 0  # In a question, a denial, a story, a plan or a condition.
    ODD = 1  # Among words that we do not know.
    LIKELY = 2  # Its own clause is accounted for, perhaps by a guess.
    SURE = 3  # So is all that stands around it.


class Mention(NamedTuple):
    terms: tuple[str, ...]
    grade: Grade
    passage: int
    mood: Kind | None = None  # What makes it an aside.
    corrects: bool = False  # A word of correction leads up to it.
    exact: Orders = ()
    is_slight: bool = False  # One everyday word, such as "roll", that nobody claims as a turn.
    is_guessed: bool = False
    sentence: int = 0  # Its place in the passage.
    is_wished: bool = False  # It comes with a wish, as in "4 is better" or "I'd like 4".

    @property
    def is_number(self) -> bool:
        return all(map(str.isdigit, self.terms))

    @property
    def has_cell(self) -> bool:
        return any(map(is_cell, self.terms))


_CORRECTING = frozenset({Kind.CORRECTION, Kind.RETRACTION, Kind.APOLOGY})
_MOST_UNKNOWN = 4
_STARRED = re.compile(r"\*[^*]+|[^*]+\*")


def terms_of(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    clauses = (clause for sentence in sentences for clause in sentence.clauses)
    return tuple(t.term for clause in clauses for t in clause.tokens if t.kind in TERMS)


def is_starred(text: str) -> bool:
    """Whether the line has the one asterisk with which people mark a correction."""
    return _STARRED.fullmatch(text) is not None


def ends_in_correction(sentences: Sequence[Sentence]) -> bool:
    """Whether a word of correction follows the last term, so that the next order may replace it."""
    for sentence in reversed(sentences):
        for clause in reversed(sentence.clauses):
            if Kind.TERM in clause.kinds:
                return False
            if _corrects(clause):
                return True
    return False


def _corrects(clause: Clause) -> bool:
    if clause.tokens[0].kind is Kind.APOLOGY:  # Only a bare one: not "sorry to be so slow".
        return Kind.UNKNOWN not in clause.kinds
    return bool(clause.kinds & _CORRECTING) or clause.said in ("no", "nein", "no no")


def mentions_in(sentences: Sequence[Sentence], passage: int, corrects: bool) -> Iterator[Mention]:
    """`corrects` says that the passage above ended in a word of correction."""
    for index, sentence in enumerate(sentences):
        if not sentence.kinds & TERMS:
            corrects |= any(map(_corrects, sentence.clauses))
            continue
        is_familiar = sentence.unknown < _MOST_UNKNOWN
        plain = set(map(id, plain_clauses(sentences, index)))
        is_labelled = False
        for clause, mood in moods(sentence):
            corrects |= _corrects(clause)
            mention = _mention(clause, mood, id(clause) in plain, passage)
            if mention and mention.is_number and is_labelled and not corrects:  # "Floor: 2"
                mention = mention._replace(is_slight=True, grade=min(mention.grade, Grade.ODD))
            is_labelled = clause.end == ":" and clause.unknown > 0 and Kind.WILL not in clause.kinds
            if mention and (corrects or is_familiar or not _is_stray(mention, clause)):
                yield mention._replace(corrects=corrects and mood is None, sentence=index)
                corrects &= mood is not None


def _is_stray(mention: Mention, clause: Clause) -> bool:
    """Whether it may be just a number, a code or a like word that punctuation has set apart."""
    if Kind.WILL in clause.kinds or (mention.grade is Grade.SURE and len(clause.tokens) > 1):
        return False
    has_number = any(term[-1].isdigit() for term in mention.terms)
    is_code = mention.has_cell and len(clause.tokens) == 1
    return mention.is_number or is_code or (mention.is_guessed and not has_number)


def _mention(clause: Clause, mood: Kind | None, is_sure: bool, passage: int) -> Mention | None:
    if not clause.kinds & TERMS:
        return None
    unknown = sum(token.kind not in ACCOUNTED for token in clause.tokens)
    said = [token for token in clause.tokens if token.kind in TERMS]
    is_marked = any(token.kind is Kind.TERM and token.term[-1].isdigit() for token in said)
    # Among unknown words, a near miss is most often just another word.
    if unknown > (2 if is_marked or Kind.TERM in clause.kinds else 0):
        said = [token for token in said if token.kind is Kind.TERM]
    if not said:
        return None
    is_claimed = bool(clause.kinds & {Kind.WILL, Kind.SELF, Kind.REQUEST, Kind.CORRECTION})
    is_slight = bool(unknown) and not is_marked and not (is_claimed and unknown <= _MOST_UNKNOWN)
    grade = Grade.SURE if is_sure else Grade.ODD if unknown else Grade.LIKELY
    return Mention(
        tuple(token.term for token in said),
        Grade.ASIDE if mood else grade,
        passage,
        mood,
        is_slight=is_slight,
        is_guessed=any(token.kind is Kind.GUESS for token in said),
        is_wished=bool(clause.kinds & {Kind.HEDGE, Kind.WILL}) and unknown <= 2,
    )
