"""The turns that the server chooses: for its bots, for a late player, and as a proposal."""

import logging
from collections.abc import Collection

from pbem.games.classics.go import gnugo
from pbem.games.classics.go.candidates import is_harmless, worthwhile
from pbem.games.classics.go.groups import Region, Stones, area, in_order, without
from pbem.games.classics.go.orders import AGREE, PASS, RESUME
from pbem.games.classics.go.playouts import likely_dead, likely_safe, ownership
from pbem.games.classics.go.position import Position
from pbem.games.classics.go.state import Setup
from pbem.rules import Dice, ProgramFailed

_CROWDED = 0.55  # The share of points with a stone, from which on a game may be finished.
_QUICK_GAMES = 16  # Playouts, to see in the course of play which stones are dead.
_MOST_THROWN_IN = 5  # Stones, to fill the eye of a dead group.
_SEARCHED_POINTS = 8000  # Playouts times the board's points, for each of the hard bot's candidates.


def proposal(position: Position) -> str:
    """GNU Go's marking, or our own estimate if that is missing, slow or broken."""
    if gnugo.is_installed():
        try:
            dead = dead_by_gnugo(position.setup, position.stones, gnugo.PROPOSAL_SECONDS)
            return position.marking(dead)
        except ProgramFailed as error:
            level = logging.INFO if error.is_slow else logging.WARNING
            logging.getLogger(__name__).log(level, "GNU Go made no proposal: %s.", error)
    return position.marking(estimate(position))


def estimate(position: Position) -> frozenset[str]:
    return likely_dead(position.setup.grid, position.stones)


def dead_by_gnugo(setup: Setup, stones: Stones, seconds: float) -> set[str]:
    """GNU Go's dead stones, less those that are safe in our playouts. Raises `ProgramFailed`.

    GNU Go plays on from the position, and so kills groups that neither player saw in danger.
    """
    return gnugo.dead_stones(setup, stones, seconds) - likely_safe(setup.grid, stones)


def any_stone(position: Position, dice: Dice) -> str:
    """A random stone that neither fills an eye nor can be captured at once. Otherwise a pass."""
    grid, stones = position.setup.grid, position.stones
    points = dice.shuffled([point for point in grid.cells if point not in stones])
    harmless = (p for p in points if is_harmless(grid, position.regions, stones, position.seat, p))
    return next(filter(position.allows, harmless), PASS)


def quick_turn(position: Position, dice: Dice) -> str:
    if position.is_counting:
        return _answer(position, estimate(position))
    return _candidates(position, dice)[0]


def hard_turn(position: Position, dice: Dice) -> str:
    """GNU Go's turn. Without it, the best of our candidates in playouts."""
    setup, seat, has_engine = position.setup, position.seat, gnugo.is_installed()
    if position.is_counting:
        if not has_engine:
            return quick_turn(position, dice)
        dead = dead_by_gnugo(setup, position.stones, gnugo.BOT_SECONDS)
        return _answer(position, position.groups_of(dead))
    if position.moves[-1:] in ((PASS,), (RESUME,)) and quick_turn(position, dice) == PASS:
        return PASS  # GNU Go may fill its own territory, which costs a point under Japanese rules.
    if has_engine and position.allows(move := gnugo.best_move(position, 1 + dice.below(2**30))):
        return move

    def points_won(move: str) -> int:
        games = _SEARCHED_POINTS // setup.size**2
        lead = ownership(setup.grid, position.after(move).stones, games, 3 - seat).total()
        return lead if seat == 1 else -lead

    moves = _candidates(position, dice)
    return max(moves, key=points_won) if moves[1:] else moves[0]


def _answer(position: Position, believed: Collection[str]) -> str:
    """Agree, unless the seat's result is better by its own estimate or by the server's proposal.

    It then names that marking once, and after that lets the board decide.
    """

    def worth(dead: Collection[str]) -> int:
        return position.count_with(dead).worth(position.seat)

    best = believed if position.proposed is None else max(position.proposed, believed, key=worth)
    if worth(position.dead) >= worth(best):
        return AGREE
    marking = position.marking(best)
    return marking if position.may_mark and marking not in position.answers else RESUME


def _candidates(position: Position, dice: Dice) -> list[str]:
    """The legal moves that are worth playing, best first, or only a pass."""
    grid, stones, seat = position.setup.grid, position.stones, position.seat
    points = dice.shuffled([point for point in grid.cells if point not in stones])
    has_passed = position.moves[-1:] in ((PASS,), (RESUME,))
    is_ending = has_passed and len(position.moves) > 2 * grid.rows
    if not position.disputed and (is_ending or len(stones) > _CROWDED * len(grid.cells)):
        # Dead stones need not be captured, which would cost points under Japanese rules.
        owners = area(grid, without(stones, likely_dead(grid, stones, _QUICK_GAMES)))
        urgent = [g for g in position.regions.values() if _is_in_atari(g, seat, owners)]
        if owners.get(last := position.moves[-1]) == seat:  # An answer to an invader costs nothing.
            urgent.append(position.regions[last])
        liberties = {point for group in urgent for point in group.border}
        points = [point for point in points if point not in owners or point in liberties]
    moves = worthwhile(grid, stones, seat, points, is_ending, position.allows)
    if position.disputed and not moves:
        moves = _attacks(position)
    return moves or [PASS]


def _is_in_atari(group: Region, seat: int, owners: dict[str, int]) -> bool:
    """Whether it is a living group of this seat that has one liberty left."""
    return len(group.border) == 1 and group.seat == seat == owners.get(min(group.points))


def _attacks(position: Position) -> list[str]:
    """The liberties of the rival's dead groups, which count as alive unless they are captured."""
    grid, found, seat = position.setup.grid, position.regions, position.seat
    groups = {found[stone] for stone in estimate(position) if found[stone].seat != seat}
    points = in_order({point for group in groups for point in group.border})
    legal = list(filter(position.allows, points))
    safe = [point for point in legal if is_harmless(grid, found, position.stones, seat, point)]
    return safe or [p for p in legal if len(position.after(p).regions[p].points) <= _MOST_THROWN_IN]
