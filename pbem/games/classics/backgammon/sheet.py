"""Turns with their rolls, as in the news and in the score sheet that may lead up to a turn."""

from collections.abc import Sequence

from pbem.games.classics.backgammon.notation import (
    AUTOROLL_OFF,
    AUTOROLL_ON,
    ROLL,
    hops_of,
    is_play,
    paths_in,
    split_roll,
    split_switches,
)
from pbem.games.classics.backgammon.position import State, dice_in
from pbem.games.classics.backgammon.reading import shift
from pbem.rules import Illegal, msg

_UNLISTED = (ROLL, AUTOROLL_ON, AUTOROLL_OFF)  # Score sheets leave these out.


def with_rolls(state: State, turns: Sequence[str]) -> list[str]:
    """The turns that led to the state, each play with its roll, as in `44: 24/12* 5/1`."""
    pairs = zip(state.moves, state.moves[1:], strict=False)
    rolls = [sorted(dice_in(roll), reverse=True) for roll, move in pairs if is_play(move)]
    shown = []
    for turn in reversed(turns):
        roll = rolls.pop() if rolls and is_play(turn.partition(",")[0]) else None
        shown.append(f"{roll[0]}{roll[1]}: {turn}" if roll else turn)
    return shown[::-1]


def own_orders(state: State, past: Sequence[str], orders: Sequence[str]) -> list[str]:
    """The last turn among the orders. Raises `Illegal` if those before it are not the game's."""
    turns = (turn.partition(",")[0] for turn in with_rolls(state, past))
    logged = [turn for turn in turns if turn not in _UNLISTED]
    given, switches = split_switches(orders)
    typed: list[str] = []
    for order in given:
        is_part = typed and is_play(typed[-1]) and is_play(order) and not split_roll(order)[0]
        if is_part and not (
            logged and _is_same(typed[-1], logged[-1]) and split_roll(typed[-1])[0]
        ):
            typed[-1] += f" {order}"  # One play may be spread over several lines.
        else:
            typed.append(order)
    earlier = [order for order in typed[:-1] if order != ROLL]
    if len(earlier) > len(logged) or typed[:-1] == [ROLL]:
        raise Illegal(msg("That is more than one turn. Send only the next one."))
    for order, turn in zip(earlier, logged[len(logged) - len(earlier) :], strict=True):
        if not _is_same(order, turn):
            raise Illegal(
                msg(
                    "Your moves differ from the game's. It went {logged}, and you have {typed}.",
                    logged=turn,
                    typed=order,
                )
            )
    return typed[-1:] + switches


def _is_same(order: str, logged: str) -> bool:
    (dice, play), (roll, _, turn) = split_roll(order), logged.rpartition(": ")
    if not (is_play(play) and is_play(turn)):
        return play == turn
    is_same_play = shift(hops_of(paths_in(play))) == shift(hops_of(paths_in(turn)))
    return is_same_play and "".join(map(str, dice)) in ("", roll)
