"""Stockfish, where it is installed. One process serves all games, as it is slow to start."""

from concurrent.futures import Future
from functools import cache
from threading import Thread

import chess
from chess.engine import EngineError, Limit, SimpleEngine

from pbem.rules import Dice, ProgramFailed, find_program

_CANDIDATES = 3
_AS_GOOD = 25  # Hundredths of a pawn.
_MOST_SECONDS = 20  # Only so that a stuck engine is given up.


@cache
def _engine(path: str) -> SimpleEngine:
    """The library's thread inherits being a daemon, so it does not keep pbem from ending."""
    started: Future[SimpleEngine] = Future()

    def start() -> None:
        try:
            started.set_result(SimpleEngine.popen_uci(path, setpgrp=True))
        except Exception as error:
            started.set_exception(error)

    Thread(target=start, daemon=True).start()
    return started.result()


def best_move(board: chess.Board, nodes: int, dice: Dice | None) -> chess.Move | None:
    """None if Stockfish is missing. With dice, any of the moves that are about as good."""
    if (path := find_program("stockfish")) is None:
        return None
    limit = Limit(time=_MOST_SECONDS, nodes=nodes)
    engine = None
    try:
        engine = _engine(path)
        # A new `game` clears what the engine remembers, so that its moves repeat.
        lines = engine.analyse(board, limit, multipv=_CANDIDATES if dice else 1, game=object())
        rated = [(line["score"].relative.score(mate_score=10**6), line["pv"][0]) for line in lines]
        good = [
            move for score, move in rated if score >= rated[0][0] - _AS_GOOD * (abs(score) < 500)
        ]
        return dice.choice(good) if dice else good[0]
    except (EngineError, OSError, TimeoutError, LookupError) as error:
        _engine.cache_clear()
        if engine:
            engine.close()
        raise ProgramFailed(f"Stockfish at {path} failed: {error!r}") from None
