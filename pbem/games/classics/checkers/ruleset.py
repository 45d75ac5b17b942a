"""Checkers as a ruleset."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pbem.games.classics.checkers import notation
from pbem.games.classics.checkers.board import BIT, Board, Move, squares_in
from pbem.games.classics.checkers.bot import best_move
from pbem.games.classics.checkers.game import Game, State, whole_moves
from pbem.games.classics.checkers.moves import meant, too_long
from pbem.games.classics.checkers.notation import path_of, written
from pbem.games.classics.checkers.pdn import pdn
from pbem.games.classics.checkers.table import COLOURS, Table, stones
from pbem.games.classics.notation import FILLERS
from pbem.games.classics.stones import Plain
from pbem.games.classics.table import PLAIN_MOVE, STONE_COLOURS, Hand, half_points
from pbem.rules import (
    Barred,
    Dice,
    Event,
    Illegal,
    Meaning,
    Numbering,
    Outcome,
    Plate,
    Progress,
    ReadFile,
    Result,
    Rules,
    Scoresheet,
    SeenTurn,
    Step,
    Vocabulary,
    joined,
    msg,
    plural,
)

if TYPE_CHECKING:
    from PIL.Image import Image


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    squares = {square for term in terms for square in path_of(term)}
    if len(squares) > 1:
        yield Meaning(" ".join(terms))
    if table and 0 < len(squares) < 3:  # The piece alone, its goal alone, or what it takes.
        board = table.game.board
        for move in board.moves():
            if squares <= {*move, *_taken(board, move)}:
                yield Meaning(written(move), is_guess=True)


class Checkers(Rules[Plain, State, Table, Hand]):
    title = msg("Checkers")
    aim = (
        msg("You win when your rival has no piece left that can move."),
        msg("A man steps diagonally forward, and captures by jumping."),
        msg("If you can jump you must, and go on jumping while you can."),
        msg("A man that reaches the far row is a king, and may go backward too."),
    )
    version = 2
    players = range(2, 3)
    setup_type = Plain
    state_type = State
    vocabulary = Vocabulary(
        words={},
        meanings=_meanings,
        fillers=f"""{FILLERS}, x, from, via, over, man, king, checker, jump, jumps, jumping, hop,
            capture, captures, capturing, double/triple jump, black, white""",
        notation=notation.WORD,
    )
    bot_levels = ("hard",)
    simulations = 1200, 30_000  # The positions that the plain bot looks at, and the hard one.
    export_formats = ("pdn",)
    draw_by_agreement = has_sides = numbers_moves = True
    keeps_score = False

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Plain:
        return Plain()

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return notation.parse(line)

    @classmethod
    def upgrade_state(cls, version: int, state: dict[str, Any]) -> dict[str, Any]:
        moves = whole_moves(state.get("moves", []))
        return state | {"moves": moves, "version_1": len(moves)}

    def start(self, dice: Dice) -> Outcome[State]:
        return Outcome(State())

    def check(self, state: State) -> None:
        Game.of(state)

    def to_move(self, state: State) -> int | None:
        return Game.of(state).seat

    def own_turn(
        self, table: Table, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        logged = [turn.orders for turn in past]

        def is_same(index: int, move: str) -> bool:
            return notation.is_short_for(path_of(move), path_of(logged[index]))

        return [Numbering().new_move(notation.as_items(orders), logged, is_same)]

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        return [written(_move(table.game.board, orders))]

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        if (game := Game.of(state)).seat is None:
            raise Illegal(msg("The game is over."))
        move = _move(game.board, orders)
        news = [Event(effect)] if (effect := _effect(game, move)) else []
        version_1 = min(state.version_1, len(state.moves))  # An edit may have taken moves away.
        return Outcome(State((*state.moves, written(move)), version_1), news)

    def apply_earlier(
        self, version: int, state: State, orders: Sequence[str], dice: Dice
    ) -> Outcome[State]:
        outcome = self.apply(state, orders, dice)
        return replace(outcome, state=replace(outcome.state, version_1=len(outcome.state.moves)))

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        outcome = super().preview(state, orders)
        return replace(outcome, events=outcome.events or [Event(PLAIN_MOVE)])

    def forced(self, state: State) -> str | None:
        first, *others = Game.of(state).board.moves()
        return None if others else written(first)

    def final_result(self, state: State) -> Result:
        game = Game.of(state)
        if game.draw:
            return Result((1, 1), "draw", reason=game.draw)
        loser = game.board.seat
        reason = msg("{colour} has no piece left that can move.", colour=COLOURS[loser - 1])
        return Result((2, 1) if loser == 1 else (1, 2), reason=reason)

    def scores(self, state: State) -> Sequence[int]:
        return half_points(None if self.to_move(state) else self.final_result(state))

    def open_turns(self) -> bool:
        return True

    def has_chance(self) -> bool:
        return False

    def table(self, state: State) -> Table:
        return Table.of(state)

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, COLOURS[seat - 1].lower())

    def notated(self, table: Table, past: Sequence[SeenTurn]) -> Sequence[str]:
        return Numbering().numbered([turn.orders for turn in past])

    def export_as(self, format: str, sheet: Scoresheet) -> str:
        assert isinstance(sheet.table, Table)
        return pdn(sheet, sheet.table.moves)

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        return written(dice.choice(table.game.board.moves()))

    def bot(self, table: Table, hand: Hand, dice: Dice) -> str:
        return written(best_move(table.game, self.simulations[0], dice))

    def bot_at_level(
        self, level: str, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        return written(best_move(table.game, self.simulations[1], dice))

    def choices(self, table: Table, hand: Hand) -> Sequence[tuple[str, str]]:
        game = table.game
        return [(written(move), _outlook(game, move) or PLAIN_MOVE) for move in game.board.moves()]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        game, tapped = table.game, tuple(square for order in orders for square in path_of(order))
        legal, shown = game.board.moves(), replace(table, last=tuple(map(str, tapped)))
        if len(tapped) > 1:
            shown = replace(shown, stones=stones(game.board.after(tapped)))
        if tapped in legal:
            return Progress("", (), True, list(filter(None, [_outlook(game, tapped)])), shown)
        grid = table.seen_by(hand.seat).grid
        if tapped:
            ahead = (str(move[len(tapped)]) for move in legal if move[: len(tapped)] == tapped)
            steps = [Step(square, place=grid.place(square)) for square in dict.fromkeys(ahead)]
            return Progress(msg("Tap the square where it lands."), steps, False, (), shown)
        firsts = dict.fromkeys((str(move[0]), str(move[1])) for move in legal)
        steps = [Step(f"{a}, {b}", place=grid.place(b), origin=grid.place(a)) for a, b in firsts]
        own = (square for square, stone in table.stones.items() if stone.seat == hand.seat)
        why = msg("That piece cannot move. If any piece can jump, it must.")
        barred = [Barred(grid.place(square), why) for square in own]
        return Progress(msg("Tap or drag the piece to move."), steps, False, barred=barred)

    def plate(self, table: Table, seat: int) -> Plate:
        return Plate(plural("{n} piece", "{n} pieces", table.count(seat)), STONE_COLOURS[seat - 1])

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.painter import draw

        return draw(table)

    def picture_from(self, table: Table, seat: int) -> Image:
        return self.picture(table.seen_by(seat))


def _move(board: Board, orders: Sequence[str]) -> Move:
    first, *more = notation.gathered(orders)
    move = meant(board, path_of(first))
    if more:
        raise too_long(move)
    return move


def _taken(board: Board, move: Move) -> list[int]:
    return list(squares_in(board.rival & ~board.after(move).own))


def _effect(game: Game, move: Move) -> str:
    """What a legal move does that its squares do not say."""
    after, taken = game.after(move), list(map(str, _taken(game.board, move)))
    capture = plural(
        "Captures the piece on {squares}.", "Captures the pieces on {squares}.", len(taken),
        squares=taken,
    )  # fmt: skip
    is_crowned = after.board.kings & BIT[move[-1]] and not game.board.kings & BIT[move[0]]
    again = msg("The position arises for the second time, and a third is a draw.")
    return joined(
        [
            capture if taken else "",
            msg("The man becomes a king.") if is_crowned else "",
            again if after.occurrences == 2 and not after.draw else "",
        ]
    )


def _outlook(game: Game, move: Move) -> str:
    """What a legal move would do, for a player who has yet to choose."""
    return msg("That ends the game as a draw.") if game.after(move).draw else _effect(game, move)
