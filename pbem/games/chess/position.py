"""The records, and the engine's board for them. FEN and SAN outlive its versions."""

from functools import lru_cache
from typing import Annotated

import chess
from msgspec import Meta, Struct

from pbem.rules import BadOptions, Result, msg

_MOST_REVERSIBLE = 150  # Then the 75-move rule has ended the game.
_ENDINGS = {
    chess.Termination.CHECKMATE: msg("Checkmate."),
    chess.Termination.STALEMATE: msg("Stalemate: there is no legal move, and no check."),
    chess.Termination.INSUFFICIENT_MATERIAL: msg("Neither side has the pieces left to give mate."),
    chess.Termination.SEVENTYFIVE_MOVES: msg("75 moves passed with no capture or pawn move."),
    chess.Termination.FIVEFOLD_REPETITION: msg("The same position has stood five times."),
}


class Setup(Struct, frozen=True):
    is_960: bool = False
    position: Annotated[int, Meta(ge=0, lt=960)] | None = None  # None leaves it to the dice.
    fen: str | None = None  # A start position of the organiser's own.


class State(Struct, frozen=True):
    """No position before a capture or a pawn move can come again, so later moves are enough."""

    opening: str  # The first position, as FEN.
    anchor: str  # The position after the last capture or pawn move.
    since: tuple[str, ...] = ()
    last: str = ""  # The last move, as UCI.
    claimed: bool = False


class Hand(Struct, frozen=True):
    colour: str


def start_position(text: str, is_960: bool) -> str:
    """The FEN in full. Raises `BadOptions` unless a game can be played from it."""
    try:
        board = chess.Board(text.replace("_", " ").strip("\"'"), chess960=is_960)
    except ValueError as error:
        raise BadOptions(msg("That is no FEN: {cause}", cause=str(error)[:160])) from None
    if len(text.replace("_", " ").split()) < 3:
        raise BadOptions(
            msg('A FEN must say who moves and who may castle, as in "{end}".', end="..._w_KQkq_-")
        )
    if faults := board.status():
        names = [str(fault.name).lower().replace("_", " ") for fault in faults]
        raise BadOptions(msg("No game can reach that position: {faults}.", faults=names))
    if board.outcome():
        raise BadOptions(msg("In that position the game is already over."))
    return board.fen()


def board_of(state: State, is_960: bool) -> chess.Board:
    """A board of the caller's own. Raises `ValueError` for what is no position of a game."""
    return _board(state.anchor, state.since, is_960).copy()


@lru_cache(maxsize=64)
def _board(anchor: str, since: tuple[str, ...], is_960: bool) -> chess.Board:
    if len(since) > _MOST_REVERSIBLE:
        raise ValueError("since: the 75-move rule would have ended the game")
    if since:
        board = _board(anchor, since[:-1], is_960).copy()
        if not board.push_san(since[-1]):
            raise ValueError(f"since: {since[-1]} is no move")
        return board
    board = chess.Board(anchor, chess960=is_960)
    if not board.is_valid():  # Stockfish may abort on such a position.
        raise ValueError("anchor: no game can reach this position")
    return board


def after(state: State, board: chess.Board, move: chess.Move) -> State:
    """Makes the move on the board too."""
    is_final, last = board.is_zeroing(move), move.uci()
    san = board.san_and_push(move)
    if is_final:
        return State(state.opening, board.fen(), (), last)
    return State(state.opening, state.anchor, (*state.since, san), last)


def claim_in(board: chess.Board) -> str | None:
    """Why a draw may be claimed in this very position."""
    if board.is_repetition(3):
        return msg("The same position has stood three times.")
    if board.is_fifty_moves():
        return msg("50 moves passed with no capture or pawn move.")
    return None


@lru_cache(maxsize=64)
def result_of(state: State, is_960: bool) -> Result | None:
    board = board_of(state, is_960)
    if outcome := board.outcome():
        if outcome.winner is None:
            return Result((1, 1), "draw", reason=_ENDINGS[outcome.termination])
        return Result((1, 2) if outcome.winner else (2, 1), reason=_ENDINGS[outcome.termination])
    return Result((1, 1), "draw", reason=claim_in(board) or "") if state.claimed else None
