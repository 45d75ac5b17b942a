"""What everyone may know of a game, and the track as text."""

from msgspec import Struct

from pbem.games.timbuktu.state import ROUTES, Rival, Setup, State, Track

PER_ROW = 8


def place_of(field: int) -> tuple[int, int]:
    """The column and row of a field on the winding track. The start is above field 1."""
    row, column = divmod(field - 1, PER_ROW)
    return (PER_ROW - 1 - column if row % 2 else column), row


class Table(Struct, frozen=True):
    track: Track
    to_move: int | None
    asked: bool
    players: tuple[Rival, ...]
    pile_size: int

    def seats_on(self, field: int) -> list[int]:
        return [player.seat for player in self.players if player.field == field]

    def victims(self, field: int, mover: int | None) -> list[int]:
        """Whom `mover` would kick by landing on this field."""
        if self.track.kinds[field] != "brown":
            return []
        return [seat for seat in self.seats_on(field) if seat != mover]

    def _cell(self, field: int) -> list[str]:
        kind, seats = self.track.kinds[field], self.seats_on(field)
        head, label = str(field), "" if kind == "brown" else kind.upper()
        if kind in ROUTES:
            head, label = f"{field}={self.track.other_end[field]}", kind
        tokens = "".join(f"[{seat}]" for seat in seats)
        if len(seats) > 2:
            tokens = "@" + "".join(map(str, seats))
        return [f"{head:<7}", f"{label:^7}", f"{tokens:^7}"]

    @property
    def lines(self) -> list[str]:
        start = " ".join(f"[{seat}]" for seat in self.seats_on(0))
        lines = [f"  START: {start or 'empty'}"]  # Alone on its line, the word is a command.
        for first in range(1, self.track.mask + 1, PER_ROW):
            cells = [[" " * 7] * 3] * PER_ROW
            for field in range(first, min(first + PER_ROW, self.track.mask + 1)):
                cells[place_of(field)[0]] = self._cell(field)
            column, row = place_of(first)
            walls = ["-------"] * PER_ROW
            walls[column] = "   v   "
            lines.append("+" + "+".join(walls) + "+")
            for index, joint in enumerate((" ", "<" if row % 2 else ">", " ")):
                lines.append("|" + joint.join(cell[index] for cell in cells) + "|")
        return [*lines, "+" + "-------+" * PER_ROW]


def table_of(setup: Setup, state: State) -> Table:
    rivals = tuple(
        Rival(seat, player.field, player.camels, len(player.cards), player.paid)
        for seat, player in enumerate(state.players, 1)
    )
    return Table(setup.track, state.to_move, state.asked, rivals, len(state.pile))
