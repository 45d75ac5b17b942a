"""Chess as a ruleset. Seat 1 is White."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import chess
from msgspec.structs import replace

from pbem.games.chess import moves, notation, steps
from pbem.games.chess.notation import CLAIM
from pbem.games.chess.position import (
    Hand,
    Setup,
    State,
    after,
    board_of,
    claim_in,
    result_of,
    start_position,
)
from pbem.games.chess.sheet import own_orders
from pbem.games.chess.table import Table
from pbem.games.chess.vocabulary import VOCABULARY
from pbem.rules import (
    BadOptions,
    Dice,
    Event,
    Illegal,
    Lateness,
    Option,
    Outcome,
    Plate,
    Progress,
    ReadFile,
    Result,
    Rules,
    Scoresheet,
    SeenTurn,
    msg,
)

if TYPE_CHECKING:
    from PIL.Image import Image


class Chess(Rules[Setup, State, Table, Hand]):
    title = msg("Chess")
    order_words = msg("claim draw, Q, R, B, N")
    players = range(2, 3)
    setup_type, state_type = Setup, State
    aim = (
        msg("Checkmate the other king: attack it so that it cannot escape."),
        msg("Write a move in algebraic notation, or name its two squares."),
        msg('You can also reply "offer draw", or "resign" to give up.'),
    )
    options = (
        Option(
            "variant",
            msg("The usual opening position, or a shuffled one."),
            ("standard", "chess960", "960"),
        ),
        Option("position", msg("The number of a Chess960 position, from 0 to 959.")),
        Option("fen", msg("A start position as FEN. A _ may stand for each space.")),
    )
    vocabulary = VOCABULARY
    orders_keep_case = draw_by_agreement = has_sides = numbers_moves = True
    keeps_score = False
    bot_levels = ("hard",)
    export_formats = ("pgn",)

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        is_960, position = options.get("variant", "standard") != "standard", options.get("position")
        if "fen" in options and position is not None:
            raise BadOptions(msg("Give either fen or position, and not both."))
        if "fen" in options:
            return Setup(is_960, fen=start_position(options["fen"], is_960))
        if position is None:
            return Setup(is_960)
        if options.get("variant") == "standard":
            raise BadOptions(msg("Only Chess960 has numbered positions."))
        if not (re.fullmatch("[0-9]{1,3}", position) and int(position) < 960):
            raise BadOptions(msg("A Chess960 position is a number from 0 to 959."))
        return Setup(True, int(position))

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return notation.parse(line)

    def start(self, dice: Dice) -> Outcome[State]:
        if fen := self.setup.fen:
            return Outcome(State(fen, fen), [Event(msg("The game starts from a set position."))])
        if not self.setup.is_960:
            return Outcome(State(chess.STARTING_FEN, chess.STARTING_FEN))
        number = dice.below(960) if self.setup.position is None else self.setup.position
        fen = chess.Board.from_chess960_pos(number).fen()
        return Outcome(
            State(fen, fen), [Event(msg("This is Chess960, from position {n}.", n=number))]
        )

    def to_move(self, state: State) -> int | None:
        return None if result_of(state, self.setup.is_960) else self.table(state).to_move

    def open_turns(self) -> bool:
        return True

    def has_chance(self) -> bool:
        return self.setup.is_960 and self.setup.position is None and not self.setup.fen

    def when_late(self, state: State, seat: int) -> Lateness:
        """By FIDE's article 6.9, nobody wins on time who could not give mate."""
        rival = chess.BLACK if seat == 1 else chess.WHITE
        return "draws" if self.table(state).board.has_insufficient_material(rival) else "loses"

    def own_turn(
        self, table: Table, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        return own_orders(table, [turn.orders for turn in past], orders)

    def notated(self, table: Table, past: Sequence[SeenTurn]) -> list[str]:
        return table.numbering.numbered([turn.orders for turn in past])

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        board, given = table.board, [order for order in orders if order != CLAIM]
        if len(given) > 1:
            raise Illegal(msg("A turn is one move."))
        return [board.san(_meant(board, order)) for order in given] + [CLAIM] * (CLAIM in orders)

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        board, events = board_of(state, self.setup.is_960), []
        for order in [order for order in orders if order != CLAIM][:1]:
            move = _meant(board, order)
            if board.is_en_passant(move):
                events.append(Event(msg("The pawn captured en passant.")))
            state = after(state, board, move)
        if CLAIM in orders and not board.outcome():
            if not claim_in(board):
                raise Illegal(
                    msg(
                        "A draw can be claimed when the same position stands for the third time, "
                        'or after 50 moves each with no capture or pawn move. "offer draw" asks '
                        "for one."
                    )
                )
            state = replace(state, claimed=True)
        if board.is_check() and not board.is_checkmate():
            events.append(Event(msg("That gives check.")))
        return Outcome(state, events)

    def final_result(self, state: State) -> Result:
        return result_of(state, self.setup.is_960) or Result((1, 1), "none")

    def scores(self, state: State) -> Sequence[int]:
        """In half points."""
        result = self.final_result(state)
        worth = {"win": 2, "draw": 1, "none": 0}[result.kind]
        return [worth * (place == 1) for place in result.places]

    def check(self, state: State) -> None:
        if not re.fullmatch("(?:[a-h][1-8]){2}[qrbn]?|", state.last):
            raise ValueError("last: a move is written as in e2e4")
        board_of(state, self.setup.is_960)

    def table(self, state: State) -> Table:
        return Table(state, self.setup.is_960)

    def hand(self, state: State, seat: int) -> Hand:
        return Hand("white" if seat == 1 else "black")

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        board = table.board
        return moves.unmarked(board, dice.choice(sorted(board.legal_moves, key=chess.Move.uci)))

    def bot(self, table: Table, hand: Hand, dice: Dice) -> str:
        from pbem.games.chess import bots

        return bots.quick(table.board, dice)

    def bot_at_level(
        self, level: str, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        from pbem.games.chess import bots

        return bots.hard(table.board, dice)

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        return steps.progress(table, orders)

    def plate(self, table: Table, seat: int) -> Plate:
        return Plate(table.booty(seat), ((255, 253, 245), (36, 26, 24))[seat - 1])

    def picture(self, table: Table) -> Image:
        from pbem.games.chess.picture import draw

        return draw(table)

    def picture_from(self, table: Table, seat: int) -> Image | None:
        from pbem.games.chess.picture import draw

        return draw(table, is_flipped=True) if seat == 2 else None

    def export_as(self, format: str, sheet: Scoresheet) -> str:
        from pbem.games.chess.pgn import pgn

        assert isinstance(sheet.table, Table)
        return pgn(sheet, sheet.table)


def _meant(board: chess.Board, order: str) -> chess.Move:
    """The order may be in the log's spelling, which has marks that `parse` drops."""
    move = notation.without_number(notation.parse(order)[0])
    return moves.meant(board, move.replace(" ", ""))
