"""The turn of a mail: its parts' mentions, the decision on them, and the doubts beside them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbem.commands.grammar import FREE_TEXT, order_line, turn_of
from pbem.reading.advice import advice_on
from pbem.reading.doubts import Doubt, doubt_in, leads_into
from pbem.reading.judge import Judge
from pbem.reading.kinds import Kind
from pbem.reading.mentions import (
    Grade,
    Mention,
    ends_in_correction,
    is_starred,
    mentions_in,
    terms_of,
)
from pbem.reading.parts import Part
from pbem.reading.scene import Miss, Reading, Scene
from pbem.reading.sentences import Sentence, Splitter, kinds_of
from pbem.reading.turns import Verdict, decide
from pbem.rules import Unreadable
from pbem.rules.api import AnyRules
from pbem.text.messages import joined, msg


def read_turn(parts: Sequence[Part], scene: Scene, judge: Judge, split: Splitter) -> Reading:
    """A sure turn, a doubtful one, or misses. Marks the parts that made the turn as used."""
    assert scene.rules is not None
    mentions = list(_mentions(parts, split))
    earlier = terms_of(split(scene.asked_turn)) if scene.asked_turn else ()
    verdict = decide(mentions, judge, earlier)
    if verdict and all(parts[mention.passage].is_used for mention in verdict.mentions):
        verdict = None  # It stands in what the writer says to the others.
    misses, is_blocked = _near_misses(parts, scene.rules)
    if verdict is None and (verdict := _suggested(parts, scene.rules, judge)):
        misses, is_blocked = [], False
    if verdict is None or is_blocked:
        return Reading(misses=misses)
    if verdict.action != "explain":
        verdict = _with_doubts(verdict, parts, split)
    used = [parts[index] for index in dict.fromkeys(each.passage for each in verdict.mentions)]
    if verdict.action == "explain":
        text = " ".join(part.text for part in used)
        return Reading(misses=[Miss(text, advice_on(verdict, judge), is_order=True), *misses])
    for part in used:
        part.is_used = part.is_turn = True
    turn, misses = turn_of(verdict.turns[0]), [miss for miss in misses if " " in miss.text]
    if verdict.action == "play":
        return Reading(sure=[turn], misses=misses)
    return Reading(doubtful=[turn], misses=misses)


def _mentions(parts: Sequence[Part], split: Splitter) -> Iterator[Mention]:
    corrects, has_any = False, False
    for index, part in enumerate(parts):
        corrects |= is_starred(part.text)
        if part.orders:
            is_alone = len(parts) == 1  # Its terms would be of no use.
            terms = () if is_alone else terms_of(split(", ".join(part.orders)))
            yield Mention(terms, Grade.SURE, index, corrects=corrects, exact=part.orders)
            corrects, has_any = False, True
        elif part.is_signature:  # "Reed B2" is no rival, but "Xtra Red F8" may complete the turn.
            found = mentions_in(part.sentences, index, corrects=False)
            yield from (
                each._replace(is_slight=True) for each in found if each.grade is Grade.LIKELY
            )
        elif part.is_prose:
            for mention in mentions_in(part.sentences, index, corrects):
                # What is said to the others, or below the name, counts only as a correction.
                is_apart = part.is_used or (part.is_below_name and mention.grade < Grade.SURE)
                if not is_apart or (has_any and mention.corrects):
                    has_any = True
                    yield mention
            leads_on = corrects and part.text.endswith(":") and not terms_of(part.sentences)
            corrects = leads_on or ends_in_correction(part.sentences)


def _with_doubts(verdict: Verdict, parts: Sequence[Part], split: Splitter) -> Verdict:
    """The verdict, less firm if the words or line ends around the turn call for that."""
    places = {mention.passage for mention in verdict.mentions}
    first, last = min(places), max(places)
    said = [i for i, part in enumerate(parts) if not (part.is_courtesy or part.is_signature)]
    above = max((index for index in said if index < first), default=None)
    below = min((index for index in said if index > last), default=None)
    has_spoken = above is not None and _is_speech(parts[above])
    found: set[Doubt | None] = set()
    if above is not None and _is_unfinished(parts[above]):
        goes_on = below is not None and parts[below].is_prose and parts[below].text[0].islower()
        found.add(Doubt.UNSURE if leads_into(parts[above].sentences[-1], goes_on) else None)
    for index in said:
        part = parts[index]
        is_joined = not part.passage.opens_paragraph
        is_next = index in (above, below) or first < index < last
        is_next |= index - 1 == below and _is_unfinished(parts[index - 1]) and is_joined
        side = (-1 if index < first else 1) * (1 if is_next else 2)
        if index in places:
            if part.passage.may_continue or part.passage.may_go_on or part.may_be_initials:
                found.add(Doubt.UNSURE)
            if part.is_below_name and is_joined and parts[index - 1].is_signature:
                found.add(Doubt.UNSURE)  # It is one more line of the signature.
            if part.is_below_name and not any(map(str.isalpha, part.text)):
                found.add(Doubt.UNSURE)  # "13/10" may be a date there, and "8-5" office hours.
            if has_spoken and kinds_of(part.sentences) & {Kind.WILL, Kind.SELF}:
                found.add(Doubt.UNSURE)  # "I'll roll" may be the last words of a "say".
            holding = [each.sentence for each in verdict.mentions if each.passage == index]
            found |= set(_doubts_within(part.sentences, holding))
        elif part.is_prose and not (part.is_used and index < first):
            found.add(doubt_in(part.sentences, side))
        elif index > last and _is_undo(part):  # It means the turn above it, not the last one.
            found.add(Doubt.WITHDRAWN)
            part.command, part.is_used = None, True
        elif index == above and has_spoken and part.text.endswith(":"):
            found.add(Doubt.UNSURE)
    if Doubt.WITHDRAWN in found and not any(mention.corrects for mention in verdict.mentions):
        return verdict._replace(action="explain", mood=Kind.RETRACTION)
    return verdict._replace(action="ask") if found - {None} else verdict


def _is_unfinished(part: Part) -> bool:
    is_open = part.text[-1].isalpha() or part.text.endswith(("...", "…"))
    return is_open and part.is_prose and bool(part.sentences)


def _is_undo(part: Part) -> bool:
    found = part.command
    return found is not None and found.command.name == "undo" and not found.arguments["text"]


def _is_speech(part: Part) -> bool:
    return part.is_used or (part.command is not None and part.command.command.name in FREE_TEXT)


def _doubts_within(sentences: Sequence[Sentence], holding: list[int]) -> Iterator[Doubt | None]:
    """The doubts of those sentences that share a passage with the ones `holding` the turn."""
    if sentences:
        first, last = min(holding), max(holding)
        yield doubt_in(sentences[:first], -1)
        yield doubt_in([s for i, s in enumerate(sentences) if i > first and i not in holding], 1)
        tail = takewhile(lambda c: Kind.TERM not in c.kinds, sentences[last].clauses[::-1])
        if any(clause.kinds & {Kind.RETRACTION, Kind.RESERVE} for clause in tail):
            yield Doubt.WITHDRAWN


def _suggestions(parts: Sequence[Part], rules: AnyRules) -> Iterator[tuple[int, str]]:
    """What `parse` takes each near miss to mean, in a game that has no vocabulary."""
    for index, part in enumerate(() if rules.vocabulary else parts):
        if part.orders or part.command or part.is_used or part.is_signature:
            continue
        try:
            rules.parse(order_line(type(rules), part.text))
        except Unreadable as error:
            if error.suggestion:
                yield index, error.suggestion


def _suggested(parts: Sequence[Part], rules: AnyRules, judge: Judge) -> Verdict | None:
    """The turn to ask about, if every suggestion is an order, and several make a legal turn."""
    mentions = [
        Mention((), Grade.LIKELY, index, exact=judge.orders(meant))
        for index, meant in _suggestions(parts, rules)
    ]
    turn = tuple(order for mention in mentions for order in mention.exact)
    is_whole = turn and all(mention.exact for mention in mentions)
    is_one = is_whole and (len(mentions) == 1 or judge.is_legal(turn))
    return Verdict("ask", [turn], mentions) if is_one else None


def _near_misses(parts: Sequence[Part], rules: AnyRules) -> tuple[list[Miss], bool]:
    """The suggestions as advice, and whether a turn would be a guess without one of those lines."""
    misses, is_blocked = [], False
    for index, meant in _suggestions(parts, rules):
        part, advice = parts[index], msg('Did you mean "{orders}"?', orders=meant)
        is_quoted, size = '"' in part.plain, len(meant.split())
        is_close = size > 1 and len(part.plain.split()) <= size and meant.islower()
        is_blocked |= is_close and not is_quoted
        quotes = msg("Leave out the quotes.") if is_quoted else None
        misses.append(Miss(part.text, joined([advice, quotes]), is_order=True))
    return misses, is_blocked
