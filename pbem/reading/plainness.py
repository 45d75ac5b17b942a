"""Which clauses state an order so plainly that it can be played without a question.

In the order's own clauses every word must be known. Around them may stand any remark that is
about something else.
"""

from collections.abc import Sequence

from pbem.reading import cues
from pbem.reading.doubts import has_word_of_doubt, is_odd_lead_in, words_in
from pbem.reading.kinds import FRAMING, HARMLESS, TERMS, Kind
from pbem.reading.sentences import Clause, Sentence, sentence_of
from pbem.reading.words import DESCRIBING, PLEASE, SO, word_set

_WITHIN = FRAMING | {Kind.TERM, Kind.BUT, Kind.COURTESY}
_IDLE = HARMLESS - {Kind.TERM}
_CLAIMS = frozenset({Kind.WILL, Kind.SELF})
_SUPPOSING = frozenset({Kind.CONDITION, Kind.HEDGE, Kind.QUESTION, Kind.PLAN})
_TAKING_BACK = frozenset({Kind.CORRECTION, Kind.RETRACTION, Kind.RESERVE, Kind.RIVAL})
_OTHERS = frozenset({Kind.OTHER, Kind.NAME})
_BEING = word_set("is are was were would seems looks sounds ist war wäre")
_FOR_ME = ("for me", "from me", "für mich", "bei mir", "von mir")


def plain_clauses(sentences: Sequence[Sentence], index: int) -> Sequence[Clause]:
    """The clauses of this sentence that state an order plainly."""
    sentence = sentences[index]
    is_request = Kind.REQUEST in sentence.kinds and not PLEASE.isdisjoint(sentence.words)
    if sentence.is_question and not (is_request or sentence.clauses[-1].kinds <= {Kind.SOCIAL}):
        return ()
    harmless = HARMLESS | {Kind.BUT, Kind.REQUEST} if is_request else HARMLESS | {Kind.BUT}
    places = [i for i, clause in enumerate(sentence.clauses) if _is_order(clause, harmless)]
    if not places:
        return ()
    start, end = places[0], places[-1] + 1
    start = next((i for i in places if sentence.clauses[i].tokens[0].said in SO), start)
    while start and sentence.clauses[start - 1].kinds <= harmless - {Kind.BUT, Kind.TERM}:
        start -= 1
    leading, trailing = sentence.clauses[:start], sentence.clauses[end:]
    order = sentence_of(sentence.clauses[start:end])
    if not _is_accounted_for(order, harmless):
        return ()
    is_own = bool(order.kinds & _CLAIMS) or any(t.said in _FOR_ME for t in order.tokens)
    before = sentences[max(index - 1, 0) : index]
    after = [sentence_of(trailing)] * bool(trailing) + [*sentences[index + 1 : index + 3]]
    is_plain = (
        _leads_up(leading, order, is_own)
        and all(_is_afterword(each, order.clauses[-1]) for each in trailing)
        and not any(_follows_from(each, sentence) for each in before)
        and (Kind.WILL in order.kinds or not _is_everyday(order, before, after))
        and (is_own or not _is_addressed(order, trailing))
        and (is_own or _is_the_writers(order, [] if leading else before, after))
    )
    return order.clauses if is_plain else ()


def _is_order(clause: Clause, harmless: frozenset[Kind]) -> bool:
    is_known = all(token.kind in harmless or token.said in SO for token in clause.tokens)
    return is_known and Kind.TERM in clause.kinds


def _is_accounted_for(order: Sentence, harmless: frozenset[Kind]) -> bool:
    """Pleasantries may stand around the order, but not in it: "red f7 sorry f8" is a correction."""
    tokens = order.tokens
    places = [index for index, token in enumerate(tokens) if token.kind is Kind.TERM]
    if any(token.kind is Kind.SIGN_OFF for token in tokens[: places[0]]):  # As in "best roll".
        return False
    inside = {token.kind for token in tokens[places[0] : places[-1]]}
    return inside <= _WITHIN and all(token.kind in harmless or token.said in SO for token in tokens)


def _leads_up(leading: Sequence[Clause], order: Sentence, is_own: bool) -> bool:
    """Whether the clauses before the order, in its sentence, leave it as it stands."""
    if not leading:
        return True
    lead = sentence_of(leading)
    opener = next(token for token in order.tokens if token.kind not in _IDLE or token.said in SO)
    if lead.kinds & (_TAKING_BACK | {Kind.CONDITION}) or has_word_of_doubt(lead):
        return False
    if opener.said in SO or opener.kind is Kind.BUT:  # But not "anything at all but forward 3".
        is_told = words_in(lead) & cues.REPORTING or lead.kinds >= {Kind.OTHER, Kind.STORY}
        is_reported = is_told and not is_own
        return bool(is_own or leading[-1].end or opener.said in SO) and not is_reported
    if not leading[-1].end or is_odd_lead_in(lead) or _runs_on(leading[-1]):
        return False
    if lead.kinds & _SUPPOSING or words_in(lead) & cues.REPORTING or any(map(_frames, leading)):
        return False
    is_claimed = is_own or (leading[-1].end == ":" and Kind.WILL in leading[-1].kinds)
    is_apart = not lead.kinds & (_OTHERS | TERMS) and not words_in(lead) & cues.ABOUT_A_TURN
    return is_claimed or (is_apart and not _is_bare_denial(leading[-1]))


