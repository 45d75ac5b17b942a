"""The pictures of Hearts and Goofspiel."""

from collections.abc import Sequence

from PIL.Image import Image

from pbem.games.classics import card_painter as paint
from pbem.games.classics import goofspiel_table, hearts_table
from pbem.games.classics.card_painter import BLACK, DULL, FELT, GOLD, RED, SHADE, SLOT, WHITE
from pbem.games.classics.cards import CARD_HEIGHT, CARD_WIDTH, WIDTH, Spread
from pbem.rules.drawing import RGB

# Clockwise from the viewer: the way from the middle to each seat's card, and to its number.
_CARDS = (0, 100), (-160, 0), (0, -100), (160, 0)
_SEATS = (-44, 246), (-304, -40), (-44, -246), (304, -40)
_POINTS = (44, 246), (-304, 44), (44, -246), (304, 44)
_LAST_TRICK = 0.5  # The size of its cards.


def hearts(table: hearts_table.Table, hand: hearts_table.Hand | None) -> Image:
    """The trick in a cross with the viewer below, and the last one small in a corner."""
    spread = Spread(hand.cards if hand else (), hearts_table.HEIGHT)
    image, viewer = paint.sheet(spread), hand.seat if hand else 1
    x, y = WIDTH // 2 + 110 * (not table.is_passing), hearts_table.HEIGHT // 2
    trick, last = table.trick, table.last_trick
    if last:
        paint.plate(270, 220, SHADE, FELT).put(image, 151, 126)
    for side, seat in enumerate(hearts_table.seats_from(viewer)):
        (right, down), number, points = _CARDS[side], _SEATS[side], _POINTS[side]
        at, is_due = (x + right, y + down), seat in table.acting
        if card := trick.by_seat.get(seat):
            paint.put_card(image, card, at)
        else:
            slot = paint.plate(CARD_WIDTH, CARD_HEIGHT, GOLD if is_due else SLOT, FELT, True)
            slot.put(image, *at)
        if table.is_passing:
            paint.text(f"> {table.receiver(seat)}", 64, WHITE, FELT).put(image, *at)
        paint.put_seat(image, seat, (x + number[0], y + number[1]), is_due)
        _put_points(image, table.scores[seat - 1], x + points[0] + 20 * (not right), y + points[1])
        if last:
            paper = GOLD if seat == last.taker else WHITE
            small = 151 + right // 2, 126 + down // 2
            paint.put_card(image, last.by_seat[seat], small, paper, SHADE, _LAST_TRICK)
    if hand:
        paint.put_hand(image, spread, hand.playable, table.picked)
    return image


def _put_points(image: Image, points: int, x: int, y: int) -> None:
    paint.plate(112, 60, WHITE, FELT).put(image, x, y)
    paint.pip("H", 16, WHITE).put(image, x - 32, y)
    paint.text(str(points), 48, BLACK, WHITE, 62).put(image, x + 19, y)


def goofspiel(table: goofspiel_table.Table, hand: goofspiel_table.Hand | None) -> Image:
    """The prize, the prizes to come, and a row for each seat with its cards and points."""
    spread = table.spread(hand.cards if hand else ())
    image, row = paint.sheet(spread), goofspiel_table.ROW
    if table.prize:
        paint.put_card(image, f"{table.prize}D", (WIDTH // 2, 126), GOLD, scale=1.2)
    top = table.height - row * (len(table.held) + 1) + row // 2 - 10
    paint.plate(64, 76, WHITE, FELT).put(image, 52, top)
    paint.pip("D", 26, WHITE).put(image, 52, top)
    _put_row(image, table.size, table.prizes, top, RED)
    for seat, cards in enumerate(table.held, 1):
        y = top + seat * row
        paint.put_seat(image, seat, (52, y), hand is not None and seat == hand.seat)
        last = table.rounds[-1].bids[seat - 1] if table.rounds else 0
        _put_row(image, table.size, cards, y, BLACK, last)
        paint.text(str(table.scores[seat - 1]), 68, GOLD, FELT).put(image, WIDTH - 58, y)
    paint.put_hand(image, spread, (), table.picked, lambda card: f"{card}S")
    return image


def _put_row(
    image: Image, size: int, cards: Sequence[int], y: int, ink: RGB, last: int = 0
) -> None:
    """Each card keeps its column. Of those that are gone, only the last is still named."""
    pitch = 858 // size
    for card in range(1, size + 1):
        x, width = 108 + pitch * (card - 1) + pitch // 2, min(pitch - 6, 68)
        is_held = card in cards
        paint.plate(width, 76, WHITE if is_held else SLOT, FELT, not is_held).put(image, x, y)
        if is_held or card == last:
            colours = (ink, WHITE) if is_held else (DULL, FELT)
            paint.text(str(card), 50, *colours, width - 10).put(image, x, y)
