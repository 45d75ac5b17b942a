"""What players see. Seat 1 is White, and bears off at the bottom right; Black at the top right."""

from msgspec import Struct

from pbem.games.classics.backgammon.board import Board, pips
from pbem.games.classics.backgammon.notation import BAR, OFF
from pbem.rules import Place, msg, plural

COLOURS = msg("White"), msg("Black")
SIGNS = "OX"
HIGHEST_STACK = 5
# The picture, in pixels.
COLUMN, MIDDLE, TRAY, EDGE, LABELS, HALF = 80, 84, 100, 18, 60, 430
WIDTH, HEIGHT = 2 * EDGE + 12 * COLUMN + MIDDLE + TRAY, 2 * (LABELS + HALF)


class Table(Struct, frozen=True):
    moves: tuple[str, ...]
    board: Board  # From White's side.
    to_move: int | None
    dice: tuple[int, ...]
    landed: tuple[int, ...]  # Where the last turn's checkers went, by White's numbers.

    @property
    def colours(self) -> tuple[str, str]:
        return COLOURS

    @property
    def numbered_for(self) -> int:
        return self.to_move or 1

    def seen_by(self, seat: int) -> Board:
        return self.board if seat == 1 else self.board.turned

    def pips(self, seat: int) -> int:
        return pips(self.seen_by(seat).own)

    def on_bar(self, seat: int) -> int:
        return self.seen_by(seat).own[BAR]

    def borne_off(self, seat: int) -> int:
        return self.seen_by(seat).own[OFF]

    def stack(self, point: int) -> tuple[int, int]:
        """The seat and the number of the checkers on one of White's points."""
        rivals = self.board.rivals_on(point)
        return (2, rivals) if rivals else (1, self.board.own[point])

    def score_in_words(self, score: int) -> str:
        return plural("{n} point", "{n} points", score)

    @property
    def lines(self) -> list[str]:
        top, bottom, rule = range(13, BAR), range(12, 0, -1), f"+{'-' * 19}+---+{'-' * 19}+"
        rows = range(HIGHEST_STACK)
        return [
            self._numbers(top),
            rule,
            *(self._row(top, row, 1) for row in rows),
            f"|{' ' * 19}|bar|{' ' * 19}|",
            *(self._row(bottom, row, 2) for row in reversed(rows)),
            rule,
            self._numbers(bottom),
        ]

    def _numbers(self, points: range) -> str:
        names = [f"{own_point(point, self.numbered_for):3}" for point in points]
        return f" {''.join(names[:6])}      {''.join(names[6:])}"

    def _row(self, points: range, row: int, barred: int) -> str:
        cells = [f"{_sign(*self.stack(point), row):>3}" for point in points]
        bar = _sign(barred, self.on_bar(barred), row, "")
        return f"|{''.join(cells[:6])} |{bar:^3}|{''.join(cells[6:])} |"


def _sign(seat: int, count: int, row: int, empty: str = ".") -> str:
    if row == HIGHEST_STACK - 1 and count > HIGHEST_STACK:
        return str(count)
    return SIGNS[seat - 1] if count > row else empty * (row == 0)


def own_point(point: int, seat: int) -> int:
    """White's number for one of this seat's points, and the other way round."""
    return point if seat == 1 else BAR - point


def column_of(point: int) -> int:
    """The middle of one of White's points, in pixels from the left."""
    index = point - 13 if point > 12 else 12 - point
    return EDGE + index * COLUMN + COLUMN // 2 + MIDDLE * (index > 5)


def place(point: int, seat: int) -> Place:
    """Of one of this seat's points, or of its half of the bar."""
    is_top = seat == 1 if point == BAR else own_point(point, seat) > 12
    x = EDGE + 6 * COLUMN + MIDDLE // 2 if point == BAR else column_of(own_point(point, seat))
    y = LABELS + HALF // 2 if is_top else HEIGHT - LABELS - HALF // 2
    return Place(str(point), x / WIDTH, y / HEIGHT, COLUMN / WIDTH, HALF / HEIGHT)
