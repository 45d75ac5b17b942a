"""Which legal move a player's squares stand for, or which rule they break."""

from itertools import pairwise

from pbem.games.classics.checkers.board import BIT, Board, Move, is_jump
from pbem.games.classics.checkers.notation import is_short_for, written
from pbem.games.classics.checkers.table import COLOURS, GRID
from pbem.rules import Ambiguous, Illegal, Incomplete, joined, msg


def meant(board: Board, path: Move) -> Move:
    """The one legal move that fits. Raises `Ambiguous`, `Incomplete` or `Illegal`."""
    legal = board.moves()
    if path in legal:
        return path
    quoted = [msg('"{orders}"', orders=written(move)) for move in legal]
    advice = msg("You can play: {turns}.", turns=quoted)
    if len(path) < 2:
        rule = msg("Name the square that the piece leaves, and the one where it lands.")
        raise Incomplete(joined([rule, advice]))
    if any(move[: len(path)] == path for move in legal):
        rule = msg("Your piece must jump on from {square}.", square=str(path[-1]))
        raise Incomplete(joined([rule, advice]))
    fits = [move for move in legal if is_short_for(path, move)]
    if len(fits) > 1:
        raise Ambiguous([written(move) for move in fits])
    if fits:
        return fits[0]
    if done := next((move for move in legal if path[: len(move)] == move), None):
        raise too_long(done)
    raise Illegal(joined([_fault(board, path, legal), advice]))


def too_long(move: Move) -> Illegal:
    rule = msg('That is more than one turn: yours ends with "{orders}".', orders=written(move))
    return Illegal(rule)


def _fault(board: Board, path: Move, legal: list[Move]) -> str:
    """The rule that is broken by the first hop which no legal move has."""
    if not BIT.keys() >= set(path):
        return msg("The squares are numbered 1 to 32.")
    if not board.own & BIT[path[0]]:
        return msg("You have no piece on {square}.", square=str(path[0]))
    start, end = next(
        hop
        for length, hop in enumerate(pairwise(path), 2)
        if all(move[:length] != path[:length] for move in legal)
    )
    for seat, colour in enumerate(COLOURS, 1):
        if board.pieces(seat) & BIT[end] and end != path[0]:
            return msg("{cell} is already occupied by {colour}.", cell=str(end), colour=colour)
    (x, y), (to_x, to_y) = GRID.cells[str(start)], GRID.cells[str(end)]
    if not board.kings & BIT[path[0]] and (to_y < y if board.seat == 1 else to_y > y):
        return msg("Only a king may go backward.")
    if not 0 < abs(to_x - x) == abs(to_y - y) <= 2:
        return msg("A piece goes diagonally: one square, or two in a jump.")
    if is_jump((start, end)):
        return msg("A jump must go over a rival's piece.")
    return msg("You can capture, so you must.")
