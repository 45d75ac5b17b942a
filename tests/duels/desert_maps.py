"""Random Desert maps, to test a bot on boards that it was not tuned for."""

import random

from pbem.games.desert.maps import Map, hex_name, neighbours

Place = tuple[int, int]


def generated(seed: str, players: int) -> Map:
    """A map of about the built-in size, with a ragged rim, ranges, villages and often a river."""
    chance = random.Random(seed)
    width = chance.randint(13, 19)
    height = round((210 if players <= 3 else 275) * chance.uniform(0.85, 1.15) / width)
    places = [(column, row) for row in range(height) for column in range(width)]
    edge = [(c, r) for c, r in places if c in (0, width - 1) or r in (0, height - 1)]
    cells = dict.fromkeys(places, ".") | dict.fromkeys(chance.sample(edge, len(edge) // 4), "#")
    for _ in range(chance.randint(0, 2)):
        place = chance.randint(3, width - 4), chance.randint(3, height - 4)
        for _ in range(chance.randint(3, 7)):
            cells[place] = "#"
            place = chance.choice([near for near in neighbours(*place) if near in cells])
    for symbol, count, gap in (("O", 6, 3), ("B", 3, 2)):
        for place in chance.sample(places, len(places)):
            clear = all(cells.get(near) == "." for near in _within(place, 1))
            apart = not any(cells.get(near) in ("O", "B") for near in _within(place, gap))
            if count and clear and apart:
                cells[place], count = symbol, count - 1
    sand = [place for place in places if cells[place] == "."]
    cells |= dict.fromkeys(chance.sample(sand, len(sand) // 6), "w")
    shore = [place for place in edge if cells[place] != "#"]
    villages = {
        f"village {number}": tuple(hex_name(*p) for p in shore if p in _within(centre, 1))
        for number, centre in enumerate(chance.sample(shore, 4), 1)
    }
    bank = chance.randint(width // 3, 2 * width // 3)
    river = tuple(
        (hex_name(bank, row), hex_name(*near))
        for row in range(height)
        for near in neighbours(bank, row)
        if near[0] > bank and "#" not in (cells[bank, row], cells.get(near, "#"))
    )
    rows = tuple("".join(cells[c, r] for c in range(width)) for r in range(height))
    return Map(rows, river=river if chance.random() < 0.5 else (), villages=villages)


def _within(place: Place, steps: int) -> set[Place]:
    found = {place}
    for _ in range(steps):
        found |= {near for known in found for near in neighbours(*known)}
    return found
