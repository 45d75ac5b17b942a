"""GNU Go, where it is installed. Each question starts a process, which has a time limit."""

import re
from collections.abc import Iterable

from pbem.games.classics.go.groups import Stones
from pbem.games.classics.go.orders import PASS, is_point
from pbem.games.classics.go.position import Position
from pbem.games.classics.go.state import Setup
from pbem.rules import ProgramFailed, find_program, run_program

PROPOSAL_SECONDS = 3  # It runs under the lock.
BOT_SECONDS = 60  # Only so that a stuck engine is given up.


def is_installed() -> bool:
    return find_program("gnugo") is not None


def dead_stones(setup: Setup, stones: Stones, seconds: float) -> set[str]:
    """The stones that it holds to be dead. Raises `ProgramFailed`."""
    placed = (f"play {'bw'[stone.seat - 1]} {point}" for point, stone in stones.items())
    dead = set(_ask(setup, [*placed, "final_status_list dead"], seconds).split())
    if not dead <= stones.keys():
        raise ProgramFailed("gnugo named a dead stone on an empty point")
    return dead


def best_move(position: Position, seed: int) -> str:
    """A point or a pass. Raises `ProgramFailed`."""
    setup = position.setup
    commands = [f"play b {point}" for point in setup.handicap_points]
    for index, move in enumerate(position.moves, bool(setup.handicap)):
        commands += [f"play {'bw'[index % 2]} {move}"] * (is_point(move) or move == PASS)
    flags = ["--never-resign", "--seed", str(seed)]
    flags += ["--capture-all-dead"] * bool(position.disputed)
    flags += ["--positional-superko"] * (not setup.is_japanese)
    move = _ask(setup, [*commands, f"genmove {'bw'[position.seat - 1]}"], BOT_SECONDS, flags)
    if move != PASS and move not in setup.grid.cells:
        raise ProgramFailed(f"gnugo answered {move[:20]!r}")
    return move


def _ask(setup: Setup, commands: list[str], seconds: float, flags: Iterable[str] = ()) -> str:
    """The answer to the last of these commands of the Go Text Protocol, in lower case."""
    lines = [f"boardsize {setup.size}", f"komi {setup.bonus}", *commands]
    program = [find_program("gnugo") or "gnugo", "--mode", "gtp", f"--{setup.rules}-rules", *flags]
    output = run_program(program, "\n".join(lines) + "\n", seconds)
    answers = re.split(r"(?m)^=", output)[1:]
    if len(answers) != len(lines):
        raise ProgramFailed("gnugo did not answer every command")
    return answers[-1].strip().lower()