def _is_afterword(clause: Clause, order: Clause) -> bool:
    """Whether a clause after the order, in its sentence, only comments on it."""
    if clause.kinds <= _IDLE | {Kind.NAME}:
        return True
    remark, opener = sentence_of([clause]), clause.tokens[0]
    if clause.kinds & (_TAKING_BACK | {Kind.CONDITION}) or has_word_of_doubt(remark):
        return False
    if opener.kind is Kind.REASON:  # But "forward 3 to win is a classic" has it as its subject.
        return opener.said not in ("to", "um") or not words_in(remark) & _BEING
    is_doubtful = clause.kinds & (_SUPPOSING | {Kind.STORY, Kind.BUT}) or _is_bare_denial(clause)
    is_addition = opener.said in ("and", "und") or cues.ADDING.match(clause.said)
    is_predicate = opener.said in _BEING or not (order.end or opener.kind in _IDLE)
    return not (is_doubtful or is_addition or is_predicate or _frames(clause) or _runs_on(clause))


def _runs_on(clause: Clause) -> bool:
    """Whether the clause may be one more part of the order, with a word that we do not know."""
    first = next((token for token in clause.tokens if token.kind is not Kind.FILLER), None)
    is_told = clause.kinds & (_OTHERS | {Kind.STORY, Kind.DENIAL})
    is_named = any(token.term[-1:].isdigit() for token in clause.tokens) and not is_told
    return is_named or (first is not None and first.kind in TERMS)


def _frames(clause: Clause) -> bool:
    """Whether the clause only says when or how the order holds, as "in another life" does."""
    if clause.kinds <= _IDLE or clause.tokens[0].kind in _CLAIMS | {Kind.REASON}:
        return False
    first = clause.said.split()[0]
    return first in cues.FRAMING_WORDS or cues.ADVERB.fullmatch(clause.said) is not None


def _is_bare_denial(clause: Clause) -> bool:
    points = words_in(sentence_of([clause])) & (cues.POINTING | cues.A_TURN)
    return Kind.DENIAL in clause.kinds and bool(points or not clause.unknown)


def _follows_from(before: Sentence, sentence: Sentence) -> bool:
    """Whether "then" makes the order part of a story or a supposition."""
    is_unreal = before.kinds & (_SUPPOSING | {Kind.STORY}) or before.is_question
    return bool(is_unreal and cues.ADDING.match(sentence.clauses[0].said))


def _is_everyday(order: Sentence, before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
    """Whether an order without a number may be talk: "I roll. I lose.", or "Roll, coward"."""
    if any(token.term[-1:].isdigit() for token in order.tokens):
        return False
    is_called_out = any(each.unknown and len(each.words) <= 2 for each in after[:1])
    if Kind.SELF not in order.kinds and (is_called_out or DESCRIBING.intersection(order.words)):
        return True
    if len(order.words) == 1:
        return any(each.kinds & (_OTHERS | {Kind.STORY}) and each.unknown for each in before)
    is_terse = len(order.words) == 2 and Kind.SELF in order.kinds
    return is_terse and any(
        each.tokens[0].kind is Kind.SELF and len(each.words) < 4 for each in after
    )


def _is_addressed(order: Sentence, trailing: Sequence[Clause]) -> bool:
    """Whether it is told to a rival, as in "Roll, Bob". After a dash, a name signs."""
    is_named = bool(trailing) and trailing[0].kinds - _IDLE == {Kind.NAME}
    return is_named and order.clauses[-1].end != "-"


def _is_the_writers(order: Sentence, before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
    """Whether an order that nobody claims is neither told to a rival nor quoted from one."""
    kinds = [token.kind for each in (*before, order) for token in each.tokens]
    if Kind.HANDOVER in kinds[: kinds.index(Kind.TERM)] or Kind.COMPLIMENT in order.kinds:
        return False
    is_concluded = order.tokens[0].said in SO
    return not any(map(_judges, after)) and (is_concluded or not any(map(_introduces, before)))


def _introduces(sentence: Sentence) -> bool:
    """Whether the next words may answer the sentence, or be the turn that it speaks of."""
    if sentence.kinds <= _IDLE:
        return False
    words = words_in(sentence)
    if sentence.is_question or sentence.kinds & {Kind.QUESTION, Kind.CONDITION}:
        return True
    if words & cues.REPORTING or sentence.kinds == {Kind.NAME}:
        return True
    if Kind.TERM in sentence.kinds and sentence.kinds & {Kind.BUT, Kind.DENIAL}:
        return False  # It has named a turn of its own, and dropped it.
    is_told = sentence.kinds & (_OTHERS | {Kind.STORY, Kind.PLAN})
    if is_told and (words & cues.DOING or sentence.kinds >= {Kind.TERM, Kind.STORY}):
        return True
    return bool(words & cues.ABOUT_A_TURN) and bool(is_told or not sentence.kinds & _CLAIMS)


def _judges(sentence: Sentence) -> bool:
    """Whether the sentence may speak of the order before it as someone else's, or as past."""
    kinds, words = sentence.kinds, words_in(sentence)
    points = bool(words & (cues.POINTING | cues.ABOUT_A_TURN | cues.DOING))
    is_short = sentence.unknown <= 1
    is_small_talk = kinds <= _IDLE or (len(sentence.words) > 2 and sentence.unknown and not points)
    return any((
        Kind.COMPLIMENT in kinds,
        Kind.PRAISE in kinds and (is_short or points or kinds & _OTHERS),
        Kind.STORY in kinds and (is_short or points or words & cues.REPORTING),
        (Kind.QUESTION in kinds or sentence.is_question) and is_short and not is_small_talk,
        kinds & _OTHERS and words & (cues.ABOUT_A_TURN | cues.DOING),
    ))  # fmt: skip
