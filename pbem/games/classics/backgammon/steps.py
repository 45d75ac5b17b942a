"""A turn one tap at a time. A step is one die, and its place is the point that a checker leaves."""

from collections import Counter
from collections.abc import Sequence

from pbem.games.classics.backgammon.board import BAR, plays
from pbem.games.classics.backgammon.notation import PASS, hops_of, paths_in, written
from pbem.games.classics.backgammon.position import moved
from pbem.games.classics.backgammon.table import Table, place
from pbem.rules import Progress, Step, msg


def progress(table: Table, orders: Sequence[str]) -> Progress:
    seat, made = table.state.turn, hops_of(paths_in(" ".join(orders)))
    legal, board = plays(table.seen_by(seat), table.dice), table.seen_by(seat).after(made)
    if legal == ((),):
        return Progress("", [] if orders else [Step(PASS)], bool(orders))
    rests = [Counter(play) - Counter(made) for play in legal if Counter(made) <= Counter(play)]
    hops = {hop for rest in rests for hop in rest if board.own[hop[0]]}
    steps = [
        Step(written([hop]), written([hop], board.blots), place(hop[0]))
        for hop in sorted(hops, reverse=True)
        if hop[0] == BAR or not board.own[BAR]
    ]
    shown = Table(table.setup, moved(table.state, made)) if made else None
    prompt = msg("Tap a checker to move it.") if steps else ""
    return Progress(prompt, steps, made in legal, (), shown)
