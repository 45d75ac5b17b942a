"""The track as a picture: the tokens of one game, laid on its track's backdrop."""

from PIL.Image import Image

from pbem.games.timbuktu import moves, sprites
from pbem.games.timbuktu.backdrop import BODY, backdrop, print_field
from pbem.games.timbuktu.layout import FIELD_HEIGHT, centre
from pbem.games.timbuktu.sprites import put
from pbem.games.timbuktu.state import ADVENTURES, Hand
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


def draw(table: Table, seat: int | None = None, hand: Hand | None = None) -> Image:
    """A new image in mode P, for the seat that holds this hand or for a spectator."""
    image = backdrop(table.track).copy()
    if seat:
        put(sprites.halo(seat), image, *centre(table.players[seat - 1].field))
    for field in sorted({player.field for player in table.players}):
        _put_tokens(image, table, field)
    if hand and seat == table.to_move:
        for field in {moves.target(hand, o) for o in moves.legal(table, hand) if o.fields}:
            x, y = centre(field)
            put(sprites.distance(field - hand.field), image, x, y + FIELD_HEIGHT // 2 + 2)
    return image


def _put_tokens(image: Image, table: Table, field: int) -> None:
    (x, y), kind, seats = centre(field), table.track.kinds[field], table.seats_on(field)
    print_field(image, table.track, field)
    if kind in ADVENTURES or kind == "mask":
        put(sprites.icon(kind, 0.5), image, x + 20, y - 22)
    radius, places = _CROWDS[len(seats)]
    for seat, (across, down) in zip(seats, places, strict=True):
        put(sprites.token(seat, radius, seat == table.to_move), image, x + across, y + BODY + down)
