"""Which clauses state an order so plainly that it can be played without a question.

Everything here allows, and nothing forbids: a word that no list knows leads to a question.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.intake.reading.kinds import FRAMING, HARMLESS, TERMS, Kind
from pbem.intake.reading.sentences import Clause, Sentence
from pbem.intake.reading.words import ABOUT_A_TURN, DOING, PLEASE, SO

_WITHIN = FRAMING | {Kind.TERM, Kind.BUT}
_REMARK = HARMLESS | {Kind.UNKNOWN, Kind.NAME, Kind.REASON, Kind.DENIAL, Kind.BUT, Kind.GUESS}
_UNSETTLING = frozenset({Kind.CONDITION, Kind.HEDGE, Kind.QUESTION, Kind.RIVAL, Kind.RESERVE})
_OWN_REASON = re.compile(
    r"(?:im|i am|i need|i have|ive|ich (?:bin|brauche?|habe?)) (?!(?!saving|keeping)\w+ing\b)"
    r"|(?:heading|keeping|saving|need|erstmal) "
)
_NEAR = 2  # Sentences on either side.


def plain_clauses(sentences: Sequence[Sentence], index: int) -> Sequence[Clause]:
    """The clauses of this sentence that state an order plainly."""
    sentence = sentences[index]
    clauses = _without_remarks(sentence.clauses)
    is_request = Kind.REQUEST in sentence.kinds and not PLEASE.isdisjoint(sentence.words)
    if sentence.is_question and not (is_request or sentence.clauses[-1].kinds <= {Kind.SOCIAL}):
        return ()
    if not _is_accounted_for(clauses, HARMLESS | {Kind.REQUEST} if is_request else HARMLESS):
        return ()
    before = sentences[max(index - _NEAR, 0) : index]
    after = sentences[index + 1 : index + 1 + _NEAR]
    is_claimed = any(Kind.WILL in clause.kinds for clause in clauses)
    is_settled = _claim_holds(before, after) if is_claimed else _stands(sentence, before, after)
    return clauses if is_settled else ()


def _claim_holds(before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
    """Whether the sentences around "I'll ..." leave it a promise for now."""
    return not any(Kind.PLAN in each.kinds for each in before[-1:]) and not any(
        each.kinds & _UNSETTLING or (Kind.PLAN in each.kinds and _is_fragment(each))
        for each in (*before, *after)
    )


def _stands(sentence: Sentence, before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
    """Whether an order that nobody claims can only be the writer's own turn."""
    leading = takewhile(
        lambda token: token.kind is not Kind.TERM,
        (token for each in (*before, sentence) for c in each.clauses for token in c.tokens),
    )
    is_own = Kind.SELF in sentence.kinds or "for me" in (c.said[-6:] for c in sentence.clauses)
    if not is_own and any(token.kind is Kind.HANDOVER for token in leading):
        return False
    if any(Kind.COMPLIMENT in each.kinds for each in (sentence, *after)):
        return False
    around = (*before, *after)
    # Without a number, an order is an everyday word: "I roll. I lose."
    is_everyday = len(sentence.words) == 1 or any(Kind.SELF in each.kinds for each in around)
    if is_everyday and not _has_number(sentence.clauses):
        return all(each.kinds <= HARMLESS | {Kind.NAME} for each in around)
    return all(map(_leaves_it_alone, around))


def _is_accounted_for(clauses: Sequence[Clause], harmless: frozenset[Kind]) -> bool:
    """Pleasantries may stand around the order, but not in it: "red f7 sorry f8" is a correction."""
    tokens = [token for clause in clauses for token in clause.tokens]
    places = [index for index, token in enumerate(tokens) if token.kind is Kind.TERM]
    if not places:
        return False
    if any(token.kind is Kind.SIGN_OFF for token in tokens[: places[0]]):  # As in "best roll".
        return False
    around = (*tokens[: places[0]], *tokens[places[-1] :])
    inside = {token.kind for token in tokens[places[0] : places[-1]]}
    return inside <= _WITHIN and all(token.kind in harmless or token.said in SO for token in around)


def _without_remarks(clauses: Sequence[Clause]) -> Sequence[Clause]:
    """Leave out a name after a dash, and the remarks in "..., so ORDER, because ..."."""
    if len(clauses) > 1 and clauses[-2].end == "-" and clauses[-1].kinds == {Kind.NAME}:
        clauses = clauses[:-1]
    last = clauses[-1]
    is_reason = last.tokens[0].kind is Kind.REASON or _OWN_REASON.match(last.said)
    if len(clauses) > 1 and is_reason and last.kinds <= _REMARK | {Kind.OTHER, Kind.PRAISE}:
        clauses = clauses if _has_number([last]) else clauses[:-1]
    for index, clause in enumerate(clauses):
        is_claimed = clause.end == ":" and clause.tokens[-1].kind is Kind.WILL
        if clause.tokens[0].said in SO and Kind.TERM in clause.kinds:
            return clauses[index:]
        if not clause.kinds <= _REMARK | {Kind.PRAISE} or _has_number([clause]):
            break
        if is_claimed and not clause.kinds & {Kind.DENIAL, Kind.NAME} and clauses[index + 1 :]:
            claim = Clause(clause.tokens[-1:], frozenset({Kind.WILL}), ":")
            return [claim, *clauses[index + 1 :]]
    return clauses


def _has_number(clauses: Sequence[Clause]) -> bool:
    return any(token.term[-1:].isdigit() for clause in clauses for token in clause.tokens)


def _is_fragment(sentence: Sentence) -> bool:
    return Kind.UNKNOWN not in sentence.kinds and not sentence.kinds & TERMS


def _leaves_it_alone(sentence: Sentence) -> bool:
    """Whether a sentence beside a bare order is about something else, and in the present."""
    if sentence.kinds <= HARMLESS | {Kind.NAME}:
        return sentence.clauses[-1].end != ":" or Kind.NAME not in sentence.kinds
    words = [t.said for c in sentence.clauses for t in c.tokens if t.kind is not Kind.SOCIAL]
    is_about_it = not (ABOUT_A_TURN.isdisjoint(words) and DOING.isdisjoint(words))
    return sentence.kinds <= _REMARK - {Kind.NAME} and not (is_about_it or sentence.is_question)
