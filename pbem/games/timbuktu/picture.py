"""The track as a picture: the tokens of one game, laid on its track's backdrop."""

from PIL.Image import Image

from pbem.games.timbuktu import sprites
from pbem.games.timbuktu.backdrop import BODY, backdrop, centre, print_field
from pbem.games.timbuktu.state import ADVENTURES
from pbem.games.timbuktu.table import Table

# For each number of tokens on a field, their radius and where they stand.
_CROWDS = {
    1: (23, [(0, 0)]),
    2: (18, [(-18, 0), (18, 0)]),
    3: (14, [(-22, -8), (0, 10), (22, -8)]),
    4: (13, [(-14, -11), (14, -11), (-14, 14), (14, 14)]),
    5: (13, [(-25, -11), (0, -11), (25, -11), (-13, 13), (13, 13)]),
    6: (13, [(-25, -11), (0, -11), (25, -11), (-25, 14), (0, 14), (25, 14)]),
}


def draw(table: Table) -> Image:
    """A new image in mode P, 720 pixels wide."""
    image = backdrop(table.track).copy()
    for field in sorted({player.field for player in table.players}):
        (x, y), kind, seats = centre(field), table.track.kinds[field], table.seats_on(field)
        print_field(image, table.track, field)
        if kind in ADVENTURES or kind == "mask":
            sprites.icon(kind, 0.5).put(image, x + 20, y - 22)
        radius, places = _CROWDS[len(seats)]
        for seat, (across, down) in zip(seats, places, strict=True):
            token = sprites.token(seat, radius, seat == table.to_move)
            token.put(image, x + across, y + BODY + down)
    return image
