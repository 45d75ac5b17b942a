"""What players see of Goofspiel. Once a round is resolved, nothing in it is secret."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from pbem.games.classics.cards import Spread
from pbem.rules import plural

ROW = 92  # Pixels of the picture for each seat.
_PRIZE = 260  # And for the prize above them.


class Round(NamedTuple):
    prize: int
    bids: tuple[int, ...]

    @property
    def highest(self) -> list[int]:
        """The seats with the highest bid."""
        return [seat for seat, bid in enumerate(self.bids, 1) if bid == max(self.bids)]


class Table(Struct, frozen=True):
    size: int  # The cards that each seat began with.
    moves: tuple[str, ...]
    rounds: tuple[Round, ...]
    prize: int | None  # The one to bid for.
    prizes: tuple[int, ...]  # Those still face down, lowest first.
    held: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    picked: tuple[str, ...] = ()  # The card that is tapped on the web page.

    @property
    def height(self) -> int:
        return _PRIZE * bool(self.prize) + ROW * (len(self.held) + 1) + 20

    def spread(self, cards: Sequence[int]) -> Spread:
        return Spread([str(card) for card in cards], self.height)

    def row(self, cards: Sequence[int]) -> str:
        return "".join(f"{n if n in cards else '.':>3}" for n in range(1, self.size + 1))

    def score_in_words(self, score: int) -> str:
        return plural("{n} point", "{n} points", score)


class Hand(Struct, frozen=True):
    seat: int
    cards: tuple[int, ...]
