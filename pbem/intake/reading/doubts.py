"""Words beside a turn that name no order, and still cast doubt on it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from pbem.intake.reading.kinds import HARMLESS, PLEASANTRIES, Kind
from pbem.intake.reading.sentences import Sentence
from pbem.intake.reading.words import ABOUT_A_TURN, DOING, word_set


class Doubt(Enum):
    UNSURE = auto()
    WITHDRAWN = auto()


_POINTING = word_set("that thats this it these those das dies es")  # At what stands next to them.
_OWN_TURN = word_set("my mine mein meine meinen here heres hier")
_A_TURN = word_set("move moves turn order orders play zug züge")
_UNREAL = word_set("would id würde wäre")
_NAMING = word_set("this following folgendes")
_ADDING = re.compile(r"(?:and |und )?(?:then|dann|danach|plus|after that)\b")
_ASKING = frozenset({Kind.QUESTION, Kind.CONDITION})
_IDLE = HARMLESS - {Kind.TERM} | {Kind.BUT}
_WAVERING = _IDLE | {Kind.CORRECTION, Kind.DENIAL, Kind.HEDGE, Kind.RIVAL}
_MOST_UNKNOWN = 4  # In a sentence with more, "it" has something else to point at.


def doubt_in(sentences: Sequence[Sentence], side: int) -> Doubt | None:
    """`side` is -1 directly above the turn and 1 directly below, and -2 or 2 further off."""
    found = {_doubt(sentence, side) for sentence in sentences}
    if side == -1 and sentences and _is_odd_lead_in(sentences[-1]):
        found.add(Doubt.UNSURE)
    return next((doubt for doubt in (Doubt.WITHDRAWN, Doubt.UNSURE) if doubt in found), None)


def _doubt(sentence: Sentence, side: int) -> Doubt | None:
    kinds = sentence.kinds
    if kinds <= HARMLESS:
        asks = sentence.is_question and Kind.SOCIAL not in kinds and abs(side) == 1
        return Doubt.UNSURE if asks else None
    takes_back = kinds <= _WAVERING and not kinds.isdisjoint({Kind.DENIAL, Kind.CORRECTION})
    if side > 0 and (
        takes_back
        or Kind.RETRACTION in kinds
        or (Kind.RESERVE in kinds and kinds <= _WAVERING | {Kind.RESERVE})
    ):
        return Doubt.WITHDRAWN
    is_unsure = (side > 0 and _is_second_thought(sentence, side)) or _is_about_it(sentence, side)
    return Doubt.UNSURE if is_unsure else None


def _is_second_thought(sentence: Sentence, side: int) -> bool:
    is_near = side == 1 or sentence.unknown <= _MOST_UNKNOWN
    if is_near and _opener(sentence) in (Kind.CORRECTION, Kind.RIVAL):
        return True
    phrases = (t.said for c in sentence.clauses for t in c.tokens if t.kind is Kind.CORRECTION)
    if any(" " in phrase for phrase in phrases):  # Such as "changed my mind", wherever it stands.
        return True
    return side == 1 and (
        sentence.kinds <= _WAVERING or bool(_ADDING.match(sentence.clauses[0].said))
    )


def _is_about_it(sentence: Sentence, side: int) -> bool:
    """Whether the sentence makes the order a question, a condition, a plan or someone else's."""
    kinds, is_next = sentence.kinds, abs(side) == 1
    said = [t.said for c in sentence.clauses for t in c.tokens if t.kind not in PLEASANTRIES]
    words = {word for phrase in said for word in phrase.split()}
    names_a_turn = bool(words & ABOUT_A_TURN)
    asks = sentence.is_question or bool(kinds & _ASKING or words & _UNREAL)
    if not is_next:
        is_short = sentence.unknown <= _MOST_UNKNOWN + 1
        return is_short and names_a_turn and (asks or Kind.RESERVE in kinds)
    points = sentence.unknown <= _MOST_UNKNOWN and bool(words & _POINTING)
    is_doing = bool(words & DOING and words & (_POINTING | {"what", "was"}))
    acts = names_a_turn or (is_doing and sentence.unknown <= 2 * _MOST_UNKNOWN)
    is_alone = sum(not clause.kinds <= _IDLE for clause in sentence.clauses) == 1
    is_bare = kinds <= _WAVERING | {Kind.PLAN}
    return any((
        Kind.RESERVE in kinds,
        asks and (acts or points),
        _opener(sentence) is Kind.CONDITION and is_alone,
        Kind.PLAN in kinds and (points or is_bare or (side < 0 and _plans_a_turn(sentence))),
        Kind.DENIAL in kinds and points and acts,
        side < 0 and acts and bool(kinds & {Kind.STORY, Kind.OTHER, Kind.NAME} and words & _NAMING),
    ))  # fmt: skip


def _plans_a_turn(sentence: Sentence) -> bool:
    planning = (clause for clause in sentence.clauses if Kind.PLAN in clause.kinds)
    return any(ABOUT_A_TURN.intersection(clause.said.split()) for clause in planning)


def _opener(sentence: Sentence) -> Kind | None:
    kinds = (token.kind for clause in sentence.clauses for token in clause.tokens)
    return next((kind for kind in kinds if kind not in HARMLESS and kind is not Kind.BUT), None)


def _is_odd_lead_in(sentence: Sentence) -> bool:
    """Whether a colon introduces the order as anything but the writer's own turn."""
    last = sentence.clauses[-1]
    if last.end != ":" or last.kinds <= HARMLESS:
        return False
    is_claimed = Kind.WILL in last.kinds or bool({*last.said.split()} & _OWN_TURN)
    is_claimed &= ({*last.said.split()} & ABOUT_A_TURN) <= _A_TURN
    return not (is_claimed and last.kinds <= HARMLESS | {Kind.UNKNOWN, Kind.REASON, Kind.BUT})
