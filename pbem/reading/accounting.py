"""Deciding which typed words are accounted for, on which the safety of a turn rests.

They are the order with its framing, listed courtesies, the writer's name, and commands. Any other
word makes a question, however harmless it looks. So a gap in a list never costs a turn.
"""

from collections.abc import Sequence

from pbem.commands.command import Instruction, Takes
from pbem.commands.grammar import exact_orders
from pbem.reading.clauses import Clause
from pbem.reading.commands import turns_in
from pbem.reading.lexicon import COURTESIES, HESITATIONS, IN_A_LOOSE_ORDER, Kind
from pbem.reading.parts import Part
from pbem.reading.scene import Scene

_ANYWHERE = COURTESIES - {Kind.GREETING, Kind.SIGN_OFF}
_BEFORE_THE_ORDER = _ANYWHERE | {Kind.GREETING, Kind.CLAIM}
_AFTER_THE_ORDER = _ANYWHERE | {Kind.SIGN_OFF}
_IN_THE_ORDER = frozenset({Kind.TERM, Kind.DETAIL, Kind.FILLER})


def account_for(parts: Sequence[Part], scene: Scene) -> None:
    """Set `is_known` on each part."""
    last = max((index for index, part in enumerate(parts) if has_order(part)), default=None)
    has_turn = last is not None or scene.asked_turn is not None
    is_answering = scene.rules and scene.state is not None and scene.rules.must_be_seen(scene.state)
    for index, part in enumerate(parts):
        is_about_it = is_answering and Kind.TERM in part.kinds  # As "but b5 is alive" is.
        if has_turn and part.is_message and (is_about_it or _has_second_thoughts(part)):
            part.is_known = False
        elif part.command:
            part.is_known = last is None or _leaves_the_turn_alone(part, part.command, scene)
        elif part.orders:
            is_cut_off = index > 0 and _may_end_a_command(part, parts[index - 1])
            part.is_known = not (part.is_below_name or is_cut_off or is_starred(part.text))
        elif part.is_spoken:
            part.is_known = last is None or not part.kinds & HESITATIONS
        elif part.is_below_name and not part.is_courtesy:
            part.is_known = False
        elif last is None:
            allowed = _BEFORE_THE_ORDER | _AFTER_THE_ORDER
            part.is_known = all(c.kinds <= allowed and "?" not in c.end for c in part.clauses)
        else:
            part.is_known = _is_known(part, index < last) and not is_starred(part.text)
            if index and has_order(part) and _may_end_a_command(part, parts[index - 1]):
                part.is_known = False
    if len(parts) > 1 and _is_a_bare_address(parts[0]):
        parts[0].is_known = True


def is_starred(text: str) -> bool:
    """Whether the line has the one asterisk with which people mark a correction."""
    return text.count("*") == 1 and (text[0] == "*" or (text[-1] == "*" and text[-2] == " "))


def _has_second_thoughts(message: Part) -> bool:
    """Whether a message may name another turn, as "sorry, d4" and "but I play d4" do."""
    has_cue = False
    for clause in message.clauses:
        is_opening = message.command is not None and clause is message.clauses[0]
        kinds = {token.kind for token in clause.tokens[is_opening:]}  # Without the "say".
        has_cue |= Kind.CORRECTION in kinds or kinds == {Kind.DENIAL}
        is_claimed = Kind.CLAIM in kinds and kinds <= IN_A_LOOSE_ORDER | {Kind.JOINT}
        if Kind.TERM in kinds and (has_cue or is_claimed):
            return True
    return False


def _leaves_the_turn_alone(part: Part, found: Instruction, scene: Scene) -> bool:
    """Whether a command leaves the mail's turn beyond doubt.

    It does not if it takes something back, or only looks like a command, as "leave it" does.
    """
    if Kind.RETRACTION in part.kinds or (found.command.name == "gm" and "?" in part.text):
        return False
    if found.command.takes is Takes.ORDERS:
        plan, rules = str(found.arguments["text"]), type(scene.rules) if scene.rules else None
        is_exact = all(exact_orders(rules, each) for each in turns_in(plan)[::2])
        kinds = {token.kind for clause in part.clauses for token in clause.tokens[1:]}
        is_checked = found.command.name == "if"  # Or it would have been taken for prose.
        return (
            is_exact or is_checked or plan == "clear" or kinds <= _IN_THE_ORDER | _BEFORE_THE_ORDER
        )
    return found.game is None or scene.is_a_game(found.game)


def _may_end_a_command(part: Part, above: Part) -> bool:
    """Whether these orders may be the last words of a message or a queue that was wrapped."""
    pattern = above.command.command.pattern if above.command else ""
    is_open = above.is_spoken or pattern.endswith(".+")
    is_closed = any(t.kind in COURTESIES for c in above.clauses[-1:] for t in c.tokens[-1:])
    is_sentence = above.text.endswith(":") or (Kind.CLAIM in part.kinds and not part.orders)
    return is_open and (is_sentence or (part.passage.may_continue and not is_closed))


def has_order(part: Part) -> bool:
    return bool(part.orders) or (not (part.command or part.is_spoken) and Kind.TERM in part.kinds)


def _is_a_bare_address(part: Part) -> bool:
    """Whether the part is only a name and a comma, like "Bob," on a letter's first line."""
    return part.kinds == {Kind.OTHER} and part.text.endswith(",") and part.text.istitle()


def _is_known(part: Part, order_follows: bool) -> bool:
    """Whether every word of the part is accounted for.

    It reads from the end, since other words are allowed before the order than after it.
    """
    for clause in reversed(part.clauses):
        if "?" in clause.end:
            return False
        within = _IN_THE_ORDER if _frames_the_order(clause, order_follows) else frozenset()
        for token in reversed(clause.tokens):
            order_follows |= token.kind is Kind.TERM
            if token.kind not in within | (
                _BEFORE_THE_ORDER if order_follows else _AFTER_THE_ORDER
            ):
                return False
    return True


def _frames_the_order(clause: Clause, order_follows: bool) -> bool:
    """Whether the clause holds a term, or leads up to one as "My move this turn:" does."""
    leads_up = Kind.CLAIM in clause.kinds or clause.end in (":", "-")
    return Kind.TERM in clause.kinds or (order_follows and leads_up)
