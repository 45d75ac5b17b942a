"""The turn that a mail most likely means. Nothing here is played without a yes."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from pbem.reading.accounting import is_starred
from pbem.reading.clauses import Clause
from pbem.reading.judge import Judge, Orders, Sense
from pbem.reading.lexicon import COURTESIES, Kind
from pbem.reading.parts import Part

_MOST_MENTIONS = 24  # A mail with more is searched only at its ends.
_LITTLE_NOISE = 2
_QUIET = COURTESIES | {Kind.FILLER, Kind.CLAIM, Kind.JOINT, Kind.CHOICE, Kind.CORRECTION}
_HOLDS = (Kind.CONDITION, Kind.QUESTION, Kind.TALK, Kind.DENIAL, Kind.OTHER)
_REACH = 3  # Phrases. A "not" that stands further before an order is about something else.
_CELL = re.compile(r"(?=\d*+\D)[^0-9A-Z]*+[0-9A-Z].*")  # Or other notation, but no word or number.


class Mention(NamedTuple):
    """A clause with words of the game, or a line of exact orders."""

    part: Part
    terms: tuple[str, ...]
    exact: Orders = ()
    noise: int = 0  # How many of its words are neither terms nor framing.
    hold: Kind | None = None  # The word that keeps it from being meant, such as "not".
    is_claimed: bool = False
    is_guessed: bool = False  # One of its terms is a typo, or was misheard.
    corrects: bool = False
    is_alternative: bool = False  # It follows an "or".
    runs: Sequence[Sequence[str]] = ()  # The stretches of its terms between unknown words.

    @property
    def is_number(self) -> bool:
        return all(map(str.isdigit, self.terms))

    @property
    def is_plain(self) -> bool:
        """Whether its writer claims it as their turn, or it has nothing but the order."""
        return self.is_claimed or not (self.noise or self.is_number or self.is_guessed)

    @property
    def is_faint(self) -> bool:
        """Whether it may well be chance, as a number or an everyday word in a sentence is."""
        is_marked = bool(self.exact) or any(map(_is_cell, self.terms)) or len(set(self.terms)) > 1
        return self.part.is_signature or (self.noise > 0 and not (is_marked or self.is_claimed))


class Guess(NamedTuple):
    turns: Sequence[Orders]  # One, unless there is something to explain.
    mentions: Sequence[Mention]
    is_likely: bool = False
    hold: Kind | None = None  # Why it is not likely. None if the words make no whole, legal turn.


def guess(
    parts: Sequence[Part], judge: Judge, earlier: Sequence[str], is_answer: bool
) -> Guess | None:
    """`earlier` holds the terms of a turn that we asked about, which the mail may correct."""
    found = [
        m
        for m in _mentions(parts)
        if m.corrects or m.exact or not (m.part.is_signature and m.noise)
    ]
    half = _MOST_MENTIONS // 2
    mentions = [*found[:half], *found[half:][-half:]]
    # Off turn, or where the mail has another purpose, "let the good times roll" is no turn.
    if is_answer or not judge.has_position or any(part.command for part in parts):
        mentions = [each for each in mentions if not each.is_faint]
    live = [each for each in mentions if each.hold is None]
    denied = _terms([each for each in mentions if each.hold is Kind.DENIAL])
    best = _corrected(live, judge, earlier, denied) or _likely(live, judge)
    if best is None and judge.has_position:  # A "you" or "he" is too common to end the search.
        best = _likely([each for each in mentions if each.hold in (None, Kind.OTHER)], judge)
    return best or _explained(mentions, judge)


def _mentions(parts: Sequence[Part]) -> list[Mention]:
    found: list[Mention] = []
    corrects = is_alternative = False
    lead: Clause | None = None  # An unfinished clause just before, such as "Bob said:".
    withdrawn = 0  # So many of the mentions have been taken back.
    for part in (part for part in parts if not (part.command or _is_a_command_line(part))):
        corrects |= is_starred(part.text) or (part.is_postscript and bool(found))
        start = len(found)
        for clause, mention in _mentions_by_clause(part):
            corrects |= Kind.CORRECTION in clause.kinds or _takes_back(clause)
            is_alternative |= Kind.CHOICE in clause.kinds and bool(found)
            if mention and (corrects or not part.is_spoken):
                mention = _led_by(lead, mention) if Kind.CLAIM not in clause.kinds else mention
                found.append(mention._replace(corrects=corrects, is_alternative=is_alternative))
                withdrawn *= not (corrects and mention.hold is None)
                corrects &= mention.hold is not None or mention.is_faint
                is_alternative = False
            elif _takes_back(clause) and part.is_brief:
                withdrawn = len(found)
            is_open = clause in part.clauses[-1:] and part.text[-1].isalpha()
            lead = clause if (is_open or clause.end == ":") and not mention else None
        if corrects and len(found) > start > 0:  # As in "3, I mean".
            found[start] = found[start]._replace(corrects=True)
        is_alternative &= part.kinds == {Kind.CHOICE}
    return [*(m._replace(hold=Kind.RETRACTION) for m in found[:withdrawn]), *found[withdrawn:]]


def _is_a_command_line(part: Part) -> bool:
    return part.malformed is not None and " --" in part.text


def _led_by(lead: Clause | None, mention: Mention) -> Mention:
    """An order that ends a sentence is held as that sentence is, and is as noisy."""
    if lead is None or lead.kinds <= _QUIET:
        return mention
    last = [token.kind for token in lead.tokens[-_REACH:]]
    holds = [Kind.QUESTION] if Kind.QUESTION in lead.kinds else []
    hold = next(iter(holds + [kind for kind in last if kind in (Kind.TALK, Kind.DENIAL)]), None)
    return mention._replace(hold=mention.hold or hold, noise=mention.noise + 1, is_claimed=False)


def _takes_back(clause: Clause) -> bool:
    return Kind.RETRACTION in clause.kinds or clause.kinds - {Kind.CORRECTION} == {Kind.DENIAL}


def _mentions_by_clause(part: Part) -> Iterator[tuple[Clause, Mention | None]]:
    if part.orders:
        terms = tuple(term for clause in part.clauses for term in clause.terms)
        yield Clause((), frozenset(), ""), Mention(part, terms, part.orders, is_claimed=True)
        return
    for clause, is_conditional in zip(part.clauses, _conditional(part.clauses), strict=True):
        yield clause, _mention(part, clause, is_conditional)


def _conditional(clauses: Sequence[Clause]) -> list[bool]:
    """For each clause, whether an "if" rules it. A full stop, a "but" or a "so" ends that."""
    ends = (bool(before.end.strip(",")) or Kind.JOINT in c.kinds for before, c in pairwise(clauses))
    spans = list(accumulate(ends, initial=0))
    ruled = {span for span, c in zip(spans, clauses, strict=False) if Kind.CONDITION in c.kinds}
    return [span in ruled for span in spans[: len(clauses)]]


def _mention(part: Part, clause: Clause, is_conditional: bool) -> Mention | None:
    tokens, kinds = clause.tokens, [token.kind for token in clause.tokens]
    noise = sum(not (token.term or token.kind in _QUIET) for token in tokens)
    is_named = any(token.kind is Kind.TERM and not token.term[-1].isdigit() for token in tokens)
    # Among unknown words, a near miss is most often just another word.
    if noise > _LITTLE_NOISE or (noise and is_named):
        tokens = [each for each in tokens if each.kind is not Kind.GUESS or _is_cell(each.term)]
    terms = tuple(token.term for token in tokens if token.term)
    if not terms or (noise and all(t.kind is Kind.DETAIL for t in tokens if t.term)):
        return None
    first = next(index for index, token in enumerate(clause.tokens) if token.term)
    claim = max((index for index in range(first) if kinds[index] is Kind.CLAIM), default=0)
    before = kinds[claim:first]  # In "you leave me no choice I'll roll", only the end counts.
    near = [kind for kind in before[:-_REACH] if kind is not Kind.DENIAL] + before[-_REACH:]
    hold = Kind.CONDITION if is_conditional else next((k for k in _HOLDS if k in near), None)
    if Kind.TALK in (kinds[claim - 1 : claim] if Kind.CLAIM in kinds else kinds):
        hold = hold or Kind.TALK
    stretches = groupby(tokens, lambda token: token.kind is Kind.UNKNOWN)
    runs = [[token.term for token in run if token.term] for _, run in stretches]
    is_guessed = any(token.kind is Kind.GUESS for token in tokens)
    is_claimed = Kind.CLAIM in before or Kind.PLEASE in kinds
    return Mention(part, terms, (), noise, hold, is_claimed, is_guessed, runs=runs)


def _is_cell(term: str) -> bool:
    return _CELL.fullmatch(term) is not None


def _terms(mentions: Sequence[Mention]) -> list[str]:
    return [word for mention in mentions for term in mention.terms for word in term.split()]


def _sense(mentions: Sequence[Mention], judge: Judge) -> Sense:
    if mentions and all(mention.exact for mention in mentions):
        orders = tuple(order for mention in mentions for order in mention.exact)
        return Sense(orders, (orders,) if judge.is_legal(orders) else ())
    return judge.sense(_terms(mentions))


def _corrected(
    live: list[Mention], judge: Judge, earlier: Sequence[str], denied: list[str]
) -> Guess | None:
    """The turn as its last correction leaves it. `denied` has terms that follow a "not"."""
    live = [each for each in live if each.noise <= _LITTLE_NOISE + 1 or not each.is_faint]
    cues = [index for index, mention in enumerate(live) if mention.corrects and (index or earlier)]
    if not cues:
        return None
    terms = _terms(live[: cues[0]]) or list(earlier)
    turn: Orders = ()
    for start, end in zip(cues, [*cues[1:], len(live)], strict=True):
        new = _terms(live[start:end])
        if (alone := _sense(live[start:end], judge)).stated in alone.legal:
            terms, turn = new, alone.stated
            continue
        changes = sorted(_substitutions(terms, new), key=lambda each: len({*each} & {*denied}))
        for changed in (*changes, terms + new, new):
            if likely := judge.sense(changed).likely:
                terms, turn = changed, likely
                break
    return Guess([turn], live, is_likely=True) if turn else None


def _substitutions(old: list[str], new: list[str]) -> Iterator[list[str]]:
    """`old` with `new` in place of a stretch of the same shape, the most alike and latest first."""

    def shape(terms: Sequence[str]) -> list[int]:
        return sorted(2 * _is_cell(term) + term.isdigit() for term in terms)

    size = len(new)
    starts = [i for i in range(len(old[:24]) - size + 1) if shape(old[i : i + size]) == shape(new)]
    for start in sorted(starts, key=lambda i: (-len({*old[i : i + size]} & {*new}), -i)):
        if (changed := [*old[:start], *new, *old[start + size :]]) != old:
            yield changed


def _likely(live: list[Mention], judge: Judge) -> Guess | None:
    """The first legal turn that a group of the mentions makes, trying the likeliest group first."""
    if rivals := _rivals(live, judge):
        return rivals
    groups = list(_groups(live))
    for is_stated in (True, False):
        for group in groups:
            sense = _sense(group, judge)
            may_guess = not (is_stated or all(m.is_faint and m.is_number for m in group))
            if sense.likely and (sense.stated == sense.likely or may_guess):
                return Guess([sense.likely], group, is_likely=True)
    for group in groups[:2] + [[each] for each in live[::-1]]:  # Some terms may be there by chance.
        terms = _terms(group) if not all(each.part.is_known for each in group) else []
        runs = sorted((list(run) for each in group for run in each.runs), key=len, reverse=True)
        without_numbers = [term for term in terms if not term.isdigit()]
        for fewer in (
            (without_numbers, *runs[:3], terms[1:], terms[2:], terms[:-1]) if terms else ()
        ):
            if (sense := judge.sense(fewer)).stated in sense.legal:
                return Guess([sense.stated], group, is_likely=True)
    return None


def _groups(live: list[Mention]) -> Iterator[list[Mention]]:
    """All the firm mentions, then the surer ones, then runs from the end, where people decide."""
    typed = [each for each in live if not each.part.is_signature]
    firm = [each for each in live if not each.is_faint]
    plain = [each for each in firm if each.is_plain]
    quiet = [
        e for e in typed if not e.is_faint or (e.noise == 1 and not (e.is_number or e.is_guessed))
    ]
    yield from (quiet, firm, *_runs(firm, 3), plain, [] if plain else typed)
    for some in (plain, firm, typed, live):
        yield some
        yield from _runs(some, 3, 2, 1)


def _runs(some: list[Mention], *sizes: int) -> Iterator[list[Mention]]:
    return (some[end - n : end] for end in range(len(some), 0, -1) for n in sizes if n <= end)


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
    if other[0].is_alternative or (
        is_listed and all(e.exact or e.part.is_known for e in one + other)
    ):
        return Guess([first.likely, second.likely], one + other, hold=Kind.CHOICE)
    return None


def _explained(mentions: Sequence[Mention], judge: Judge) -> Guess | None:
    """What was seen, where nothing can be asked."""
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
