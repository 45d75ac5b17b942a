"""The contract for a ruleset's steps."""

import re
from collections import deque

from pbem.errors import Refusal
from pbem.match import play, steps
from pbem.match.match import Match
from pbem.rules import Dice
from pbem.testing.breach import require

_MOST_PATHS = 5000


def check_steps(match: Match, seat: int, played: str, dice: Dice) -> None:
    """Random steps lead to a legal turn, and the turn that was played can be tapped out."""
    if match.rules.steps(match.table, match.hand(seat), ()) is None:
        return
    where, taken = f"after turn {match.turn}", list[str]()
    require(_can_be_tapped(match, seat, played), f'no steps lead to "{played}" {where}')
    while True:
        progress, so_far = steps.progress_after(match, seat, taken), f"the steps {taken} {where}"
        require(len(taken) <= steps.MOST_STEPS, f"{so_far} never end")
        require(progress.whole or progress.steps, f"{so_far} lead nowhere")
        require(progress.whole == _is_legal(match, seat, taken), f"whole is wrong for {so_far}")
        orders = [step.order for step in progress.steps]
        require(len(set(orders)) == len(orders), f"an order is offered twice after {so_far}")
        places = {place for step in progress.steps for place in (step.place, step.origin) if place}
        require(len({p.name for p in places}) == len(places), f"two places share a name {where}")
        for place in places:
            require(all(0 <= n <= 1 for n in place[1:5]), f"{place} is off the picture")
        if progress.table is not None:
            match.rules.picture(progress.table)
        if not orders:
            return
        taken.append(dice.choice(orders))


def _is_legal(match: Match, seat: int, taken: list[str]) -> bool:
    try:
        play.check_legal(match, seat, match.read_orders(", ".join(taken)))
    except Refusal:
        return False
    return True


def _can_be_tapped(match: Match, seat: int, turn: str) -> bool:
    """Steps that look like a part of the turn are tried first. The log may spell it otherwise."""
    paths: deque[list[str]] = deque([[]])
    for _ in range(_MOST_PATHS):
        if not paths:
            break
        taken = paths.popleft()
        progress = steps.progress_after(match, seat, taken)
        if progress.whole and _spelled(match, seat, taken) == turn:
            return True
        for step in progress.steps if len(taken) < steps.MOST_STEPS else ():
            longer = [*taken, step.order]
            is_likely = turn.startswith(steps.as_turn(match, longer)) or _words(
                step.order
            ) <= _words(turn)
            (paths.appendleft if is_likely else paths.append)(longer)
    return False


def _words(orders: str) -> set[str]:
    return set(re.findall(r"\w+", orders))


def _spelled(match: Match, seat: int, taken: list[str]) -> str:
    """As in the log, once the steps are a whole turn."""
    turn = steps.as_turn(match, taken)
    try:
        return ", ".join(play.settled(match, seat, match.read_orders(turn)))
    except Refusal:
        return turn
