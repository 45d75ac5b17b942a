"""The bots: an estimate of a position, over the plays that the engine offers.

The engine's tree search is not used, as random playouts say little about a backgammon position.
"""

from pbem.games.classics.backgammon.board import CHECKERS, Board, Side, pips, plays
from pbem.games.classics.backgammon.notation import BAR, OFF, Hop
from pbem.games.classics.engine import Position

_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)  # Rolls in 36 that hit from each distance.
_POINTS = (
    0,
    1,
    2,
    4,
    7,
    9,
    9,
    6,
    4,
    3,
    2,
    1.5,
    1,
    2,
    1,
    1,
    1,
    1,
    3,
    2,
    6,
    5,
    3,
    2,
    1.5,
)  # In pips.
_WON = 1000.0


def _back(side: Side) -> int:
    return next(point for point in range(BAR, -1, -1) if side[point])


def _structure(side: Side) -> float:
    """Made points, more for each that lengthens a wall, and less for checkers out of play."""
    worth, wall = 0.0, 0
    for point in range(1, BAR):
        wall = wall + 1 if side[point] > 1 else 0
        worth += (_POINTS[point] + 1.5 * (wall - 1) * (point < 12)) * (wall > 0)
        worth -= 0.6 * max(0, side[point] - 4)
    buried = 4 * side[1] + 2.5 * side[2] + max(0, side[3] - 2)
    return worth - buried - 2.1 * sum(side[22:])


def _closed(side: Side) -> int:
    return sum(count > 1 for count in side[1:7])


def _risk(board: Board) -> float:
    """The pips that the rival's next roll is expected to cost."""
    shooters = [BAR - point for point in range(1, BAR + 1) if board.rival[point]]
    risk = 0.0
    for point in range(1, BAR):
        if board.own[point] == 1:
            shots = sum(_SHOTS[point - at] for at in shooters if 0 < point - at < len(_SHOTS))
            risk += min(shots, 26) / 36 * (BAR - point + 2 + _closed(board.rival) ** 2)
    return risk


def estimate(board: Board) -> float:
    """In pips, for the side that has just moved."""
    own, rival = board
    if own[OFF] == CHECKERS:
        return _WON
    lead = pips(rival) - pips(own) + 2.5 * (own[OFF] - rival[OFF])
    if _back(own) + _back(rival) < BAR:  # A race: come home, with no pip wasted.
        return (
            lead
            - 1.5 * sum(count * ((point - 1) // 6) for point, count in enumerate(own) if point)
            + 0.3 * sum(map(bool, own[1:7]))
        )
    barred = rival[BAR] * (2 + _closed(own) ** 2 / 1.5) - own[BAR] * _closed(rival) ** 2 / 1.5
    return lead + _structure(own) - _structure(rival) + barred - _risk(board)


def best_play(position: Position, board: Board, candidates: int) -> tuple[Hop, ...]:
    """With more than one candidate, each is judged by the rival's best answer to every roll."""
    legal = plays(position)
    distinct = {board.after(hops): hops for hops in legal}
    best = sorted(distinct, key=estimate, reverse=True)[:candidates]

    def answered(after: Board) -> float:
        rolling, worth = position.after(*legal[distinct[after]]), 0.0
        if rolling.is_over:
            return 36 * _WON
        for high in range(1, 7):
            for low in range(1, high + 1):
                answers = plays(rolling.after(f"roll {high}-{low}"))
                reply = max(estimate(after.turned.after(hops)) for hops in answers)
                worth -= reply * (1 if high == low else 2)
        return worth + 18 * estimate(after)

    return distinct[max(best, key=answered) if best[1:] else best[0]]
