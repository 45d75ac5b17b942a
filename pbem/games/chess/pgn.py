"""A game as PGN, for other chess programs."""

import chess
import chess.pgn

from pbem.games.chess.notation import CLAIM
from pbem.games.chess.table import Table
from pbem.rules import Result, Scoresheet


def _score(result: Result | None) -> str:
    if result is None or result.kind == "none":
        return "*"
    return "1/2-1/2" if result.kind == "draw" else "1-0" if result.places[0] == 1 else "0-1"


def _played(sheet: Scoresheet, table: Table) -> chess.Board:
    """The game from its opening. After an edit by hand, only from its last irreversible move."""
    try:
        board = chess.Board(table.state.opening, chess960=table.is_960)
        for turn in sheet.turns:
            if (san := turn.orders.split(", ")[0]) != CLAIM:
                board.push_san(san)
    except ValueError:
        return table.board
    return board if board == table.board else table.board


def pgn(sheet: Scoresheet, table: Table) -> str:
    game = chess.pgn.Game.from_board(_played(sheet, table))
    white, black = (name.replace("\\", "").replace('"', "'") for name in sheet.players)
    game.headers.update(
        Event=sheet.name,
        Site="pbem",
        Date=sheet.began[:10].replace("-", ".") or "????.??.??",
        Round="-",
        White=white,
        Black=black,
        Result=_score(sheet.result),
    )
    return game.accept(chess.pgn.StringExporter()) + "\n"
