"""What card games share: a hand's place in the picture, tapping it, and the words of an order."""

from collections.abc import Sequence

from pbem.rules import Place

WIDTH = 1080
CARD_WIDTH, CARD_HEIGHT = 140, 180  # Seven in a row are each as wide as a finger on a phone.
_IN_A_ROW, _PITCH, _DROP, _MARGIN = 7, 150, 204, 20

RANK_WORDS = {
    "J": "jack, jacks, knave",
    "Q": "queen, queens",
    "K": "king, kings",
    "A": "ace, aces",
}
FILLERS = """card, cards, plays, lay, lay/put down, put, throw, use, using, go, goes, take, try,
    number"""


class Spread:
    """A hand laid out in rows, below a table that is `top` pixels high."""

    def __init__(self, cards: Sequence[str], top: int) -> None:
        count = -(-len(cards) // _IN_A_ROW)
        length = -(-len(cards) // max(1, count))
        rows = [cards[row * length : (row + 1) * length] for row in range(count)]
        self.top, self.height = top, top + count * _DROP + _MARGIN * bool(count)
        self.centres = {
            card: (
                WIDTH // 2 + (2 * column + 1 - len(row)) * _PITCH // 2,
                top + _MARGIN // 2 + number * _DROP + _DROP // 2,
            )
            for number, row in enumerate(rows)
            for column, card in enumerate(row)
        }

    def place(self, card: str) -> Place:
        (x, y), height = self.centres[card], self.height
        return Place(card, x / WIDTH, y / height, CARD_WIDTH / WIDTH, CARD_HEIGHT / height)
