"""The key to the picture, drawn with the picture's own pieces."""

from collections.abc import Iterator

from PIL.Image import Image

from pbem.games.desert import sprites
from pbem.games.desert.layout import DOWN, HEX_WIDTH
from pbem.games.desert.sprites import PALETTE, SAND, WATER
from pbem.games.desert.table import Table
from pbem.games.desert.words import initials
from pbem.rules import msg
from pbem.rules.drawing import Sprite


def legend(table: Table, seat: int | None) -> Iterator[tuple[Image, str]]:
    cells, rival, water = " ".join(table.board), 2 if seat == 1 else 1, sprites.ground(WATER)
    entries: list[tuple[object, list[Sprite], str]] = [
        (
            seat,
            [sprites.camel(f"r{seat}", initials()["r"])],
            msg("Yours: the whole hex is coloured"),
        ),
        (True, [sprites.camel(f"r{rival}")], msg("Camel, with its seat's number")),
        (True, [sprites.camel(f"R{rival}")], msg("Leader")),
        (table.recent, [sprites.halo()], msg("Just placed")),
        (table.enclosures, [sprites.flag("g", rival, "", False)], msg("Enclosed: 1 point a hex")),
        ("~" in cells, [water, sprites.token("2", WATER)], msg("Water: 1 point a dot")),
        ("()" in cells, [sprites.palm(SAND)], msg("Palm: 5 points a caravan beside it")),
        (table.position.grid.mountains, [sprites.mountain()], msg("Mountain: closed")),
        (
            table.setup.map.river,
            [sprites.edge(1, WATER, 6)],
            msg("River: 5 points a caravan across it"),
        ),
        ("~g" in cells, [water, sprites.token("g", WATER)], msg("Trade goods: 10 points a pair")),
        ("~x" in cells, [water, sprites.token("x", WATER)], msg("Token for an extra camel")),
        (table.stacks, [sprites.bazaar(15, SAND)], msg("Bazaar, with its top token")),
        (table.villages, [sprites.house("N")], msg("Village")),
    ]
    for is_there, layers, meaning in entries:
        if is_there:
            image = PALETTE.sheet(HEX_WIDTH + 8, DOWN + 8, SAND)
            for layer in layers:
                layer.put(image, image.width // 2, image.height // 2)
            yield image, meaning
