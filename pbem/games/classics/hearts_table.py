"""The cards of Hearts, and what players see of a deal."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from pbem.rules import msg, plural

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": msg("clubs"), "D": msg("diamonds"), "S": msg("spades"), "H": msg("hearts")}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)  # As a hand is sorted.
QUEEN, OPENER = "QS", "2C"
SEATS, TRICKS, PASSED = (1, 2, 3, 4), 13, 3
# In the order of a match's deals: how many seats further on the passed cards go.
DIRECTIONS = {"left": 1, "right": 3, "across": 2, "none": 0}
HEIGHT = 600  # Pixels of the picture above the hand.


def rank_of(card: str) -> int:
    return RANKS.index(card[:-1])


def points_of(card: str) -> int:
    return 13 if card == QUEEN else int(card[-1] == "H")


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=DECK.index))


def seats_from(seat: int) -> tuple[int, ...]:
    """All four, in the order of play."""
    return SEATS[seat - 1 :] + SEATS[: seat - 1]


class Trick(NamedTuple):
    leader: int
    cards: tuple[str, ...] = ()

    @property
    def suit(self) -> str:
        """The suit that was led, if any was."""
        return self.cards[0][-1] if self.cards else ""

    @property
    def by_seat(self) -> dict[int, str]:
        return dict(zip(seats_from(self.leader), self.cards, strict=False))

    @property
    def best(self) -> str:
        return max((card for card in self.cards if card[-1] == self.suit), key=rank_of)

    @property
    def taker(self) -> int:
        """The seat whose card is the best so far."""
        return seats_from(self.leader)[self.cards.index(self.best)]

    @property
    def points(self) -> int:
        return sum(map(points_of, self.cards))

    def would_take(self, card: str) -> bool:
        return card[-1] == self.suit and rank_of(card) > rank_of(self.best)


class Table(Struct, frozen=True):
    target: int  # The score that ends a match; 0 if there is only one deal.
    earlier: tuple[tuple[int, ...], ...]  # The points of each deal before this one.
    direction: str
    is_passing: bool
    acting: tuple[int, ...]
    tricks: tuple[Trick, ...]  # Those that are taken.
    trick: Trick  # The one that is being played.
    points: tuple[int, ...]  # In this deal.
    is_broken: bool  # Whether hearts may be led.
    picked: tuple[str, ...] = ()  # The cards that are tapped on the web page.

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.earlier, self.points, strict=True)))

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def played(self) -> list[str]:
        return [card for trick in (*self.tricks, self.trick) for card in trick.cards]

    def receiver(self, seat: int) -> int:
        return seats_from(seat)[DIRECTIONS[self.direction]]

    def giver(self, seat: int) -> int:
        return seats_from(seat)[-DIRECTIONS[self.direction]]

    def suit_name(self, suit: str) -> str:
        return SUITS[suit]

    def by_suit(self, cards: Iterable[str]) -> list[tuple[str, str]]:
        """The name of each suit among these cards, and its cards."""
        ordered = in_order(cards)
        rows = ((name, [card for card in ordered if card[-1] == s]) for s, name in SUITS.items())
        return [(name, " ".join(own)) for name, own in rows if own]

    def score_in_words(self, score: int) -> str:
        return plural("{n} point", "{n} points", score)


class Hand(Struct, frozen=True):
    seat: int
    cards: tuple[str, ...]
    playable: tuple[str, ...]  # Or passable. Empty unless the seat is to act.
    passed: tuple[str, ...]
    received: tuple[str, ...]
