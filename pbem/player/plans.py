"""Turns prepared in secret. A conditional turn joins the queue when its condition is met."""

import re
from collections import deque
from itertools import cycle

from pbem.commands.command import Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import TurnPlayed
from pbem.errors import Refusal
from pbem.match import play, replay
from pbem.match.match import Match
from pbem.text.messages import joined, msg

MOST_ALTERNATIVES = 10
MOST_LINES, LONGEST_LINE = 20, 10  # Of conditional turns, and the replies in one such line.
Line = tuple[str, ...]
_NOTHING = ("clear", "off", "none")


@player_command(
    "queue",
    msg(
        'Have a turn played as soon as yours comes. Put "or" between alternatives, best first. '
        'Several lines queue several turns; "queue clear" empties the queue.'
    ),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.LIVE_TOKEN,
    takes=Takes.ORDERS,
    arguments=msg("ORDERS"),
    topic=msg("Your queue"),
)
def queue(ctx: Context, text: str) -> Checked[str]:
    (match, seat), turns = ctx.seated(), []
    if match.is_umpired:
        raise Refusal(msg("Orders answer a report, so they cannot be queued."))
    for line in text.splitlines():
        if line.lower() in _NOTHING:
            match = match.with_seat(seat, conditions=())
        elif len(alternatives := re.split(r",? or ", line)) > MOST_ALTERNATIVES:
            raise Refusal(msg("A queued turn can have {n} alternatives.", n=MOST_ALTERNATIVES))
        else:
            turns.append(tuple(", ".join(match.read_orders(each)) for each in alternatives))
    yield None
    if record(ctx.tx, match.with_seat(seat, queue=tuple(turns), missed=0)).seats[seat].queue:
        return msg("Your queue is set. Nobody else can see it.")
    return msg("Your queue is empty.")


@player_command(
    "if",
    msg(
        "Prepare your reply to a turn of your rival's. Give a line for each, and go on with "
        '"if" for the turn after. "queue clear" takes them all back.'
    ),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.LIVE_TOKEN,
    takes=Takes.ORDERS,
    arguments=msg("ORDERS then ORDERS"),
    pattern=r"(?i)(?=.* then ).+",
    topic=msg("Your conditional turns"),
)
def conditional(ctx: Context, text: str) -> Checked[str]:
    """Add lines to those that the seat has. One that contradicts an earlier line replaces it."""
    match, seat = ctx.seated()
    start = _before_the_rivals_turn(ctx, match, seat)
    lines = list(match.seats[seat].conditions)
    for typed in text.splitlines():
        try:
            new = _checked(start, seat, _read_line(match, typed))
        except Refusal as error:
            where = msg('None was stored. The fault is in "if {line}".', line=typed[:200])
            raise Refusal(joined([where, error.message])) from None
        lines = [*(old for old in lines if not _is_replaced(match, old, new)), new]
    if len(lines) > MOST_LINES:
        raise Refusal(msg("You can have {n} lines of conditional turns.", n=MOST_LINES))
    yield None
    match = match.with_seat(seat, conditions=tuple(lines), missed=0)
    if start.turn < match.turn:
        match = play.with_conditions_met(start, match)
    done = record(ctx.tx, match)
    if not done.seats[seat].conditions:
        lapsed = msg("Your conditional turns have lapsed.")
        return lapsed if done.turn == match.turn else msg("Your conditional turn was played.")
    unchecked = msg("Whether they are legal shows only when their time comes.")
    stored = msg("Your conditional turns are set. Nobody else can see them.")
    return joined([stored, None if match.rules.open_turns() else unchecked])


def _before_the_rivals_turn(ctx: Context, match: Match, seat: int) -> Match:
    """The position from which the lines begin. The rival may have answered this very mail."""
    if len(match.seats) != 2 or play.has_secret_orders(type(match.rules)):
        raise Refusal(msg('Conditional turns need a game for two with open turns. Use "queue".'))
    if seat not in match.movers:
        return match
    played = [
        e.seat for name, e in ctx.tx.events if name == match.name and isinstance(e, TurnPlayed)
    ]
    if len(played) != 2 or played[0] != seat or played[1] == seat:
        raise Refusal(msg("It is your turn. Put your own turn first, and the conditions below it."))
    state = deque(replay.states(match), maxlen=2)[0]
    return match.changed(state=state, log=match.game.log[:-1])


def _read_line(match: Match, typed: str) -> Line:
    pairs = [
        re.split(r"(?i),? then ", each) for each in re.split(r"(?i)[,;.]? (?:and )?if ", typed)
    ]
    if any(len(pair) != 2 for pair in pairs):
        raise Refusal(msg('Each "if" needs one "then".'))
    if len(pairs) > LONGEST_LINE:
        raise Refusal(msg("A line can have {n} conditions.", n=LONGEST_LINE))
    return tuple(", ".join(match.read_orders(turn)) for pair in pairs for turn in pair)


def _checked(match: Match, seat: int, line: Line) -> Line:
    """The line as the log would spell it, as far as it can be tried without a secret or dice."""
    plain = match.changed(seats=tuple(s.without_plans() for s in match.game.seats), paused=False)
    spelled: list[str] = []
    for mover, turn in zip(cycle((3 - seat, seat)), line if match.rules.open_turns() else ()):
        if plain.over:
            raise Refusal(msg('The game would be over before "{orders}".', orders=turn))
        if mover == seat and plain.rules.must_be_seen(plain.game.state):
            raise Refusal(
                msg('"{orders}" must wait until you have seen the position.', orders=turn)
            )
        plain = play.play(plain, mover, plain.read_orders(turn), "player", play.Occasion(""))
        spelled.append(plain.game.log[-1].orders)
        if plain.game.log[-1].chance:
            break
    return (*spelled, *line[len(spelled) :])


def _is_replaced(match: Match, old: Line, new: Line) -> bool:
    """Whether the new line holds all of the old one, or gives another reply to the same turns."""
    for place, turns in enumerate(zip(old, new, strict=False)):
        if not match.rules.is_same_turn(*map(match.read_orders, turns)):
            return place % 2 == 1
    return len(old) <= len(new)
