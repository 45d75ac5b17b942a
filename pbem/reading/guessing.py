"""The turn that a mail most likely means. Nothing here is played without a yes.

Each stretch of mentions that makes a legal turn is a candidate, and so is each change that a later
mention makes to an earlier turn. The candidate with the most points is asked about.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.reading.judge import Judge, Orders, Sense
from pbem.reading.lexicon import Kind
from pbem.reading.mentions import Mention, is_cell, mentions_in
from pbem.reading.parts import Part

_MOST_MENTIONS = 16  # A mail with more is searched only at its ends.
_LONGEST_STRETCH, _MOST_TERMS = 4, 24
# A candidate's points for how it was found. Like all points here, they are fitted to tests/corpus.
_STATED, _GUESSED, _TRIMMED, _CHANGED, _EXTENDED, _WITHOUT_A_CUE = 0, -1, -4, 1, 0, -5


class Guess(NamedTuple):
    turns: Sequence[Orders]  # One, unless there is something to explain.
    mentions: Sequence[Mention]
    is_likely: bool = False
    hold: Kind | None = None  # Why it is not likely. None if the words make no whole, legal turn.


class _Candidate(NamedTuple):
    turn: Orders
    mentions: Sequence[Mention]
    points: int


def guess(
    parts: Sequence[Part], judge: Judge, earlier: Sequence[str], is_answer: bool
) -> Guess | None:
    """Guess the mail's turn.

    `earlier` holds the terms of a turn that we asked about, which the mail may correct.
    """
    found, half = mentions_in(parts), _MOST_MENTIONS // 2
    mentions = [*found[:half], *found[half:][-half:]]
    mentions = [m for m in mentions if not (m.part.is_message and (m.noise > 1 or m.may_be_chance))]
    # Off turn, or where the mail has another purpose, "let the good times roll" is no turn.
    if is_answer or not judge.has_position or any(part.command for part in parts):
        mentions = [each for each in mentions if not each.is_faint]
    # A "you" or "he" is too common to rule a mention out.
    weak_holds = (None, Kind.OTHER) if judge.has_position else (None,)
    live = [each for each in mentions if each.hold in weak_holds]
    if rivals := _rivals([m for m in live if not (m.hold or m.part.is_signature)], judge):
        return rivals
    candidates = [*_stretches(live, judge), *_changes(mentions, live, earlier, judge)]
    if candidates:  # Between equals, the later one wins.
        best = max(reversed(candidates), key=lambda each: _points(each, live))
        return Guess([best.turn], best.mentions, is_likely=True)
    return _explained(mentions, judge)


def _points(candidate: _Candidate, live: Sequence[Mention]) -> int:
    """Score a candidate by its best mention. People decide last, so a later mention weakens it."""
    own = candidate.mentions
    faint = min(sum(each.is_faint or each.is_guessed for each in own), len(own) - 1)
    later = (each for each in live if each.place > own[-1].place and not each.part.is_signature)
    is_last = all(each.is_faint for each in later)
    company = len(own) - 1 - 3 * faint
    return candidate.points + max(map(_strength, own)) + company + 2 * is_last


def _strength(mention: Mention) -> int:
    """How much the mention sounds like the writer's decision."""
    return (
        6 * mention.corrects
        + 2 * mention.is_claimed
        - min(max(0, mention.noise - 1), 2)
        - mention.is_number
        - 2 * mention.is_guessed
        - 3 * (mention.is_faint + mention.is_in_sentence + (mention.hold is Kind.OTHER))
        - 4 * (mention.part.is_signature and not mention.corrects)
    )


def _terms(mentions: Sequence[Mention]) -> list[str]:
    return [word for mention in mentions for term in mention.terms for word in term.split()]


def _sense(mentions: Sequence[Mention], judge: Judge) -> Sense:
    if mentions and all(mention.exact for mention in mentions):
        orders = tuple(order for mention in mentions for order in mention.exact)
        return Sense(orders, (orders,) if judge.is_legal(orders) else ())
    return judge.sense(_terms(mentions))


def _groups(live: Sequence[Mention]) -> Iterator[Sequence[Mention]]:
    """Every short stretch of the mentions, and of the firm ones alone."""
    firm = [each for each in live if not each.is_faint]
    for some in [live] if len(firm) == len(live) else [live, firm]:
        for end in range(1, len(some) + 1):
            yield from (some[start:end] for start in range(max(0, end - _LONGEST_STRETCH), end))
        yield from [some] * (len(some) > _LONGEST_STRETCH)


