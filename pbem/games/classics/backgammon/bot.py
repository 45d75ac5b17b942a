"""The quick bot: an estimate of a position, for its plays and for the cube."""

from math import exp, sqrt

from pbem.games.classics.backgammon.board import BAR, CHECKERS, OFF, Board, Play, Side, pips, plays
from pbem.games.classics.backgammon.notation import DOUBLE, DROP, ROLL, TAKE
from pbem.games.classics.backgammon.position import Setup, State

_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)  # Rolls in 36 that hit from each distance.
# What it is worth to hold each point, in pips.
_POINTS = (0, 1, 2, 4, 7, 9, 9, 6, 4, 3, 2, 1.5, 1, 2, 1, 1, 1, 1, 3, 2, 6, 5, 3, 2, 1.5)
_WON = 1000.0
_DOUBLES_FROM, _DROPS_FROM = 0.70, 0.77  # The doubler's chance of winning.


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
    if board.is_race:  # Come home, with no pip wasted.
        return (
            lead
            - 1.5 * sum(count * ((point - 1) // 6) for point, count in enumerate(own) if point)
            + 0.3 * sum(map(bool, own[1:7]))
        )
    barred = rival[BAR] * (2 + _closed(own) ** 2 / 1.5) - own[BAR] * _closed(rival) ** 2 / 1.5
    return lead + _structure(own) - _structure(rival) + barred - _risk(board)


def best_play(board: Board, dice: tuple[int, ...], candidates: int) -> Play:
    """With more than one candidate, each is judged by the rival's best answer to every roll."""
    distinct = {board.after(play): play for play in plays(board, dice)}
    best = sorted(distinct, key=estimate, reverse=True)[:candidates]

    def answered(after: Board) -> float:
        if after.own[OFF] == CHECKERS:
            return 36 * _WON
        rival, worth = after.turned, 0.0
        for high in range(1, 7):
            for low in range(1, high + 1):
                reply = max(estimate(rival.after(play)) for play in plays(rival, (high, low)))
                worth -= reply * (1 if high == low else 2)
        return worth + 18 * estimate(after)

    return distinct[max(best, key=answered) if best[1:] else best[0]]


def _chance(board: Board) -> float:
    """Of the side that is about to roll. A lead counts for more in a race than with contact."""
    length = pips(board.own) + pips(board.rival)
    if board.is_race:
        lead = pips(board.rival) - pips(board.own) + 2 * (board.own[OFF] - board.rival[OFF])
        return 1 / (1 + exp(-(lead + 4) / (0.85 * sqrt(length))))
    return 1 / (1 + exp((estimate(board.turned) - 4) / (1.6 * sqrt(length) + 10)))


def cube_action(setup: Setup, state: State) -> str:
    """Whoever would lose the match with this game has nothing to lose by a higher cube."""
    own, rival = state.score[state.turn - 1], state.score[2 - state.turn]
    chance = _chance(state.seen_by(state.turn))
    if state.is_doubled:
        return DROP if chance > _DROPS_FROM and own + state.cube < setup.match else TAKE
    return DOUBLE if chance > _DOUBLES_FROM or rival + state.cube >= setup.match else ROLL
