"""A player that plans a few camels ahead, from what its seat can see.

For each caravan it lists short paths, and pairs of paths that could wall an area off. It then
takes the first step of the plan that earns most for each camel spent. It ends the game while
behind only when it must.
"""

from collections.abc import Iterator
from itertools import combinations
from math import tanh

from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.outlook import lead
from pbem.games.desert.position import Caravan, Position
from pbem.games.desert.state import OASIS, RIVER, Colour, Hand
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn
from pbem.rules import Dice

_TOKENS = {"1": 1.0, "2": 2.0, "3": 3.0, "g": 4.5, "x": 2.5}
_LONGEST_PATH = 6
_WALLS = 9  # Paths to the rim or a mountain that are tried in pairs.
_PATIENCE = 0.88  # What is left of a plan's worth for each camel beyond this turn.
_CONTESTED = 1.35  # The weight of points that a rival could take next.


def choose(table: Table, dice: Dice, hand: Hand | None = None) -> str:
    """Without its hand, it guesses its own score too."""
    turn = Turn(table)
    if turn.leading:
        return str(_leader(turn, dice))
    while options := turn.options():
        options = _not_losing(turn, hand, options, extra=False) or options
        if turn.demand in options:
            options = {turn.demand: options[turn.demand]}
        turn.play(_camel(turn, options, extra=False))
    if turn.ends_game and lead(turn, hand) < 0:
        turn = _playing_on(Turn(table)) or turn
    if options := _not_losing(turn, hand, turn.options(extra=True), extra=True):
        turn.play(_camel(turn, options, extra=True))
    return ", ".join(map(str, turn.played))


def _not_losing(
    turn: Turn, hand: Hand | None, options: dict[Colour, int], extra: bool
) -> dict[Colour, int]:
    """The options, less each last camel that would end the game with this seat behind."""

    def loses(colour: Colour, bit: int) -> bool:
        return lead(turn.after(Order(colour, turn.grid.name[bit], extra)), hand) < 0

    kept = {
        colour: sum(bit for bit in each(hexes) if not loses(colour, bit))
        for colour, hexes in options.items()
        if turn.supply[colour] == 1
    }
    return {colour: hexes for colour, hexes in (options | kept).items() if hexes}


def _playing_on(turn: Turn) -> Turn | None:
    """Any whole turn that leaves the game running, for when the planned one ran into a corner."""
    if turn.ends_game or (turn.demand and turn.supply[turn.demand] == 1):
        return None
    options = turn.options()
    if not options:
        return turn
    orders = (Order(c, name) for c, hexes in options.items() for name in turn.grid.names(hexes))
    return next(filter(None, (_playing_on(turn.after(order)) for order in orders)), None)


def _leader(turn: Turn, dice: Dice) -> Order:
    position, grid, options = turn.position, turn.grid, turn.options()
    villages = sum(grid.villages.values()) if position.stocked else 0
    best: tuple[float, Colour, int] | None = None
    for bit in each(next(iter(options.values()))):
        worth, seen, ring = dice.below(100) / 100, bit, bit
        crowding = dict.fromkeys(options, 0.0)
        for weight in (1.0, 0.7, 0.4, 0.2, 0.1):
            ring = grid.around(ring) & grid.land & ~seen
            seen |= ring
            water = sum(_TOKENS[position.water[hole]] for hole in each(ring & position.holes))
            worth += weight * (
                0.7 * water
                + 1.3 * OASIS * (ring & position.palms).bit_count()
                + (12 if seen & villages else 4) * (ring & position.stocked).bit_count()
                + 2 * bool(ring & grid.banks)
                + 0.25 * (ring & grid.rim).bit_count()
                - 4 * (ring & position.leaders).bit_count()
            )
            for colour in options:
                crowding[colour] += 6 * weight * (ring & position.colours[colour]).bit_count()
        colour = min(crowding, key=crowding.__getitem__)
        if best is None or worth - crowding[colour] > best[0]:
            best = worth - crowding[colour], colour, bit
    assert best is not None
    return Order(best[1], grid.name[best[2]])


