"""A match as it stands, and how each move changes it. Nothing here checks that a move is legal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.classics.backgammon.board import (
    BAR,
    CHECKERS,
    OFF,
    START,
    Board,
    Hop,
    Side,
    loss_of,
)
from pbem.games.classics.backgammon.notation import (
    CONCESSIONS,
    DOUBLE,
    DROP,
    TAKE,
    hops_of,
    paths_in,
)
from pbem.rules import BadValue, Dice, msg

LONGEST_MATCH = 25
_FACES = range(1, 7)
# A draw picks from these lists, so their order is part of every stored game.
_OPENINGS = [(white, black) for white in _FACES for black in _FACES if white != black]
_ROLLS = sorted((max(one, other), min(one, other)) for one in _FACES for other in _FACES)


class Setup(Struct, frozen=True, omit_defaults=True):
    match: int = 0  # The points that win. 0 is one game, without the cube.

    def __post_init__(self) -> None:
        if not 0 <= self.match <= LONGEST_MATCH:
            raise BadValue(f"A match is to at most {LONGEST_MATCH} points.", "match")


class Win(NamedTuple):
    seat: int
    multiple: int  # Of the cube: 2 for a gammon and 3 for a backgammon.


class State(Struct, frozen=True, omit_defaults=True):
    """Seat 1 is White. A *move* is a roll such as `roll 3-1`, a play, or a word such as `take`."""

    white: Side
    black: Side
    turn: int = 0  # The seat whose roll it is, or 0 between games and at the end.
    dice: tuple[int, ...] = ()  # The higher first. Empty before the roll.
    cube: int = 1
    owner: int = 0  # Of the cube, which is in the middle at 0.
    is_doubled: bool = False  # The other seat must take or drop.
    score: tuple[int, int] = (0, 0)
    is_crawford: bool = False
    autoroll: tuple[int, ...] = ()  # The seats that are not asked about the cube in this game.
    landed: tuple[int, ...] = ()  # Where the last play's checkers went, by White's numbers.
    win: Win | None = None  # While `turn` is 0.
    moves: tuple[str, ...] = ()

    @property
    def to_move(self) -> int | None:
        return (3 - self.turn if self.is_doubled else self.turn) or None

    @property
    def is_new(self) -> bool:
        """Whether no checker of this game has moved."""
        return self.white == self.black == START

    def seen_by(self, seat: int) -> Board:
        board = Board(self.white, self.black)
        return board if seat == 1 else board.turned


BLANK = State(START, START)


def after(setup: Setup, state: State, move: str) -> State:
    seat, state = state.turn, replace(state, moves=(*state.moves, move))
    if dice := dice_in(move):
        if not seat:
            state = _new_game(setup, state, 1 if dice[0] > dice[1] else 2)
        return replace(state, dice=(max(dice), min(dice)))
    if move == DOUBLE:
        return replace(state, is_doubled=True)
    if move == TAKE:
        return replace(state, is_doubled=False, cube=2 * state.cube, owner=3 - seat)
    if move == DROP:
        return _won(state, Win(seat, 1))
    if multiple := next((n for n, order in CONCESSIONS.items() if order == move), 0):
        return _won(state, Win(3 - seat, multiple))
    state = replace(moved(state, hops_of(paths_in(move))), turn=3 - seat, dice=())
    board = state.seen_by(seat)
    return _won(state, Win(seat, loss_of(board.rival))) if board.own[OFF] == CHECKERS else state


def moved(state: State, hops: Sequence[Hop]) -> State:
    """With these hops made by the seat whose roll it is."""
    board = state.seen_by(state.turn).after(hops)
    white, black = board if state.turn == 1 else board.turned
    ends = Counter(end for _, end in hops if end != OFF) - Counter(start for start, _ in hops)
    landed = tuple(own_point(point, state.turn) for point in ends.elements())
    return replace(state, white=white, black=black, landed=landed)


def own_point(point: int, seat: int) -> int:
    """White's number for one of this seat's points, and the other way round."""
    return point if seat == 1 else BAR - point


def _won(state: State, win: Win) -> State:
    points, (white, black) = win.multiple * state.cube, state.score
    score = (white + points, black) if win.seat == 1 else (white, black + points)
    return replace(state, turn=0, dice=(), is_doubled=False, score=score, win=win)


def _new_game(setup: Setup, state: State, seat: int) -> State:
    """The Crawford game is the one after a player has first come within a point of the match."""
    is_crawford = False
    if win := state.win:
        score = state.score[win.seat - 1], state.score[2 - win.seat]
        is_crawford = score[0] == setup.match - 1 and score[1] < setup.match - 1
    return State(START, START, seat, score=state.score, is_crawford=is_crawford, moves=state.moves)


def course(setup: Setup, moves: Iterable[str]) -> Iterator[tuple[State, str, State]]:
    """Each move of a match, between the states before and after it."""
    state = BLANK
    for move in moves:
        before, state = state, after(setup, state, move)
        yield before, move, state


def dice_in(move: str) -> tuple[int, ...]:
    found = re.fullmatch("roll ([1-6])-([1-6])", move)
    return tuple(map(int, found.groups())) if found else ()


def rolled(setup: Setup, state: State, dice: Dice) -> State:
    """A game's first roll is one die for each side, White's first."""
    one, other = dice.choice(_ROLLS if state.turn else _OPENINGS)
    return after(setup, state, f"roll {one}-{other}")


def is_over(setup: Setup, state: State) -> bool:
    return not state.turn and (state.win is None or max(state.score) >= setup.match)


def bar_to_doubling(setup: Setup, state: State) -> str | None:
    """The rule by which the seat whose roll it is may not double before it, if there is one."""
    if not setup.match:
        return msg("This game has no cube. Only a match has one.")
    if state.is_crawford:
        return msg("This is the Crawford game, in which nobody may double.")
    if state.owner == 3 - state.turn:
        return msg("Your rival has the cube, and only its owner may double.")
    if state.score[state.turn - 1] + state.cube >= setup.match:
        return msg("The cube is dead for you: winning this game already wins you the match.")
    return None
