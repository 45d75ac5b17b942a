"""Tokens become sentences of clauses."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pbem.reading.kinds import ACCOUNTED, PLEASANTRIES, TERMS, Kind
from pbem.reading.tokens import Token, Tokeniser
from pbem.reading.words import ASKING_VERBS, RETRACTS_ALONE
from pbem.rules import Vocabulary

_SENTENCE_ENDS, _CLAUSE_ENDS = frozenset(".!?"), frozenset(",;:-()[]")
_OPENERS = frozenset(
    {Kind.BUT, Kind.REASON, Kind.RIVAL, Kind.CORRECTION, Kind.RETRACTION, Kind.CONDITION}
)
_PERSONAL = frozenset({Kind.CORRECTION, Kind.HEDGE, Kind.WILL, Kind.SELF, Kind.QUESTION})


class Clause(NamedTuple):
    tokens: Sequence[Token]
    kinds: frozenset[Kind]
    end: str  # The punctuation after it.

    @property
    def said(self) -> str:
        return " ".join(token.said for token in self.tokens)

    @property
    def unknown(self) -> int:
        """How many of its words no list has."""
        return sum(token.kind is Kind.UNKNOWN for token in self.tokens)


class Sentence(NamedTuple):
    clauses: Sequence[Clause]
    kinds: frozenset[Kind]

    @property
    def is_question(self) -> bool:
        return self.clauses[-1].end == "?"

    @property
    def unknown(self) -> int:
        return sum(clause.unknown for clause in self.clauses)

    @property
    def tokens(self) -> list[Token]:
        return [token for clause in self.clauses for token in clause.tokens]

    @property
    def words(self) -> list[str]:
        return [word for clause in self.clauses for word in clause.said.split()]


Splitter = Callable[[str], Sequence[Sentence]]


def splitter(vocabulary: Vocabulary | None, players: Sequence[str]) -> Splitter:
    """A function that gives a text's sentences, and works each text out only once."""
    tokenise = Tokeniser(vocabulary, players)
    return cache(lambda text: list(_sentences(tokenise(text))))


def sentence_of(clauses: Sequence[Clause]) -> Sentence:
    return Sentence(clauses, frozenset().union(*(clause.kinds for clause in clauses)))


def kinds_of(sentences: Sequence[Sentence]) -> frozenset[Kind]:
    return frozenset().union(*(sentence.kinds for sentence in sentences))


def _sentences(tokens: list[Token]) -> Iterator[Sentence]:
    clauses: list[Clause] = []
    run: list[Token] = []
    has_terms = False
    stop = Token(Kind.UNKNOWN, ".")
    for token, following in zip([*tokens, stop], [*tokens[1:], stop, stop], strict=False):
        token = token._replace(kind=_kind_here(token, run, following, has_terms, not clauses))
        is_end = token.said in _SENTENCE_ENDS
        is_mark = is_end or token.said in _CLAUSE_ENDS or token.said.startswith("..")
        if run and (is_mark or _opens_a_clause(token, following, has_terms)):
            clauses.append(_clause(run, token.said if is_mark else ""))
            run = []
        elif clauses and (token.said == "?" or token.said + clauses[-1].end == ":,"):
            clauses[-1] = clauses[-1]._replace(end=token.said)
        if not is_mark:
            run.append(token)
            has_terms |= token.kind is Kind.TERM
            if token.kind is Kind.BANTER and len(token.said) == 1:  # A smiley serves as a comma.
                clauses.append(_clause(run, ","))
                run = []
        elif is_end and clauses:
            yield sentence_of(clauses)
            clauses, has_terms = [], False


def _kind_here(
    token: Token, run: list[Token], following: Token, has_terms: bool, is_first_clause: bool
) -> Kind:
    """The kind of a word that depends on its place. `run` is its clause so far."""
    if has_terms and token.said in ("no", "nein", "ne"):
        return Kind.CORRECTION
    if token.kind is Kind.RETRACTION and token.said in RETRACTS_ALONE:
        is_embedded = _is_word(following) or (run and run[-1].kind in (Kind.UNKNOWN, Kind.STORY))
        return Kind.DENIAL if is_embedded else token.kind
    if token.said in ("im", "i am") and following.term.isdigit():
        return Kind.UNKNOWN  # "I'm 3 ahead" says how things stand.
    if run:
        return Kind.REASON if _begins_a_remark(run[-1], token, following) else token.kind
    is_tag = has_terms and token.said == "right" and following.said in _SENTENCE_ENDS
    return (
        Kind.QUESTION if is_tag or (is_first_clause and token.said in ASKING_VERBS) else token.kind
    )


def _is_word(token: Token) -> bool:
    return token.said[0].isalnum() and token.kind not in PLEASANTRIES


def _begins_a_remark(last: Token, token: Token, following: Token) -> bool:
    """Whether an order runs on into its purpose or effect: "to annoy you", "and Bob is off"."""
    if last.kind not in (Kind.TERM, Kind.DETAIL):
        return False
    if token.said in ("and", "und"):
        return following.kind in (Kind.NAME, Kind.OTHER)
    is_word = following.kind is Kind.UNKNOWN and following.said.isalpha()
    return token.said in ("to", "um") and is_word and last.term[-1:].isdigit()


def _opens_a_clause(token: Token, following: Token, has_terms: bool) -> bool:
    """After an order, so do "sorry" and the "not" of "h9 not g9"."""
    denies_a_term = token.kind is Kind.DENIAL and following.kind in TERMS
    is_aside = denies_a_term or token.kind in (Kind.APOLOGY, Kind.SOCIAL)
    return token.kind in _OPENERS or (has_terms and is_aside)


def _clause(tokens: list[Token], end: str) -> Clause:
    """Details and numbers are terms only beside a word of an order, or where all else is known."""
    kinds = frozenset(token.kind for token in tokens)
    if Kind.DETAIL not in kinds and not kinds >= {Kind.TERM, Kind.UNKNOWN}:
        return Clause(tokens, kinds, end)
    they_count = (
        any(token.kind in TERMS and not token.term.isdigit() for token in tokens)
        or kinds <= ACCOUNTED | {Kind.DETAIL}
        or (Kind.TERM in kinds and not kinds.isdisjoint(_PERSONAL))
    )

    def settled(token: Token) -> Token:
        if token.kind is Kind.DETAIL or (token.kind is Kind.TERM and token.term.isdigit()):
            return token._replace(kind=Kind.TERM) if they_count else Token(Kind.UNKNOWN, token.said)
        return token

    tokens = list(map(settled, tokens))
    return Clause(tokens, frozenset(token.kind for token in tokens), end)
