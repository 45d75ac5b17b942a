"""The places in a mail that have words of the game, and how each of them sounds."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from pbem.reading.accounting import is_starred
from pbem.reading.clauses import Clause
from pbem.reading.judge import Orders
from pbem.reading.lexicon import COURTESIES, Kind
from pbem.reading.parts import Part
from pbem.reading.tokens import Token

_LITTLE_NOISE, _MOST_NOISE = 2, 8  # Among more unknown words, only a cell is worth a look.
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
    weight: int = 0  # How many different terms it has. Details count only beside a number.
    hold: Kind | None = None  # The word that keeps it from being meant, such as "not".
    is_claimed: bool = False
    is_guessed: bool = False  # One of its terms is a typo, or was misheard.
    corrects: bool = False
    is_alternative: bool = False  # It follows an "or".
    is_in_sentence: bool = False  # It has a line of its own, but the sentence is longer.
    place: int = 0  # Among the mentions of its mail.
    runs: Sequence[Sequence[str]] = ()  # The stretches of its terms between unknown words.

    @property
    def is_number(self) -> bool:
        return all(map(str.isdigit, self.terms))

    @property
    def may_be_chance(self) -> bool:
        """Whether it is only a number or an everyday word in a sentence."""
        is_marked = bool(self.exact) or any(map(is_cell, self.terms)) or self.weight > 1
        return self.noise > 0 and not is_marked

    @property
    def is_faint(self) -> bool:
        return self.may_be_chance and not self.is_claimed


def mentions_in(parts: Sequence[Part]) -> list[Mention]:
    found: list[Mention] = []
    corrects = is_alternative = False
    lead: Clause | None = None  # An unfinished clause just before, such as "Bob said:".
    withdrawn = 0  # So many of the mentions have been taken back.
    for part in filter(_may_hold_the_turn, parts):
        corrects |= is_starred(part.text)
        start = len(found)
        if found and found[-1].part.place == part.place - 1 and _goes_on(found[-1], part):
            found[-1] = found[-1]._replace(is_in_sentence=True)
        for clause, mention in _mentions_by_clause(part):
            corrects |= Kind.CORRECTION in clause.kinds or _takes_back(clause)
            is_alternative |= Kind.CHOICE in clause.kinds and bool(found)
            if mention and (mention.noise <= _MOST_NOISE or any(map(is_cell, mention.terms))):
                corrects |= part.is_postscript and bool(found) and mention.noise < _LITTLE_NOISE
                if lead and not ({Kind.CLAIM, Kind.CORRECTION} & clause.kinds):
                    mention = _led_by(lead, mention)
                mention = mention._replace(corrects=corrects, is_alternative=is_alternative)
                found.append(mention._replace(place=len(found)))
                withdrawn *= not (corrects and mention.hold is None)
                corrects &= mention.hold is not None or mention.is_faint
                is_alternative = False
            elif _takes_back(clause) and part.is_brief and not part.command:
                withdrawn = len(found)
            is_open = clause in part.clauses[-1:] and part.text[-1].isalpha()
            lead = clause if (is_open or clause.end == ":") and not mention else None
        if corrects and len(found) > start > 0:  # As in "3, I mean".
            found[start] = found[start]._replace(corrects=True)
        is_alternative &= part.kinds == {Kind.CHOICE}
    return [*(m._replace(hold=Kind.RETRACTION) for m in found[:withdrawn]), *found[withdrawn:]]


def _goes_on(above: Mention, part: Part) -> bool:
    """Whether the part ends a sentence that a line of exact orders began."""
    return bool(above.exact) and part.is_prose and part.text[0].islower()


def _may_hold_the_turn(part: Part) -> bool:
    if part.is_message:
        return not part.is_known
    return not (part.command or (part.malformed and " --" in part.text))


def _led_by(lead: Clause, mention: Mention) -> Mention:
    """Give a mention the hold of the unfinished sentence before it, such as "Bob said:"."""
    if lead.kinds <= _QUIET or Kind.CORRECTION in lead.kinds:
        return mention
    last = [token.kind for token in lead.tokens[-_REACH:]]
    holds = [Kind.QUESTION] if Kind.QUESTION in lead.kinds else []
    hold = next(iter(holds + [kind for kind in last if kind in (Kind.TALK, Kind.DENIAL)]), None)
    if hold is Kind.DENIAL and lead.end == ":":  # "Not today: forward 1" may well mean it.
        hold = Kind.OTHER
    return mention._replace(hold=mention.hold or hold, is_in_sentence=True, is_claimed=False)


def _takes_back(clause: Clause) -> bool:
    return Kind.RETRACTION in clause.kinds or clause.kinds - {Kind.CORRECTION} == {Kind.DENIAL}


def _mentions_by_clause(part: Part) -> Iterator[tuple[Clause, Mention | None]]:
    if part.orders:
        terms = tuple(term for clause in part.clauses for term in clause.terms)
        yield Clause((), frozenset(), ""), Mention(part, terms, part.orders, is_claimed=True)
        return
    for clause, is_conditional in zip(part.clauses, _conditional(part.clauses), strict=True):
        yield clause, _mention(part, clause, is_conditional)


def _conditional(clauses: Sequence[Clause]) -> Iterator[bool]:
    """For each clause, whether an "if" rules it: one earlier in its sentence, or one right after.

    A full stop, a "but" or a "so" ends an "if".
    """
    is_ruled = False
    for clause, after in zip_longest(clauses, clauses[1:]):
        is_ruled |= Kind.CONDITION in clause.kinds
        goes_on = after is not None and not clause.end.strip(",") and Kind.JOINT not in after.kinds
        yield is_ruled or (goes_on and Kind.CONDITION in after.kinds)
        is_ruled &= goes_on


def _mention(part: Part, clause: Clause, is_conditional: bool) -> Mention | None:
    tokens, kinds = clause.tokens, [token.kind for token in clause.tokens]
    noise = sum(not (token.term or token.kind in _QUIET) for token in tokens)
    is_named = any(token.kind is Kind.TERM and not token.term[-1].isdigit() for token in tokens)
    # Among unknown words, a near miss is most often just another word.
    if noise > _LITTLE_NOISE or (noise and is_named):
        tokens = [each for each in tokens if not _may_be_another_word(each)]
    terms = tuple(token.term for token in tokens if token.term)
    if not terms or (noise and all(t.kind is Kind.DETAIL for t in tokens if t.term)):
        return None
    first = next(index for index, token in enumerate(clause.tokens) if token.term)
    claim = max((index for index in range(first) if kinds[index] is Kind.CLAIM), default=0)
    before = kinds[claim:first]  # In "you leave me no choice I'll roll", only the end counts.
    near = [kind for kind in before[:-_REACH] if kind is not Kind.DENIAL] + before[-_REACH:]
    if Kind.QUESTION not in kinds[:2] and "?" not in clause.end:  # As in "I know what I want".
        near = [kind for kind in near if kind is not Kind.QUESTION]
    hold = Kind.CONDITION if is_conditional else next((k for k in _HOLDS if k in near), None)
    if Kind.TALK in (kinds[claim - 1 : claim] if Kind.CLAIM in kinds else kinds):
        hold = hold or Kind.TALK
    stretches = groupby(tokens, lambda token: token.kind is Kind.UNKNOWN)
    runs = [[token.term for token in run if token.term] for _, run in stretches]
    is_guessed = any(token.kind is Kind.GUESS for token in tokens)
    is_claimed = Kind.CLAIM in before or Kind.PLEASE in kinds
    has_number = any(map(str.isdigit, terms))
    weight = len({t.term for t in tokens if t.term and (has_number or t.kind is not Kind.DETAIL)})
    return Mention(part, terms, (), noise, weight, hold, is_claimed, is_guessed, runs=runs)


def _may_be_another_word(token: Token) -> bool:
    return token.kind is Kind.GUESS and not (is_cell(token.term) or " " in token.said)


def is_cell(term: str) -> bool:
    return _CELL.fullmatch(term) is not None
