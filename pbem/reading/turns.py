"""From all that a mail says of orders to one decision: play, ask, or explain."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pbem.reading.judge import Judge, Orders, Sense
from pbem.reading.kinds import Kind
from pbem.reading.mentions import Grade, Mention
from pbem.reading.tokens import is_cell

_MOST_MENTIONS = 40  # A mail with more is searched only at its ends.
_NEAR = 2  # Passages. Further from the turn, a bare number or a near miss is something else.
_OF_ANOTHER_TIME = frozenset({Kind.OTHER, Kind.STORY, Kind.PRAISE, Kind.PLAN})


class Verdict(NamedTuple):
    action: Literal["play", "ask", "explain"]
    turns: Sequence[Orders]  # One, unless there is something to explain.
    mentions: Sequence[Mention]
    mood: Kind | None = None  # Why nothing is played. None if the words make no whole turn.


def decide(
    mentions: Sequence[Mention], judge: Judge, earlier: Sequence[str] = ()
) -> Verdict | None:
    """`earlier` holds the terms of a turn that we asked about, which the mail may correct."""
    present = [mention for mention in mentions if mention.mood not in _OF_ANOTHER_TIME]
    if present and all(mention.exact and not mention.corrects for mention in present):
        return Verdict("play", [tuple(order for each in present for order in each.exact)], present)
    live = [mention for mention in mentions if mention.grade is not Grade.ASIDE]
    verdict = _corrected(live, judge, earlier) or _stated(live, mentions, judge)
    verdict = verdict or _likely(live, judge) or _pieced(mentions, judge)
    verdict = verdict or _trimmed(live, judge) or _explained(mentions, judge)
    if verdict and verdict.action == "play" and len(mentions) > _MOST_MENTIONS:
        return verdict._replace(action="ask")
    return verdict


def _terms(mentions: Sequence[Mention]) -> list[str]:
    return [word for mention in mentions for term in mention.terms for word in term.split()]


def _sense(mentions: Sequence[Mention], judge: Judge) -> Sense:
    if mentions and all(mention.exact for mention in mentions):
        orders = tuple(order for mention in mentions for order in mention.exact)
        return Sense(orders, (orders,) if judge.is_legal(orders) else ())
    return judge.sense(_terms(mentions))


def _few(mentions: Sequence[Mention]) -> Sequence[Mention]:
    half = _MOST_MENTIONS // 2
    return [*mentions[:half], *mentions[half:][-half:]]


def _corrected(live: list[Mention], judge: Judge, earlier: Sequence[str]) -> Verdict | None:
    """The turn as its last correction leaves it."""
    live = [mention for mention in _few(live) if not mention.is_slight]
    cues = [index for index, mention in enumerate(live) if mention.corrects and (index or earlier)]
    if not cues:
        return None
    terms = _terms(live[: cues[0]]) or list(earlier)
    old = _sense(live[: cues[0]], judge)
    if not (old.seen or earlier):
        return None
    found: Orders = ()
    for start, end in zip(cues, [*cues[1:], len(live)], strict=True):
        new = live[start:end]
        alone = _sense(new, judge)
        if alone.stated in alone.legal:
            found, terms = alone.stated, _terms(new)
            continue
        for changed in (*_substitutions(terms, _terms(new)), terms + _terms(new), _terms(new)):
            if found := judge.sense(changed).likely:
                terms = changed
                break
    if found:
        return Verdict("ask", [found], live)
    seen = _sense(live[cues[-1] :], judge).seen
    return Verdict("explain", seen, live[cues[-1] :]) if seen else None


def _substitutions(old: list[str], new: list[str]) -> Iterator[list[str]]:
    """`old` with `new` in place of a stretch of the same shape, the most alike and latest first."""

    def shape(terms: Sequence[str]) -> list[int]:
        return sorted(2 * is_cell(term) + term.isdigit() for term in terms)

    size = len(new)
    starts = [i for i in range(len(old[:24]) - size + 1) if shape(old[i : i + size]) == shape(new)]
    for start in sorted(starts, key=lambda i: (-len({*old[i : i + size]} & {*new}), -i)):
        if (changed := [*old[:start], *new, *old[start + size :]]) != old:
            yield changed


def _stated(live: list[Mention], mentions: Sequence[Mention], judge: Judge) -> Verdict | None:
    """The turn that is said outright, unless something else in the mail may change it."""
    firm = [mention for mention in live if mention.grade is Grade.SURE]
    exact = [mention for mention in firm if mention.exact]
    orders = {order for mention in exact for order in mention.exact}
    # To say the same again in other words is no second order.
    fresh = [m for m in firm if m.exact or not orders >= set(_sense([m], judge).stated or ("",))]
    used = next((each for each in (fresh, exact) if _sense(each, judge).stated), None)
    if used is None:
        return None
    sense = _sense(used, judge)
    if sense.stated not in sense.legal and used != exact and sense.likely:
        return Verdict("ask", [sense.likely], used)
    taken = set(map(id, used))
    others = _few([mention for mention in mentions if id(mention) not in taken])
    found = [each for other in others if (each := _interference(other, used, judge))]
    # A verdict that names another turn says more than a mere doubt does.
    found.sort(key=lambda verdict: verdict.turns == [sense.stated])
    said = [each for each in firm if id(each) in taken or _sense([each], judge).stated]
    return found[0] if found else Verdict("play", [sense.stated], said)


def _interference(other: Mention, used: list[Mention], judge: Judge) -> Verdict | None:
    """What becomes of a stated turn that another mention denies, adds to or rivals."""
    is_far = min(abs(other.passage - each.passage) for each in used) > _NEAR
    is_faint = other.is_number or (other.is_guessed and not any(map(str.isdigit, other.terms)))
    if other.mood in _OF_ANOTHER_TIME or (
        is_far and is_faint and not (other.is_wished or other.has_cell)
    ):
        return None
    sense, alone = _sense(used, judge), _sense([other], judge)
    turn, doubt = sense.stated, Verdict("ask", [sense.stated], used)
    repeats = bool(alone.stated) and set(alone.stated) <= set(turn)
    if other.mood is Kind.DENIAL:
        return doubt if repeats else None
    if repeats and not other.mood:
        return None
    both = sorted([*used, other], key=lambda mention: mention.passage)
    longer = () if other.is_number else judge.sense(_terms(both)).likely
    if longer and longer != turn:
        return Verdict("ask", [longer], both) if other.mood in (None, Kind.CONDITION) else doubt
    is_a_turn = alone.stated in alone.legal
    if turn not in sense.legal or (other.is_slight and not (other.mood and is_a_turn)):
        return None
    if other.grade is Grade.SURE and is_a_turn:
        return Verdict("explain", [turn, alone.stated], both, Kind.RIVAL)
    return doubt if _may_replace(other, alone, _terms(used), judge) else None


def _may_replace(other: Mention, alone: Sense, terms: list[str], judge: Judge) -> bool:
    if other.is_number:
        return bool(alone.legal) and (other.is_wished or other.grade >= Grade.LIKELY)
    if other.grade >= Grade.LIKELY and (alone.stated or other.has_cell):
        return alone.legal != () or len(other.terms) > 1 or not other.is_guessed
    if alone.stated in alone.legal or (other.has_cell and alone.legal):
        return True
    changes = _substitutions(terms, _terms([other])) if other.has_cell else ()
    return any(judge.sense(changed).likely for changed in changes)


def _likely(live: list[Mention], judge: Judge) -> Verdict | None:
    """The one legal turn that the mail probably means."""
    # Off turn, nothing shows that "let the good times roll" could be a turn.
    live = [each for each in _few(live) if judge.has_position or not each.is_slight]
    plain = [mention for mention in live if not mention.is_slight]
    clean = [mention for mention in plain if mention.grade >= Grade.LIKELY]
    worded = [mention for mention in clean if not mention.is_number]
    for group in (live if plain else [], plain, clean, worded):
        if turn := _credible(group, judge):
            return Verdict("ask", [turn], group)
    for group in (clean, plain, live):
        turns = {turn: [each] for each in group if (turn := _credible([each], judge))}
        if len(turns) > 1:
            return Verdict("explain", list(turns), group, Kind.RIVAL)
        for turn, used in turns.items():
            return Verdict("ask", [turn], used)
    return None


def _pieced(mentions: Sequence[Mention], judge: Judge) -> Verdict | None:
    """A turn of which an aside has one half: "Blue was always lucky for me. It goes on k8." """
    few = [each for each in _few(mentions) if each.mood in (None, *_OF_ANOTHER_TIME)]
    halves = [each for each in few if not (each.is_number or _sense([each], judge).stated)]
    sense = _sense(halves, judge)
    is_present = any(each.mood is None for each in halves)
    return (
        Verdict("ask", [sense.stated], halves)
        if is_present and sense.stated in sense.legal
        else None
    )


def _trimmed(live: list[Mention], judge: Judge) -> Verdict | None:
    """A turn that is left when a chance word is dropped from one end: "back 9 need camels"."""
    odd = [each for each in live[-_NEAR:] if each.grade is Grade.ODD and not each.has_cell]
    turns = {
        sense.stated: [each]
        for each in odd
        for kept, dropped in ((each.terms[1:], each.terms[0]), (each.terms[:-1], each.terms[-1]))
        if not (each.is_slight or dropped.isdigit())
        and (sense := judge.sense(kept)).stated in sense.legal
    }
    if len(turns) != 1:
        return None
    [(turn, used)] = turns.items()
    return Verdict("ask", [turn], used)


def _credible(group: Sequence[Mention], judge: Judge) -> Orders:
    """The group's legal turn. Among unknown words it takes more than a guess from one number."""
    sense = _sense(group, judge)
    is_clean = any(mention.grade >= Grade.LIKELY for mention in group)
    is_full = any(not (each.is_slight or each.is_number) for each in group)
    is_placed = any(mention.has_cell for mention in group)
    return sense.likely if is_clean or is_full or is_placed or sense.stated in sense.legal else ()


