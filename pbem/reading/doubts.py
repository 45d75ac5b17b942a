"""Words beside a turn that name no order, and still cast doubt on it.

A sentence with no word of doubt, that does not point at the turn, is chat.
"""

from collections.abc import Sequence
from enum import Enum, auto

from pbem.reading import cues
from pbem.reading.kinds import HARMLESS, PLEASANTRIES, TERMS, Kind
from pbem.reading.sentences import Sentence, sentence_of
from pbem.reading.words import DANGLING, PLEASE, word_set


class Doubt(Enum):
    UNSURE = auto()
    WITHDRAWN = auto()


_OWN_TURN = word_set("my mine mein meine meinen here heres hier")
_UNREAL = word_set("would id würde wäre")
_ASKING = frozenset({Kind.QUESTION, Kind.CONDITION})
_IDLE = HARMLESS - {Kind.TERM} | {Kind.BUT}
_WAVERING = _IDLE | {Kind.CORRECTION, Kind.DENIAL, Kind.HEDGE, Kind.RIVAL}
_CHAT = HARMLESS | {Kind.UNKNOWN, Kind.REASON, Kind.BUT}
_CLAIMS = frozenset({Kind.WILL, Kind.SELF})
_OWNING = _CLAIMS | {Kind.APOLOGY, Kind.CORRECTION, Kind.COURTESY}
_MEANING = cues.A_TURN | cues.DOING - {"do"} | {"mean", "ernst"}
_SOMETIME = frozenset({Kind.PLAN, Kind.UNKNOWN, Kind.TERM})
_SHORT = 6  # Words.
_MOST_UNKNOWN = 4  # In a sentence with more, "it" has something else to point at.


def doubt_in(sentences: Sequence[Sentence], side: int) -> Doubt | None:
    """`side` is -1 directly above the turn and 1 directly below, and -2 or 2 further off."""
    found = {_doubt(sentence, side) for sentence in sentences}
    if side == -1 and sentences and is_odd_lead_in(sentences[-1]):
        found.add(Doubt.UNSURE)
    return next((doubt for doubt in (Doubt.WITHDRAWN, Doubt.UNSURE) if doubt in found), None)


def words_in(sentence: Sentence) -> set[str]:
    """Its words, less those of pleasantries and of idioms such as "this game"."""
    return {word for phrase in _phrases(sentence) for word in phrase.split()}


def _phrases(sentence: Sentence) -> list[str]:
    return [
        token.said
        for token in sentence.tokens
        if token.kind not in PLEASANTRIES and not (token.kind is Kind.UNKNOWN and " " in token.said)
    ]


def has_word_of_doubt(sentence: Sentence) -> bool:
    return cues.DOUBTING.search(" ".join(_phrases(sentence))) is not None


def is_odd_lead_in(sentence: Sentence) -> bool:
    """Whether a colon introduces the order as anything but the writer's own turn."""
    last = sentence.clauses[-1]
    if last.end != ":" or last.kinds <= _IDLE | {Kind.TERM}:
        return False
    words = words_in(sentence_of([last]))
    if last.tokens[-1].kind is Kind.WILL and not last.kinds & {Kind.DENIAL, Kind.PLAN, Kind.STORY}:
        return bool(last.kinds & _ASKING)
    is_claimed = last.kinds & _CLAIMS or (words & _OWN_TURN and words & cues.A_TURN)
    is_chat = last.kinds <= _CHAT and not words & cues.REPORTING
    return not (is_claimed and is_chat and words & cues.ABOUT_A_TURN <= cues.A_TURN)


def _doubt(sentence: Sentence, side: int) -> Doubt | None:
    kinds = sentence.kinds
    if side == 1 and kinds == {Kind.HESITATION}:
        return Doubt.UNSURE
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
    is_unsure = (
        (side > 0 and _is_second_thought(sentence, side))
        or _is_doubting(sentence, side)
        or _is_about_it(sentence, side)
    )
    return Doubt.UNSURE if is_unsure else None


