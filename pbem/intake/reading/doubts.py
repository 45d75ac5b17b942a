"""Words beside a turn that name no order, and still cast doubt on it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from pbem.intake.reading.sentences import Sentence
from pbem.intake.reading.words import ABOUT_A_TURN, DOING, HARMLESS, PLEASANTRIES, Kind, word_set


class Doubt(Enum):
    UNSURE = auto()
    WITHDRAWN = auto()


_POINTING = word_set(
    "that thats this it these those das dies es so"
)  # At what stands next to them.
_OWN_TURN = word_set("my mine mein meine meinen here heres hier")
_UNREAL = word_set("would id might could should würde wäre könnte")
_NAMING = word_set("this following folgendes")
_ADDING = re.compile(r"(?:and |und )?(?:then|dann|danach|plus|after that)\b")
_ASKING = frozenset({Kind.QUESTION, Kind.CONDITION})
_IDLE = HARMLESS - {Kind.TERM} | {Kind.BUT}
_WAVERING = _IDLE | {Kind.CORRECTION, Kind.DENIAL, Kind.HEDGE, Kind.RIVAL}
_SHORT = 8  # Words.


def doubt_in(sentences: Sequence[Sentence], side: int) -> Doubt | None:
    """`side` is -1 directly above the turn and 1 directly below, and -2 or 2 further off."""
    found = {_doubt(sentence, side) for sentence in sentences}
    if side == -1 and sentences and _is_odd_lead_in(sentences[-1]):
        found.add(Doubt.UNSURE)
    return next((doubt for doubt in (Doubt.WITHDRAWN, Doubt.UNSURE) if doubt in found), None)


def _doubt(sentence: Sentence, side: int) -> Doubt | None:
    kinds = sentence.kinds
    if kinds <= HARMLESS:
        return Doubt.UNSURE if sentence.is_question and Kind.SOCIAL not in kinds else None
    takes_back = kinds <= _WAVERING and not kinds.isdisjoint({Kind.DENIAL, Kind.CORRECTION})
    if side > 0 and (takes_back or Kind.RETRACTION in kinds):
        return Doubt.WITHDRAWN
    is_unsure = (side > 0 and _is_second_thought(sentence, side)) or _is_about_it(sentence, side)
    return Doubt.UNSURE if is_unsure else None


def _is_second_thought(sentence: Sentence, side: int) -> bool:
    if _opener(sentence) in (Kind.CORRECTION, Kind.RIVAL):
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
        return names_a_turn and (asks or Kind.RESERVE in kinds)
    points = len(said) <= _SHORT and bool(words & _POINTING)
    acts = names_a_turn or bool(words & DOING)
    is_alone = sum(not clause.kinds <= _IDLE for clause in sentence.clauses) == 1
    is_bare = kinds <= _WAVERING | {Kind.PLAN}
    return any((
        Kind.RESERVE in kinds,
        asks and (acts or points),
        _opener(sentence) is Kind.CONDITION and is_alone,
        Kind.PLAN in kinds and (points or is_bare or (names_a_turn and side < 0)),
        Kind.DENIAL in kinds and points and acts,
        side < 0 and acts and bool(kinds & {Kind.STORY, Kind.OTHER} and words & _NAMING),
    ))  # fmt: skip


def _opener(sentence: Sentence) -> Kind | None:
    kinds = (token.kind for clause in sentence.clauses for token in clause.tokens)
    return next((kind for kind in kinds if kind not in HARMLESS and kind is not Kind.BUT), None)


def _is_odd_lead_in(sentence: Sentence) -> bool:
    """Whether a colon introduces the order as anything but the writer's own turn."""
    last = sentence.clauses[-1]
    if last.end != ":" or last.kinds <= HARMLESS:
        return False
    is_claimed = Kind.WILL in last.kinds or bool({*last.said.split()} & _OWN_TURN)
    return not (is_claimed and last.kinds <= HARMLESS | {Kind.UNKNOWN, Kind.REASON, Kind.BUT})
