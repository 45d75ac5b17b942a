"""Points: chips taken in play, and the awards at the end."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.desert import words
from pbem.games.desert.position import Position
from pbem.games.desert.state import COLOURS, OASIS, RIVER, Enclosure, Nomad, Player, Rival


class Race(NamedTuple):
    name: str
    goal: str
    values: list[int]  # In seat order.


def race(
    nomad: Nomad, position: Position, players: Sequence[Rival], enclosures: Sequence[Enclosure]
) -> Race:
    grid = position.grid

    def value(player: Rival) -> int:
        caravans = [hexes for (seat, _), hexes in position.caravans.items() if seat == player.seat]
        camels, sizes = sum(caravans), [hexes.bit_count() for hexes in caravans]
        return {
            "oases": player.oases,
            "river": (camels & grid.banks).bit_count(),
            "mountain": (camels & grid.around(grid.mountains)).bit_count(),
            "rim": (camels & grid.rim).bit_count(),
            "palms": (camels & grid.around(position.palms)).bit_count(),
            "water": player.water_tokens,
            "area": _area(position, player.seat).bit_count(),
            "enclosures": sum(enclosure.seat == player.seat for enclosure in enclosures),
            "long": max(sizes, default=0),
            "even": min(sizes, default=0),
        }[nomad]

    return Race(words.NOMAD[nomad], words.GOAL[nomad], [value(player) for player in players])


def _area(position: Position, seat: int) -> int:
    return sum(hexes for (owner, _), hexes in position.areas.items() if owner == seat)


def award(values: Sequence[int], seat: int, zero_ties: bool = True) -> int:
    """10 for the best value, or 5 each if tied. Without `zero_ties`, zero wins nothing."""
    if values[seat - 1] < max(values) or not (zero_ties or max(values)):
        return 0
    return 10 if values.count(max(values)) == 1 else 5


def chip_points(player: Player) -> dict[str, int]:
    return {
        "water": sum(player.water),
        "oases": OASIS * player.oases,
        "river": RIVER * player.rivers,
        "bazaars": sum(player.bazaars),
    }


def end_points(
    position: Position,
    players: Sequence[Rival],
    races: Sequence[Race],
    seat: int,
    zero_ties: bool = True,
) -> dict[str, int]:
    points = {
        "enclosed hexes": position.area_points(_area(position, seat)),
        "trade goods": players[seat - 1].goods // 2 * 10,
    }
    for colour in COLOURS:
        sizes = [position.caravans.get((p.seat, colour), 0).bit_count() for p in players]
        points[f"largest {colour} caravan"] = award(sizes, seat, zero_ties=False)
    return points | {f"{name} nomad": award(values, seat, zero_ties) for name, _, values in races}
