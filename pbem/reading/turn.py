"""The turn of a mail: played, asked about, or explained."""

from collections.abc import Iterator, Sequence

from pbem.commands.grammar import order_line, turn_of
from pbem.reading.guessing import Guess, guess
from pbem.reading.judge import Judge, Orders
from pbem.reading.lexicon import Kind
from pbem.reading.parts import Part
from pbem.reading.scene import Miss, Reading, Scene
from pbem.rules import Unreadable
from pbem.rules.api import AnyRules
from pbem.text.messages import joined, msg

_MOST_NAMED = 5
_SHORT = 120  # Characters. A longer passage may be a disclaimer.
_SECOND_THOUGHTS = {Kind.RETRACTION, Kind.HEDGE}
_TALK = msg("That reads as talk about a turn, and not as your turn.")
_WHY = {
    Kind.QUESTION: msg("That reads as a question, and not as your turn."),
    Kind.DENIAL: msg("That reads as a turn that you do not want."),
    Kind.CONDITION: msg(
        'That comes with a condition. Put "if", a turn, "then" and a reply on a line of their own.'
    ),
    Kind.CHOICE: msg("That can be read as more than one turn."),
    Kind.RETRACTION: msg("You seem to take that turn back."),
}


def read_turn(
    parts: Sequence[Part], scene: Scene, judge: Judge, earlier: Sequence[str], is_answer: bool
) -> Reading:
    """Read the mail's turn as sure, as doubtful, or as misses to explain.

    `earlier` has the terms of a turn that we asked about.
    """
    assert scene.rules is not None
    turn = () if scene.confirms else _opening_orders(parts)
    if not turn and all(part.is_known for part in parts):
        turn = _stated(parts, judge)
    if turn and (meant := judge.guess_for(turn)):
        return Reading(doubtful=[turn_of(meant)])
    if turn:
        return Reading(sure=[turn_of(turn)])
    near = list(_near_misses(parts, scene.rules))
    found = guess(parts, judge, earlier, is_answer) or _suggested(near, judge)
    if found is None:
        advice = ((part, msg('Did you mean "{orders}"?', orders=meant)) for part, meant in near)
        return Reading(misses=[Miss(part.text, text, is_order=True) for part, text in advice])
    for mention in found.mentions:
        mention.part.is_turn = True
    is_exact = bool(found.mentions) and all(each.exact for each in found.mentions)
    if found.is_likely or (is_exact and not found.hold):  # The rules say why one is not legal.
        is_faint = _is_faint(found, parts)
        return Reading(doubtful=[turn_of(found.turns[0])], is_faint=is_faint)
    text = " ".join(dict.fromkeys(each.part.text for each in found.mentions))
    return Reading(misses=[Miss(text, _advice(found, judge, scene), is_order=True)])


def _is_faint(found: Guess, parts: Sequence[Part]) -> bool:
    """Whether the turn may be chance, a question or taken back, so that no timeout may play it."""
    mentions, short = found.mentions, [p for p in parts if p.is_turn or len(p.text) < _SHORT]
    return (
        all(each.may_be_chance or each.part.is_signature for each in mentions)
        or any(each.hold or each.part.is_message or "?" in each.part.text for each in mentions)
        or any(_may_be_the_turn(part) and not part.is_turn for part in parts)
        or any(part.kinds & _SECOND_THOUGHTS for part in short)
    )


def _may_be_the_turn(part: Part) -> bool:
    is_afterthought = part.is_postscript or Kind.CORRECTION in part.kinds
    return bool(part.orders) or (is_afterthought and Kind.TERM in part.kinds)


def _opening_orders(parts: Sequence[Part]) -> Orders:
    """The exact orders with which the mail begins, below any greeting."""
    orders: list[str] = []
    for part in parts:
        if not part.orders and (orders or not part.is_courtesy):
            break
        if orders and part.passage.opens_paragraph:
            break
        orders += part.orders
    return tuple(orders)


def _stated(parts: Sequence[Part], judge: Judge) -> Orders:
    """The one turn that the parts say outright. It may be illegal, so that the rules say why."""
    parts = [part for part in parts if not (part.command or part.is_spoken)]
    said = [part for part in parts if part.orders or Kind.TERM in part.kinds]
    if all(part.orders for part in said):
        turn = tuple(order for part in said for order in part.orders)
        if len(said) == 1 or not judge.has_position:
            return turn
        if judge.takes_sheets and said and not judge.is_legal(said[0].orders):
            return turn  # It begins with a past move, and the rules name what differs.
        whole = {part.orders for part in said[:_MOST_NAMED] if judge.is_legal(part.orders)}
        return () if len(whole) > 1 and not judge.is_legal(turn) else turn
    clauses = [clause for part in parts for clause in part.clauses]
    if any(clause.kinds & {Kind.UNKNOWN, Kind.GUESS} for clause in clauses):
        return ()  # An exact order, whose words are not all the vocabulary's.
    sense = judge.sense([term for clause in clauses for term in clause.terms])
    is_doubtful = sense.stated not in sense.legal and (sense.likely or len(said) > 1)
    return () if is_doubtful else sense.stated


def _near_misses(parts: Sequence[Part], rules: AnyRules) -> Iterator[tuple[Part, str]]:
    """What `parse` takes each near miss to mean, in a game that has no vocabulary."""
    for part in () if rules.vocabulary else parts:
        if part.is_prose and not (part.is_spoken or part.is_signature):
            try:
                rules.parse(order_line(type(rules), part.text))
            except Unreadable as error:
                yield from [(part, error.suggestion)] if error.suggestion else []


def _suggested(near: Sequence[tuple[Part, str]], judge: Judge) -> Guess | None:
    """The turn to ask about, if every suggestion is an order, and several make a legal turn."""
    orders = [judge.orders(meant) for _, meant in near]
    turn = tuple(order for each in orders for order in each)
    is_one = turn and all(orders) and (len(orders) == 1 or judge.is_legal(turn))
    return Guess([turn], (), is_likely=True) if is_one else None


def _advice(found: Guess, judge: Judge, scene: Scene) -> str:
    """Why nothing was played, and what to type."""
    legal = [turn for turn in found.turns if judge.is_legal(turn)]
    turns = (legal or found.turns)[:_MOST_NAMED]
    named = [msg('"{orders}"', orders=", ".join(turn)) for turn in turns]
    why = _WHY.get(found.hold, _TALK) if found.hold else None
    if len(legal) == 1:
        how = msg("To play {turn}, send just that, without the quotes.", turn=named[0])
        return joined([why, how])
    if legal:
        how = msg("Send just the turn that you want, such as: {turns}.", turns=named)
        return joined([why or msg("That leaves something open."), how])
    if len(named) == 1:
        fault = msg("It reads as {turn}, which is not a whole, legal turn now.", turn=named[0])
    else:
        fault = msg("It does not make a whole, legal turn.")
    return joined([why, fault, scene.an_example()])
