"""The play that typed moves stand for, or why the rules allow none."""

from collections import Counter
from collections.abc import Sequence

from pbem.games.classics.backgammon.board import BAR, HOME, OFF, Board, Hop, Play, plays
from pbem.games.classics.backgammon.notation import Path, hops_of, paths_in, written
from pbem.rules import Ambiguous, Illegal, Incomplete, joined, msg

_MOST_LISTED = 5


def meant(board: Board, dice: tuple[int, ...], paths: list[Path]) -> Play:
    """`24/13` stands for either route, unless they differ in what they hit.

    The roll may stand first, as in `3-1 8/5 6/5`, where it cannot be a move.
    """
    fits = _fitting(board, dice, paths)
    if not fits and paths[1:] and sorted(paths[0]) == sorted(dice):
        start, end = paths[0]
        if start <= end or not board.own[start]:
            return meant(board, dice, paths[1:])
        if guesses := _fitting(board, dice, paths[1:]):
            raise Ambiguous([spelled(board, dice, play) for play in guesses])
    if fits and _is_certain(dice, fits, paths):
        return fits[0]
    if fits:
        raise Ambiguous([spelled(board, dice, play) for play in fits])
    typed = hops_of(paths)
    near = sorted(plays(board, dice), key=lambda play: -len({*play} & {*typed}))
    turns = dict.fromkeys(spelled(board, dice, play) for play in near[:_MOST_LISTED])
    quoted = [msg('"{orders}"', orders=turn) for turn in turns]
    advice = msg("Among your legal turns are: {turns}.", turns=quoted)
    if fault := _fault(board, dice, typed):
        raise Illegal(joined([fault, advice]))
    rule = msg("You must play as many of your dice as you can, and the higher if only one fits.")
    raise Incomplete(joined([rule, advice]))


def spelled(board: Board, dice: tuple[int, ...], play: Play) -> str:
    """As clubs write it, with only those stops that hit or that tell it from another play."""
    short = written(play, board.blots, is_short=True)
    fits = _fitting(board, dice, paths := paths_in(short))
    is_enough = _is_certain(dice, fits, paths) and board.after(fits[0]) == board.after(play)
    return short if is_enough else written(play, board.blots)


def _is_certain(dice: tuple[int, ...], fits: Sequence[Play], paths: list[Path]) -> bool:
    """With 6-2, `4/off` may be `4/2/off`, or half of a play whose other die was forgotten."""
    typed = hops_of(paths)
    return len(fits) == 1 and not any(
        end == OFF and start <= max(dice) and (start, end) not in fits[0] for start, end in typed
    )


def _fitting(board: Board, dice: tuple[int, ...], paths: list[Path]) -> list[Play]:
    """One play for each position that the paths may lead to."""
    legal = plays(board, dice)
    if (typed := hops_of(paths)) in legal:
        return [typed]
    stops = {point for path in paths for point in path[1:]}
    fits = {
        board.after(play): play
        for play in legal
        if shift(play) == shift(typed) and stops <= {end for _, end in play}
    }
    return list(fits.values())


def shift(hops: Sequence[Hop]) -> dict[int, int]:
    """How many checkers each point gains."""
    gains = Counter(end for _, end in hops)
    gains.subtract(start for start, _ in hops)
    return {point: gain for point, gain in gains.items() if gain}


def _fault(board: Board, dice: Sequence[int], hops: Sequence[Hop]) -> str | None:
    one, other = dice
    steps = {one * times for times in range(1, 5)} if one == other else {one, other, one + other}
    misfit = msg("Those moves do not fit your roll of {one}-{other}.", one=one, other=other)
    for start, end in hops:
        if start <= end:
            return msg("You move from higher points to lower ones. Use the numbers on your board.")
        if not board.own[start]:
            on_bar = msg("You have no checker on the bar.")
            return on_bar if start == BAR else msg("You have no checker on {point}.", point=start)
        if board.own[BAR] and start != BAR:
            return msg("A checker on the bar must enter before any other moves.")
        if board.rivals_on(end) > 1:
            return msg("Point {point} is blocked, as your rival has two or more there.", point=end)
        if end == OFF and sum(board.own[HOME + 1 :]) > (start > HOME):
            return msg("You may bear off only when all your checkers are on points 1 to 6.")
        if end == OFF and start not in steps and any(board.own[start + 1 :]):
            return msg("A larger number bears off only from your highest point.")
        if end != OFF and start - end not in steps:
            return misfit
        if start - end not in dice and all(board.rivals_on(start - die) > 1 for die in dice):
            return msg(
                "The way from {point} is blocked: each die is a move of its own.", point=start
            )
        board = board.after([(start, end)])
    lengths = [start - end for start, end in hops]
    is_twice = one != other and len(lengths) > len(set(lengths))
    return misfit if is_twice or sum(lengths) > max(steps) or len(hops) > len(steps) else None