def _explained(mentions: Sequence[Mention], judge: Judge) -> Verdict | None:
    """What was seen, where nothing can be played or asked."""
    few = _few(mentions)
    live = [m for m in few if m.grade is not Grade.ASIDE and not m.is_slight]
    sense = _sense(live, judge)
    is_clean = any(mention.grade >= Grade.LIKELY or mention.has_cell for mention in live)
    is_attempt = any(
        each.has_cell or (len(each.terms) > 1 and each.terms[-1].isdigit()) for each in live
    )
    if sense.stated or (is_clean and (sense.seen or is_attempt)):
        return Verdict("explain", sense.seen, live)
    asides = [m for m in few if m.mood and m.mood is not Kind.PRAISE]
    if not asides:
        return None
    alike = [m for m in asides if (m.passage, m.mood) == (asides[0].passage, asides[0].mood)]
    whole = _sense(alike, judge)
    if whole.stated in whole.legal and asides[0].mood is not Kind.RIVAL:
        return Verdict("explain", [whole.stated], alike, asides[0].mood)
    senses = [(m, _sense([m], judge)) for m in asides]
    named = [
        (m, s)
        for m, s in senses
        if s.stated in s.legal or (s.stated and not m.is_slight) or (m.has_cell and s.legal)
    ]
    turns = list(dict.fromkeys(turn for _, each in named for turn in each.seen))
    return Verdict("explain", turns, [m for m, _ in named], named[0][0].mood) if named else None
