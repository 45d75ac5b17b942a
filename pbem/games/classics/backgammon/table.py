"""What players see. Each has their own home board at the bottom right, and spectators White's."""

from msgspec import Struct

from pbem.games.classics.backgammon.board import BAR, OFF, Board, pips
from pbem.games.classics.backgammon.news import points_in_words
from pbem.games.classics.backgammon.position import Setup, State, bar_to_doubling
from pbem.rules import Place, msg

COLOURS = msg("White"), msg("Black")
SIGNS = "OX"
HIGHEST_STACK = 5
# The picture, in pixels.
COLUMN, MIDDLE, TRAY, EDGE, LABELS, HALF = 80, 84, 100, 18, 60, 430
WIDTH, HEIGHT = 2 * EDGE + 12 * COLUMN + MIDDLE + TRAY, 2 * (LABELS + HALF)
_STACK = 378  # The height of a full point.


class Table(Struct, frozen=True):
    setup: Setup
    state: State

    @property
    def colours(self) -> tuple[str, str]:
        return COLOURS

    @property
    def dice(self) -> tuple[int, ...]:
        return self.state.dice

    @property
    def landed(self) -> tuple[int, ...]:
        return self.state.landed

    @property
    def has_cube(self) -> bool:
        return self.setup.match > 1 and not self.state.is_crawford

    @property
    def could_double(self) -> bool:
        """Whether the seat whose roll it is would be asked about the cube, but for `autoroll`."""
        return bar_to_doubling(self.setup, self.state) is None

    def seen_by(self, seat: int) -> Board:
        return self.state.seen_by(seat)

    def pips(self, seat: int) -> int:
        return pips(self.seen_by(seat).own)

    def on_bar(self, seat: int) -> int:
        return self.seen_by(seat).own[BAR]

    def borne_off(self, seat: int) -> int:
        return self.seen_by(seat).own[OFF]

    def stack(self, point: int, side: int) -> tuple[int, int]:
        """The seat and the number of the checkers on one of that side's points."""
        board = self.seen_by(side)
        return (
            (3 - side, rivals) if (rivals := board.rivals_on(point)) else (side, board.own[point])
        )

    def score_in_words(self, score: int) -> str:
        return points_in_words(score)

    @property
    def lines(self) -> list[str]:
        return self.lines_for(1)

    def lines_for(self, side: int) -> list[str]:
        top, bottom, rule = range(13, BAR), range(12, 0, -1), f"+{'-' * 19}+---+{'-' * 19}+"
        rows = range(HIGHEST_STACK)
        return [
            _numbers(top),
            rule,
            *(self._row(top, row, side, side) for row in rows),
            f"|{' ' * 19}|bar|{' ' * 19}|",
            *(self._row(bottom, row, side, 3 - side) for row in reversed(rows)),
            rule,
            _numbers(bottom),
        ]

    def _row(self, points: range, row: int, side: int, barred: int) -> str:
        cells = [f"{_sign(*self.stack(point, side), row):>3}" for point in points]
        bar = _sign(barred, self.on_bar(barred), row, "")
        return f"|{''.join(cells[:6])} |{bar:^3}|{''.join(cells[6:])} |"


def _numbers(points: range) -> str:
    names = [f"{point:3}" for point in points]
    return f" {''.join(names[:6])}      {''.join(names[6:])}"


def _sign(seat: int, count: int, row: int, empty: str = ".") -> str:
    if row == HIGHEST_STACK - 1 and count > HIGHEST_STACK:
        return str(count)
    return SIGNS[seat - 1] if count > row else empty * (row == 0)


def column_of(point: int) -> int:
    """The middle of one of the viewer's points, in pixels from the left."""
    index = point - 13 if point > 12 else 12 - point
    return EDGE + index * COLUMN + COLUMN // 2 + MIDDLE * (index > 5)


def place(point: int) -> Place:
    """Of one of the viewer's points, their half of the bar, or their tray. The dice lie between."""
    others = {BAR: EDGE + 6 * COLUMN + MIDDLE // 2, OFF: WIDTH - (TRAY + EDGE) // 2}
    x, inset = others.get(point) or column_of(point), LABELS + _STACK / 2
    y = inset if point > 12 else HEIGHT - inset
    return Place(str(point), x / WIDTH, y / HEIGHT, COLUMN / WIDTH, _STACK / HEIGHT)