def _camel(turn: Turn, options: dict[Colour, int], extra: bool) -> Order:
    position, grid, table = turn.position, turn.grid, turn.table
    contested = 0
    for caravan in position.caravans:
        if caravan[0] != turn.seat:
            contested |= position.growth(caravan)
    contested |= grid.around(contested)
    # Roughly how many more camels this seat will place.
    future = (sum(turn.supply.values()) + 5 * min(turn.supply.values())) / 3 / table.setup.players
    prized = _prized_hexes(table, position)
    now = max(1, turn.left)
    best: tuple[float, Colour, int] | None = None
    for colour, starts in options.items():
        caravan = turn.seat, colour
        each_camel = _majority_worth(position, caravan, future)
        for first, hexes in _plans(position, caravan, starts):
            camels = hexes.bit_count()
            if camels > min(turn.supply[colour], now + future):
                continue
            gain = position.appraise(caravan, hexes)
            area = sum(gain.regions)
            worth = (
                sum(_TOKENS[token] for token in gain.water)
                + OASIS * gain.oases
                + RIVER * gain.river
                + sum(token for _, token in gain.bazaars)
                + position.area_points(area)
            ) * (_CONTESTED if hexes & contested else 1)
            worth += 0.6 * (hexes & prized).bit_count()
            rate = worth * _PATIENCE ** max(0, camels - now) / (camels + 0.15) + each_camel
            if best is None or rate > best[0]:
                best = rate, colour, first
    assert best is not None
    return Order(best[1], grid.name[best[2]], extra)


def _prized_hexes(table: Table, position: Position) -> int:
    """Where a camel counts for a nomad."""
    grid = position.grid
    hexes = {
        "river": grid.banks,
        "mountain": grid.around(grid.mountains),
        "rim": grid.rim,
        "palms": grid.around(position.palms),
        "water": position.holes,
    }
    prized = 0
    for nomad in table.nomads:
        prized |= hexes.get(nomad, 0)
    return prized


def _majority_worth(position: Position, caravan: Caravan, future: float) -> float:
    """What one more camel adds to the chance of the largest-caravan award, in points."""
    seat, colour = caravan
    rivals = [h.bit_count() for (s, c), h in position.caravans.items() if c == colour and s != seat]
    lead = position.caravans[caravan].bit_count() - max(rivals)
    doubt = 1 + future / 7
    return 8 * (tanh((lead + 1) / doubt) - tanh(lead / doubt)) * min(1, 0.25 + 3 / (future + 1))


def _plans(position: Position, caravan: Caravan, starts: int) -> Iterator[tuple[int, int]]:
    """Sets of hexes to build on, each with the hex to begin at."""
    grid, room = position.grid, position.room(caravan)
    own = position.caravans[caravan]
    fence = grid.rim | grid.around(grid.mountains)
    trade = grid.around(position.stocked)
    villages = sum(grid.villages.values()) if position.stocked else 0
    goals = position.holes | grid.around(position.palms) | trade | villages
    if not position.crosses(own):
        goals |= grid.banks
    # For each hex reached: the water on the best shortest path, its first hex, and all its hexes.
    layer = {bit: (_TOKENS.get(position.water.get(bit, ""), 0), bit, bit) for bit in each(starts)}
    seen, walls, to_bazaars, to_villages = starts, [], [], []
    for length in range(1, _LONGEST_PATH + 1):
        following: dict[int, tuple[float, int, int]] = {}
        for bit, (water, first, path) in layer.items():
            if length <= 2 or bit & (goals | fence):
                yield first, path
            if bit & fence and not path & ~bit & fence:
                walls.append((first, path))
            if bit & trade:
                to_bazaars.append((first, path))
            if bit & villages:
                to_villages.append((first, path))
            for step in each(grid.around(bit) & room & ~seen):
                total = water + _TOKENS.get(position.water.get(step, ""), 0)
                if step not in following or total > following[step][0]:
                    following[step] = total, first, path | step
        layer = following
        seen |= sum(layer)
    for (first, one), (_, other) in combinations(walls[:_WALLS], 2):
        yield first, one | other
    for first, one in to_bazaars[:3]:
        for _, other in to_villages[:3]:
            yield first, one | other
