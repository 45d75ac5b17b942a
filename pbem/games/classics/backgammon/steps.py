"""A turn one checker at a time, from its point to where it lands with one die or several."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.games.classics.backgammon.board import BAR, Board, Hop, Play, plays
from pbem.games.classics.backgammon.notation import PASS, hops_of, paths_in, written
from pbem.games.classics.backgammon.position import moved
from pbem.games.classics.backgammon.table import Table, place
from pbem.rules import Barred, Progress, Step, msg


def progress(table: Table, orders: Sequence[str]) -> Progress:
    seat, made = table.state.turn, hops_of(paths_in(" ".join(orders)))
    legal, board = plays(table.seen_by(seat), table.dice), table.seen_by(seat).after(made)
    if legal == ((),):
        return Progress("", [] if orders else [Step(PASS)], bool(orders))
    rests = [Counter(play) - Counter(made) for play in legal if Counter(made) <= Counter(play)]
    ways = {(way[0][0], way[-1][1], board.after(way)): way for way in _ways(board, rests)}
    steps = [
        Step(written(way), "", place(end), origin=place(start), label=written(way, board.blots))
        for (start, end, _), way in ways.items()
    ]
    held = msg("Your rival holds that point.")
    barred = [Barred(place(point), held) for point in range(1, BAR) if board.rivals_on(point) > 1]
    stuck = (
        msg("You must first enter from the bar.")
        if board.own[BAR]
        else msg("No checker on that point can move now.")
    )
    still = {point for point in range(1, BAR) if board.own[point]} - {way[0] for way in ways}
    barred += [Barred(place(point), stuck) for point in sorted(still) if steps]
    shown = Table(table.setup, moved(table.state, made)) if made else None
    prompt = msg("Tap a checker and then its point, or drag it.") if steps else ""
    return Progress(prompt, steps, made in legal, (), shown, barred=barred)


def _ways(board: Board, rests: Sequence[Counter[Hop]], start: int | None = None) -> Iterator[Play]:
    """The hops that one checker can make in a row, within what is left of some legal play."""
    for hop in sorted({hop for rest in rests for hop in rest}):
        is_free = board.own[hop[0]] and (hop[0] == BAR or not board.own[BAR])
        if is_free and start in (None, hop[0]):
            yield (hop,)
            later = [rest - Counter([hop]) for rest in rests if rest[hop]]
            yield from ((hop, *more) for more in _ways(board.after((hop,)), later, hop[1]))