def _stretches(live: Sequence[Mention], judge: Judge) -> Iterator[_Candidate]:
    for group in _groups(live):
        sense = _sense(group, judge)
        if sense.likely and sense.likely == sense.stated:
            yield _Candidate(sense.likely, group, _STATED)
        elif sense.likely and not all(each.is_faint and each.is_number for each in group):
            yield _Candidate(sense.likely, group, _GUESSED)
        elif len(group) < 3 and not all(each.part.is_known for each in group):
            # Some of the terms may be there by chance.
            terms, runs = _terms(group), [run for each in group for run in each.runs]
            words = [term for term in terms if not term.isdigit()]
            for fewer in (words, *sorted(runs, key=len)[:-4:-1], terms[1:], terms[2:], terms[:-1]):
                sense = judge.sense(fewer)
                if sense.likely and (sense.likely == sense.stated or fewer is words):
                    yield _Candidate(sense.likely, group, _TRIMMED)
                    break


def _changes(
    mentions: Sequence[Mention], live: Sequence[Mention], earlier: Sequence[str], judge: Judge
) -> Iterator[_Candidate]:
    """The turns that result when a later mention changes an earlier one, as in "make that 5"."""
    for cut in range(0 if earlier else 1, len(live)):
        before, first = live[:cut], live[cut]
        follows_orders = bool(before and before[-1].exact) and not first.part.is_signature
        if not (first.corrects or follows_orders):
            continue
        old = _terms([each for each in before if not each.is_faint] or before) or list(earlier)
        named = _terms([e for e in mentions if e.place >= first.place or e.hold is Kind.DENIAL])
        points = _CHANGED + (0 if first.corrects else _WITHOUT_A_CUE)
        for end in range(cut + 1, min(len(live), cut + _LONGEST_STRETCH) + 1):
            group = live[cut:end]
            if (alone := _sense(group, judge)).stated in alone.legal:
                continue
            turns = (judge.sense(each).likely for each in _substitutions(old, _terms(group), named))
            if turn := next(filter(None, turns), None):
                yield _Candidate(turn, group, points)
            elif first.corrects and (turn := judge.sense(old + _terms(group)).likely):
                yield _Candidate(turn, group, _EXTENDED)


def _substitutions(old: list[str], said: list[str], named: list[str]) -> Iterator[list[str]]:
    """`old` with the new terms in place of as many of the same shape.

    A term that is named again is the likeliest to go, as in "h9, not g9". Next comes one that
    follows the same word as the new term does, and then the latest.
    """

    def shape(terms: Sequence[str]) -> list[int]:
        return sorted(2 * is_cell(term) + term.isdigit() for term in terms)

    shapes = set(shape(old))  # The "one" of "make the red one f8" replaces nothing.
    new = [term for term in said if term not in old and shapes >= set(shape([term]))]
    if not new:
        return
    lead, size = said[: said.index(new[0])][-1:], len(new)
    places = range(min(len(old), _MOST_TERMS) - size + 1)
    starts = [i for i in places if shape(old[i : i + size]) == shape(new)]
    for start in sorted(starts, key=lambda i: (old[i] not in named, old[i - 1 : i] != lead, -i)):
        yield [*old[:start], *new, *old[start + size :]]


def _rivals(live: Sequence[Mention], judge: Judge) -> Guess | None:
    """Two whole turns at the end that stand on lines in a row, or have an "or" between them."""
    groups: list[list[Mention]] = []
    for each in (each for each in live if not each.is_faint or each.is_alternative):
        if not groups or each.is_alternative or each.part is not groups[-1][-1].part:
            groups.append([])
        groups[-1].append(each)
    if len(groups) < 2:
        return None
    one, other = groups[-2:]
    first, second, both = (_sense(group, judge) for group in (one, other, one + other))
    if not (first.likely and second.likely) or first.likely == second.likely:
        return None
    is_listed = other[0].part.place == one[0].part.place + 1 and both.stated not in both.legal
    is_listed &= not other[0].corrects and not one[0].is_in_sentence
    if other[0].is_alternative or (
        is_listed and all(e.exact or e.part.is_known for e in one + other)
    ):
        return Guess([first.likely, second.likely], one + other, hold=Kind.CHOICE)
    return None


def _explained(mentions: Sequence[Mention], judge: Judge) -> Guess | None:
    """The turns that were seen, for an explanation, when none is fit to be asked about."""
    live = [each for each in mentions if each.hold is None and not each.is_faint]
    sense = _sense(live, judge)
    if live and (sense.stated or sense.guessed or any(not each.noise for each in live)):
        return Guess(sense.legal or ([sense.stated] if sense.stated else sense.guessed), live)
    held = [each for each in mentions if each.hold and not each.part.is_signature]
    for group in (held, *([each] for each in held)):
        sense = _sense(group, judge)
        if sense.likely and not all(
            each.is_faint and sense.likely != sense.stated for each in group
        ):
            return Guess([sense.likely], group, hold=group[0].hold)
    return None