def _is_doubting(sentence: Sentence, side: int) -> bool:
    """Whether it has a word of doubt, and too little else for that to be about."""
    words, is_next = words_in(sentence), abs(side) == 1
    if words & cues.A_TURN or (is_next and words & cues.POINTING):
        most = _MOST_UNKNOWN + 2
    elif is_next and words & cues.DOING - {"do", "does", "did"}:
        most = _MOST_UNKNOWN
    elif len(sentence.words) > _SHORT and not sentence.kinds & _OWNING:
        return False  # It has a subject of its own: "My train was cancelled again this morning."
    elif is_next or sentence.words[0] in ("ps", "pps") or sentence.kinds & _OWNING:
        most = _MOST_UNKNOWN - 1
    else:
        most = 1
    return sentence.unknown <= most and has_word_of_doubt(sentence)


def _is_second_thought(sentence: Sentence, side: int) -> bool:
    kinds, words, opener = sentence.kinds, words_in(sentence), _opener(sentence)
    is_near = side == 1 or sentence.unknown <= _MOST_UNKNOWN
    if is_near and opener in (Kind.CORRECTION, Kind.RIVAL) and not _only_adds_a_remark(sentence):
        return True
    if any(" " in t.said for t in sentence.tokens if t.kind is Kind.CORRECTION):
        return True  # Such as "changed my mind", wherever it stands.
    if (
        kinds & TERMS
        and words & cues.INTENDING
        and not kinds & {Kind.OTHER, Kind.NAME, Kind.REASON}
    ):
        return True
    if side != 1:
        return False
    first, last = sentence.tokens[0], sentence.tokens[-1]
    is_short = sentence.unknown <= 2
    is_limited = kinds & (_ASKING | {Kind.DENIAL, Kind.PLAN, Kind.HEDGE}) or words & cues.DELAYING
    return any((
        kinds <= _WAVERING | {Kind.QUESTION, Kind.OTHER} and Kind.QUESTION in kinds,
        kinds <= _WAVERING,
        _is_dismayed(sentence),
        _disposes_of_it(sentence),
        first.said in ("is", "would", "ist", "wäre") and not sentence.is_question,
        first.said in PLEASE and sentence.unknown <= _MOST_UNKNOWN and Kind.OTHER not in kinds,
        last.said in ("or not", "oder nicht") or (last.said == "not" and Kind.OTHER not in kinds),
        first.said in cues.REPORTING - {"say"} and first.kind is Kind.STORY,
        first.said in ("should", "sollte", "once") and kinds & {Kind.NAME, Kind.OTHER},
        Kind.PLAN in kinds and len(sentence.tokens) <= 2 and kinds <= _IDLE - _CLAIMS | _SOMETIME,
        cues.ADDING.match(sentence.clauses[0].said) and not kinds & {Kind.OTHER, Kind.NAME},
        first.kind is Kind.BUT and is_limited,
        first.said in cues.DELAYING and kinds & {Kind.NAME, Kind.OTHER},
        Kind.DENIAL in kinds and is_short and words & _MEANING,
        Kind.CORRECTION in kinds and is_short and not _only_adds_a_remark(sentence),
    ))  # fmt: skip


def _is_dismayed(sentence: Sentence) -> bool:
    """Whether it opens with a cry such as "oh no" or "damn". "No idea why" is none."""
    clause = sentence.clauses[0]
    is_about_another = Kind.OTHER in sentence.kinds
    if is_about_another or (clause.tokens[0].kind is Kind.DENIAL and clause.unknown):
        return False
    opening = (token for each in sentence.clauses[:2] for token in each.tokens[:2])
    return any(token.said in cues.DISMAY for token in opening)


