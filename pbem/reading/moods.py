"""Whether a clause asks, denies, tells, plans or supposes, so that an order in it is not meant."""

from collections.abc import Iterator

from pbem.reading.kinds import ACCOUNTED, TERMS, Kind
from pbem.reading.sentences import Clause, Sentence
from pbem.reading.words import PLEASE, SO

# In this order: "if you roll" is about someone else before it is a condition.
_MOODS = (
    Kind.OTHER,
    Kind.QUESTION,
    Kind.CONDITION,
    Kind.PLAN,
    Kind.STORY,
    Kind.DENIAL,
    Kind.PRAISE,
)
_ONLY_BEFORE = frozenset({Kind.OTHER, Kind.PRAISE})  # The order's first term.
_FLOWING = (Kind.QUESTION, Kind.CONDITION, Kind.PLAN)  # Into the later clauses of the sentence.
_CLAIMS = frozenset({Kind.WILL, Kind.SELF})
_WOULD = frozenset({"would", "wäre", "waere", "würde", "wuerde"})


def moods(sentence: Sentence) -> Iterator[tuple[Clause, Kind | None]]:
    """Each clause, and what keeps an order in it from being meant."""
    clauses = sentence.clauses
    is_polite = Kind.REQUEST in sentence.kinds or not PLEASE.isdisjoint(sentence.words)
    overall = _overall_mood(sentence, is_polite)
    flowing: Kind | None = None
    carried: Kind | None = None  # Along a list: "Bob played red f7, blue g8".
    for clause in clauses:
        opener = clause.tokens[0]
        starts_anew = opener.kind in (Kind.BUT, Kind.CORRECTION) or opener.said in SO
        is_now = flowing is Kind.PLAN and "now" in clause.said.split()
        is_told = flowing is Kind.QUESTION and clause.kinds & _CLAIMS and not sentence.is_question
        if starts_anew or is_now or is_told:
            flowing = None
        if starts_anew or clause.kinds & _CLAIMS:
            carried = None
        own = _own_mood(clause, is_polite)
        yield clause, own or flowing or carried or overall
        flowing = next((kind for kind in _FLOWING if own and _flows(kind, clause)), flowing)
        leads_on = clause.end == ":" or (Kind.TERM in clause.kinds and own is not Kind.DENIAL)
        carried = (own or carried) if leads_on and own is not Kind.PRAISE else None


def _flows(mood: Kind, clause: Clause) -> bool:
    """A time holds for later clauses only if it stands by itself: not in "I'm away on Monday"."""
    has_own_topic = clause.unknown and clause.end != ":" and not clause.kinds & TERMS
    return mood in clause.kinds and not (mood is Kind.PLAN and has_own_topic)


def _overall_mood(sentence: Sentence, is_polite: bool) -> Kind | None:
    """What the sentence's end, or an "or" in it, does to the clauses before."""
    clauses = sentence.clauses
    holding = [index for index, clause in enumerate(clauses) if clause.kinds & TERMS]
    if not holding:
        return None
    is_remark = Kind.UNKNOWN in clauses[-1].kinds and len(holding) > 1
    if sentence.is_question and not (is_polite or is_remark) and holding[-1] == len(clauses) - 1:
        return Kind.QUESTION
    if any(clause.tokens[0].kind is Kind.CONDITION for clause in clauses[holding[-1] + 1 :]):
        return Kind.CONDITION
    is_choice = any(clauses[index].tokens[0].kind is Kind.RIVAL for index in holding)
    return Kind.RIVAL if is_choice and clauses[holding[-1]].end != ":" else None


def _own_mood(clause: Clause, is_polite: bool) -> Kind | None:
    if clause.kinds <= ACCOUNTED:
        return None
    if Kind.RESERVE in clause.kinds:
        return Kind.DENIAL
    kinds = [token.kind for token in clause.tokens]
    first = next((index for index, kind in enumerate(kinds) if kind in TERMS), len(kinds))
    claim = max((index for index in range(first) if kinds[index] in _CLAIMS), default=0)
    actors = kinds[claim:first]  # In "thank you I'll roll", the writer is the one who rolls.
    if Kind.NAME in actors and first < len(kinds) and Kind.WILL not in actors:
        return Kind.OTHER
    for mood in _MOODS:
        if mood not in (actors if mood in _ONLY_BEFORE else kinds):
            continue
        if mood is Kind.STORY and {t.said for t in clause.tokens if t.kind is mood} <= _WOULD:
            return Kind.HEDGE  # "Forward 4 would be better" may be a second thought.
        if not (mood is Kind.QUESTION and is_polite and "should" not in clause.said):
            return mood
    return None
