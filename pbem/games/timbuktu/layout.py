"""Where each field lies on the picture, which is the same for every viewer. Needs no Pillow.

Lengths are in units, of which the picture is 720 wide.
"""

from pbem.games.timbuktu.state import Track
from pbem.games.timbuktu.table import PER_ROW, place_of

WIDTH = 720
ACROSS, DOWN = 87, 104  # To the next column, and row.
FIELD_WIDTH, FIELD_HEIGHT = 76, 74
TOP = 56
_LEFT = (WIDTH - (PER_ROW - 1) * ACROSS) // 2


def centre(field: int) -> tuple[int, int]:
    column, row = place_of(field)
    return _LEFT + column * ACROSS, TOP + (row + 1) * DOWN


def height_of(track: Track) -> int:
    return centre(track.mask)[1] + TOP


def places(track: Track) -> dict[int, tuple[float, float, float, float]]:
    """Each field's centre, width and height, as fractions of the picture's width and height."""
    height = height_of(track)
    return {
        field: (x / WIDTH, y / height, FIELD_WIDTH / WIDTH, FIELD_HEIGHT / height)
        for field, (x, y) in enumerate(map(centre, range(track.mask + 1)))
    }
