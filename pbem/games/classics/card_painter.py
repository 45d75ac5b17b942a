"""The one painter for playing cards. Its pictures hold no words, so they suit every language."""

from collections.abc import Callable, Collection
from functools import lru_cache

from PIL.Image import Image
from PIL.ImageDraw import Draw

from pbem.games.classics.cards import CARD_HEIGHT, CARD_WIDTH, WIDTH, Spread
from pbem.rules.drawing import RGB, Palette, Sketch, Sprite, label, points, rounded

FELT, SHADE, SLOT = (30, 104, 66), (18, 66, 44), (66, 138, 98)
WHITE, DULL, GOLD = (253, 252, 246), (160, 172, 162), (255, 208, 64)
BLACK, RED = (26, 26, 32), (196, 22, 34)
_PAPERS = WHITE, DULL, GOLD
_PALETTE = Palette(
    [
        *((paper, ink) for paper in _PAPERS for ink in (BLACK, RED, FELT, SHADE)),
        *((SLOT, other) for other in (FELT, SHADE, WHITE)),
        (FELT, SHADE),
    ]
)

_HALF_HEART = points("0,-.45 0,-.45 .15,-.9 .7,-1 1.08,-.55 .9,.05 .35,.55 0,1 0,1")
_HEART = rounded([*_HALF_HEART, *((-x, y) for x, y in reversed(_HALF_HEART))], passes=3)
_DIAMOND = points("0,-1.05 .36,-.48 .8,0 .36,.48 0,1.05 -.36,.48 -.8,0 -.36,-.48")
_STEM = points(".06,0 .12,.65 .4,1 -.4,1 -.12,.65 -.06,0")


def sheet(spread: Spread) -> Image:
    """The felt, with a darker band for the hand."""
    image = _PALETTE.sheet(WIDTH, spread.height, FELT)
    Draw(image).rectangle((0, spread.top, WIDTH, spread.height), _PALETTE.index[SHADE])
    return image


def text(words: str, size: int, ink: RGB, ground: RGB, widest: int = 999) -> Sprite:
    return label(_PALETTE, words, size, ink, ground, size / 50, widest)


@lru_cache(maxsize=64)
def plate(width: int, height: int, colour: RGB, ground: RGB, is_hollow: bool = False) -> Sprite:
    """A box with round corners."""
    sketch, x, y = Sketch(_PALETTE, width + 4, height + 4), width / 2, height / 2
    sketch.box((-x, -y, x, y), colour, min(14, width / 6))
    if is_hollow:
        sketch.box((4 - x, 4 - y, x - 4, y - 4), ground, min(14, width / 6) - 4)
    return sketch.sprite(ground)


@lru_cache(maxsize=64)
def pip(suit: str, radius: int, ground: RGB) -> Sprite:
    """The sign of a suit, which is C, D, H or S."""
    sketch, ink = Sketch(_PALETTE, 3 * radius, 3 * radius, radius), _ink(suit)
    if suit in "DH":
        sketch.shape(_HEART if suit == "H" else _DIAMOND, ink)
        return sketch.sprite(ground)
    sketch.shape(_STEM, ink)
    if suit == "S":
        sketch.shape([(x * 0.92, -0.2 - y * 0.85) for x, y in _HEART], ink)
    else:
        for x, y, size in ((0, -0.58, 0.43), (-0.55, 0.2, 0.43), (0.55, 0.2, 0.43), (0, 0, 0.22)):
            sketch.disc(x, y, size, ink)
    return sketch.sprite(ground)


def _ink(suit: str) -> RGB:
    return RED if suit in "DH" else BLACK


def put_card(
    image: Image,
    card: str,
    at: tuple[int, int],
    paper: RGB = WHITE,
    ground: RGB = FELT,
    scale: float = 1,
) -> None:
    """A card such as 10H, with its rank above its suit."""
    (x, y), rank, suit = at, card[:-1], card[-1]
    width, height = round(CARD_WIDTH * scale), round(CARD_HEIGHT * scale)
    plate(width, height, paper, ground).put(image, x, y)
    figure = text(rank, round(84 * scale), _ink(suit), paper, width - 14)
    figure.put(image, x, y - round(44 * scale))
    pip(suit, round(38 * scale), paper).put(image, x, y + round(40 * scale))


def put_hand(
    image: Image,
    spread: Spread,
    playable: Collection[str],
    picked: Collection[str],
    face: Callable[[str], str] = str,
) -> None:
    """Picked cards are gold. While any card can be played, the others are dull."""
    for card, at in spread.centres.items():
        is_barred = playable and card not in playable
        put_card(
            image, face(card), at, GOLD if card in picked else DULL if is_barred else WHITE, SHADE
        )


def put_seat(image: Image, seat: int, at: tuple[int, int], is_lit: bool) -> None:
    """A seat's number, on a disc."""
    colour = GOLD if is_lit else SHADE
    _disc(colour).put(image, *at)
    text(str(seat), 54, BLACK if is_lit else WHITE, colour).put(image, *at)


@lru_cache(maxsize=2)
def _disc(colour: RGB) -> Sprite:
    sketch = Sketch(_PALETTE, 84, 84)
    sketch.disc(0, 0, 38, colour)
    return sketch.sprite(FELT)
