"""A position from one side, and the plays that the engine allows in it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pbem.games.classics.backgammon.notation import BAR, OFF, Hop, written
from pbem.games.classics.engine import Native, Position

CHECKERS = 15
_ENGINE_BAR = 100
Side = tuple[int, ...]  # The checkers on each of a side's own points, from `OFF` to `BAR`.


class Board(NamedTuple):
    own: Side
    rival: Side

    @property
    def turned(self) -> "Board":
        return Board(self.rival, self.own)

    def rivals_on(self, point: int) -> int:
        return self.rival[BAR - point] if OFF < point < BAR else 0

    @property
    def blots(self) -> set[int]:
        """The points on which a rival's checker stands alone."""
        return {point for point in range(1, BAR) if self.rivals_on(point) == 1}

    def after(self, hops: Iterable[Hop]) -> "Board":
        own, rival = list(self.own), list(self.rival)
        for start, end in hops:
            own[start] -= 1
            own[end] += 1
            if end != OFF and rival[BAR - end] == 1:
                rival[BAR - end], rival[BAR] = 0, rival[BAR] + 1
        return Board(tuple(own), tuple(rival))


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side))


def board_of(native: Native, player: int) -> Board:
    return Board(_side(native, player), _side(native, 1 - player))


def _side(native: Native, player: int) -> Side:
    points = [
        native.board(player, 24 - point if player == 0 else point - 1) for point in range(1, BAR)
    ]
    on_bar = native.board(player, _ENGINE_BAR)
    return (CHECKERS - sum(points) - on_bar, *points, on_bar)


def hops_in(native: Native, player: int, action: int) -> list[Hop]:
    """The one or two dice of an action. The engine plays a double as two actions."""
    hops = []
    for move in native.spiel_move_to_checker_moves(player, action):
        if move.pos >= 0:
            start = BAR if move.pos == _ENGINE_BAR else move.pos + 1 if player else 24 - move.pos
            hops.append((start, max(OFF, start - move.num)))
    return hops


@lru_cache(maxsize=8)
def plays(position: Position) -> dict[tuple[Hop, ...], tuple[str, ...]]:
    """Each whole turn as its sorted hops, with the engine's moves that make it."""
    found: dict[tuple[Hop, ...], tuple[str, ...]] = {}
    for parts in sorted(_parts(position.native)):
        hops = tuple(sorted((hop for part in parts for hop in part), reverse=True))
        if hops not in found:
            found[hops] = tuple(map(written, parts))
    return dict(sorted(found.items(), reverse=True))


def _parts(native: Native) -> Iterator[tuple[list[Hop], ...]]:
    player = native.current_player()
    for action in native.legal_actions():
        hops, child = hops_in(native, player, action), native.child(action)
        for rest in _parts(child) if child.current_player() == player else [()]:
            yield (hops, *rest)
