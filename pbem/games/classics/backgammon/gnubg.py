"""GNU Backgammon's choice of a turn, for `bot:hard`."""

import re

from pbem.games.classics.backgammon.board import BAR, Board, plays
from pbem.games.classics.backgammon.notation import (
    DOUBLE,
    DROP,
    ROLL,
    TAKE,
    hops_of,
    paths_in,
    written,
)
from pbem.games.classics.backgammon.position import Setup, State
from pbem.rules import ProgramFailed, find_program, run_program

_SECONDS = 30


def best_turn(setup: Setup, state: State) -> str | None:
    """None if the program is not installed. Raises `ProgramFailed`."""
    if not (program := find_program("gnubg")):
        return None
    commands = f"set xgid XGID={_xgid(setup, state)}\nhint 1\n"
    said = run_program([program, "--tty", "--quiet", "--no-rc"], commands, _SECONDS)
    if state.dice and (found := re.search(r"^ +1\. \S+ \S+ +(\S.*?) +Eq\.", said, re.MULTILINE)):
        board = state.seen_by(state.turn)
        meant = board.after(hops_of(paths_in(found[1])))  # It names only the stops that hit.
        legal = (play for play in plays(board, state.dice) if board.after(play) == meant)
        return next(map(written, legal), found[1])
    if not state.dice and (found := re.search("^Proper cube action: (.*)", said, re.MULTILINE)):
        if state.is_doubled:
            return DROP if "pass" in found[1] else TAKE
        return DOUBLE if found[1].startswith(("Double", "Redouble")) else ROLL
    raise ProgramFailed("gnubg gave no advice")


def _xgid(setup: Setup, state: State) -> str:
    """The position for the seat whose roll it is. One game is a match to 1: only the win counts."""
    seat = state.turn
    fields = [
        _checkers(state.seen_by(seat)),
        state.cube.bit_length() - 1,
        {0: 0, seat: 1}.get(state.owner, -1),
        1,
        "".join(map(str, state.dice)) or "00",
        state.score[seat - 1],
        state.score[2 - seat],
        int(state.is_crawford),
        setup.match or 1,
        10,
    ]
    return ":".join(map(str, fields))


def _checkers(board: Board) -> str:
    """A capital counts the side's own checkers on a point, and a small letter the rival's."""

    def letter(point: int) -> str:
        own, rival = point and board.own[point], point < BAR and board.rival[BAR - point]
        return chr(ord("A") + own - 1) if own else chr(ord("a") + rival - 1) if rival else "-"

    return "".join(map(letter, range(BAR + 1)))
