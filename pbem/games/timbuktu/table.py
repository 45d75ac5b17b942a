"""What everyone may know of a game, and the track as text."""

from collections.abc import Mapping

from msgspec import Struct

from pbem.games.timbuktu.state import ADVENTURES, Rival, Setup, State, Track
from pbem.games.timbuktu.words import A_CARD, TERMS
from pbem.rules import joined, msg

PER_ROW = 8


def place_of(field: int) -> tuple[int, int]:
    """The column and row of a field on the winding track. The start is above field 1."""
    row, column = divmod(field - 1, PER_ROW)
    return (PER_ROW - 1 - column if row % 2 else column), row


def route_mark(track: Track, field: int) -> str:
    """What follows a stop's number on the board: where its ride ends, or a star if several do."""
    legs = track.legs[field]
    return f"={legs[0].to}" if len(legs) == 1 else "*"


class Table(Struct, frozen=True):
    track: Track
    to_move: int | None
    asked: bool
    players: tuple[Rival, ...]
    pile_size: int
    discards_on_top: bool = True

    def seats_on(self, field: int) -> list[int]:
        return [player.seat for player in self.players if player.field == field]

    def victims(self, field: int, mover: int | None) -> list[int]:
        """Whom `mover` would kick by landing on this field."""
        if self.track.kinds[field] != "brown":
            return []
        return [seat for seat in self.seats_on(field) if seat != mover]

    @staticmethod
    def term(word: str) -> str:
        """A card or a kind of field as a message, for a template to print."""
        return TERMS[word]

    def card_owed(self, seat: int) -> str | None:
        """The card that this seat must play to leave its field, as a message with its article."""
        player = self.players[seat - 1]
        card = None if player.paid else ADVENTURES.get(self.track.kinds[player.field])
        return card and A_CARD[card]

    @staticmethod
    def score_in_words(field: int) -> str:
        return msg("on field {field}", field=field)

    def _cell(self, field: int, labels: Mapping[str, str]) -> list[str]:
        kind, seats = self.track.kinds[field], self.seats_on(field)
        head, label = str(field), "" if kind == "brown" else kind.upper()
        if self.track.legs[field]:
            head, label = f"{field}{route_mark(self.track, field)}", kind
        label = labels.get(kind, label)[:7]
        tokens = "".join(f"[{seat}]" for seat in seats)
        if len(seats) > 2:
            tokens = "@" + "".join(map(str, seats))
        return [f"{head:<7}", f"{label:^7}", f"{tokens:^7}"]

    @property
    def lines(self) -> list[str]:
        return self.labelled({})

    def labelled(self, labels: Mapping[str, str]) -> list[str]:
        """The track as text, with these words for the kinds of field, cut to a cell's width."""
        start = " ".join(f"[{seat}]" for seat in self.seats_on(0))
        # Alone on its line, the word would be a command.
        head = msg("START: {seats}", seats=start) if start else msg("START: empty")
        lines: list[str] = [joined(["  ", head], "")]
        for first in range(1, self.track.mask + 1, PER_ROW):
            cells = [[" " * 7] * 3] * PER_ROW
            for field in range(first, min(first + PER_ROW, self.track.mask + 1)):
                cells[place_of(field)[0]] = self._cell(field, labels)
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
    return Table(
        setup.track, state.to_move, state.asked, rivals, len(state.pile), setup.discards == "top"
    )
