"""How a player's orders or taps make one turn."""

from collections.abc import Collection, Sequence

from pbem.games.classics.go import news
from pbem.games.classics.go.orders import (
    AGREE,
    NONE_DEAD,
    PASS,
    RESUME,
    as_turns,
    is_marking,
    is_point,
)
from pbem.games.classics.go.position import Position
from pbem.games.classics.table import STONE_COLOURS
from pbem.rules import Barred, Illegal, Progress, Step, is_move_number, msg


def one_turn(position: Position, orders: Sequence[str]) -> str:
    """The orders as the log spells them. Raises `Illegal` if they are more than one turn.

    A marking that begins with `dead` names all dead groups. One that begins with `alive` changes
    the present marking.
    """
    turn, *more = (each for each in as_turns(orders) if not is_move_number(each))
    if more:
        raise Illegal(msg('That is more than one turn: yours ends with "{orders}".', orders=turn))
    if not is_marking(turn):
        return turn
    if not position.is_counting:
        return NONE_DEAD  # The referee refuses any marking now, and says why.
    named, is_dead = set(position.dead if turn.startswith("alive") else ()), True
    for word in turn.replace(",", "").split():
        if is_point(word):
            group = position.groups_of([word])
            if not is_dead and not group & (named | position.dead) and turn.startswith("alive"):
                raise Illegal(msg("{point} is not marked as dead.", point=word))
            named = named | {word} if is_dead else named - group
        elif word == "none":
            named = set()
        else:
            is_dead = word == "dead"
    return position.marking(named)


def first_steps(position: Position) -> Progress:
    grid = position.setup.grid
    if not position.is_counting:
        steps, barred = [], []
        for point in grid.cells:
            try:
                position.after(point)
                steps.append(Step(point, "", grid.place(point), STONE_COLOURS[position.seat - 1]))
            except Illegal as error:
                barred.append(Barred(grid.place(point), error.message))
        steps.append(Step(PASS, news.effect(position, position.after(PASS))))
        return Progress(
            msg("Tap where you want to play."), steps, False, unmarked=True, barred=barred
        )
    steps = [
        Step(AGREE, msg("End the game.")),
        Step(RESUME, msg("Play on.")),
    ]
    count = [position.count.in_words(is_final=False)]
    if not position.may_mark:
        return Progress(msg("Agree to this marking, or play on."), steps, False, count)
    steps += [Step(NONE_DEAD, msg("No stone is marked as dead."))] * bool(position.dead)
    steps += marking_steps(position, position.dead, is_first=True)
    prompt = msg("Tap a group to mark it as dead or alive.")
    return Progress(prompt, steps, False, count, unmarked=True)


def marking_steps(position: Position, dead: Collection[str], is_first: bool) -> list[Step]:
    """A step for each stone, which changes its group. The first `dead` repeats the other groups."""
    kept = position.one_of_each(dead) if is_first else []
    return [
        Step(
            f"alive {point}" if point in dead else " ".join(["dead", *kept, point]),
            place=position.setup.grid.place(point),
        )
        for point in (position.stones if position.may_mark else ())
    ]