def _disposes_of_it(sentence: Sentence) -> bool:
    """Whether the writer does something to "that", in whatever verb: "Junk that", "I unsay it"."""
    if sentence.unknown > _MOST_UNKNOWN or sentence.tokens[0].kind is Kind.REASON:
        return False
    words, said = words_in(sentence), [token.said for token in sentence.tokens]
    points = words & {"that", "thats", "this", "above", "das"} or said[-1] == "it"
    is_ordered = len(said) <= 4 and said[1:2] in (["that"], ["this"], ["that one"], ["it"], ["das"])
    is_ordered &= _opener(sentence) is Kind.UNKNOWN
    is_past = sentence.words[:2] in (["that", "was"], ["this", "was"], ["das", "war"])
    is_past &= sentence.kinds.isdisjoint({Kind.NAME, Kind.OTHER})
    is_own = sentence.kinds & _CLAIMS and not sentence.kinds & {Kind.OTHER, Kind.NAME}
    is_turned_back = words & {"back", "zurück"} and words & (cues.POINTING | cues.A_TURN)
    is_named = words & cues.A_TURN - cues.PLAYING and sentence.unknown
    return bool(is_turned_back or (points and (is_ordered or is_past or is_own or is_named)))


def leads_into(sentence: Sentence, goes_on_below: bool) -> bool:
    """Whether a sentence without a full stop takes the order below it for its next words."""
    last = sentence.tokens[-1]
    if sentence.kinds <= HARMLESS or last.kind in PLEASANTRIES | {Kind.WILL}:
        return False
    is_open = last.kind is Kind.STORY or last.said in cues.REPORTING | cues.DOING | DANGLING
    is_told = not sentence.kinds <= _CHAT
    return (is_open and (is_told or last.kind not in HARMLESS)) or (goes_on_below and is_told)


def _only_adds_a_remark(sentence: Sentence) -> bool:
    """Whether its "actually" corrects nothing, as in "Actually I quite like this game"."""
    others = {token.kind for token in sentence.tokens if token.said != "actually"}
    refers = words_in(sentence) & (cues.POINTING | cues.ABOUT_A_TURN | cues.DOING)
    is_chat = others <= _CHAT - {Kind.WILL, Kind.TERM} and others >= {Kind.SELF, Kind.UNKNOWN}
    return is_chat and not refers and not has_word_of_doubt(sentence)


def _is_about_it(sentence: Sentence, side: int) -> bool:
    """Whether the sentence makes the order a question, a condition, a plan or someone else's."""
    kinds, words = sentence.kinds, words_in(sentence)
    is_invitation = words & cues.WE and not words & cues.POINTING  # "Can we play chess next?"
    idle = (cues.PLAYING if is_invitation else set()) | (cues.NAMING if side > 0 else set())
    names_a_turn = bool((words - idle) & cues.ABOUT_A_TURN)
    asks = sentence.is_question or bool(kinds & _ASKING or words & _UNREAL)
    if abs(side) != 1:
        is_short = sentence.unknown <= _MOST_UNKNOWN + 1
        return is_short and names_a_turn and (asks or Kind.RESERVE in kinds)
    points = sentence.unknown <= _MOST_UNKNOWN and bool(words & cues.POINTING)
    is_doing = bool(words & cues.DOING and words & (cues.POINTING | {"what", "was"}))
    acts = names_a_turn or (is_doing and sentence.unknown <= 2 * _MOST_UNKNOWN)
    is_alone = sum(not clause.kinds <= _IDLE for clause in sentence.clauses) == 1
    is_bare = kinds <= _WAVERING | {Kind.PLAN}
    is_told = kinds & {Kind.STORY, Kind.OTHER, Kind.NAME}
    return any((
        Kind.RESERVE in kinds,
        asks and (acts or points),
        _opener(sentence) is Kind.CONDITION and is_alone,
        Kind.PLAN in kinds and (points or is_bare or (side < 0 and _plans_a_turn(sentence))),
        Kind.DENIAL in kinds and points and acts,
        side < 0 and acts and is_told and words & cues.NAMING,
        side > 0 and acts and points and Kind.STORY in kinds and "it" not in words,
    ))  # fmt: skip


def _plans_a_turn(sentence: Sentence) -> bool:
    planning = (clause for clause in sentence.clauses if Kind.PLAN in clause.kinds)
    return any(cues.ABOUT_A_TURN.intersection(clause.said.split()) for clause in planning)


def _opener(sentence: Sentence) -> Kind | None:
    kinds = (token.kind for token in sentence.tokens)
    return next((kind for kind in kinds if kind not in HARMLESS and kind is not Kind.BUT), None)
