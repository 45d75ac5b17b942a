"""Each seat's likely final score: what it has won, and its prospects times their weights."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, log, sqrt
from operator import mul

from pbem.games.desert.hard.node import Node
from pbem.games.desert.hard.prospects import FARTHEST_TRADE, SIGHT, Prospect
from pbem.games.desert.hard.walls import Water
from pbem.games.desert.position import Caravan
from pbem.games.desert.state import COLOURS, Nomad

Prospects = dict[Caravan, Prospect]
Weights = Mapping[str, Sequence[float]]

# The turns left for each seat at which a term has a weight. In between, weights are interpolated.
STAGES = (1, 4, 10, 22)
# A number in a term's name is the camels needed. "lost", "open" and "safe" say how near a rival is.
TERMS = (
    *(f"water {n} {race}" for n in range(1, 5) for race in ("lost", "open", "safe")),
    *(f"oasis {n} {race}" for n in range(1, SIGHT + 1) for race in ("open", "safe")),
    *(f"river {n}" for n in range(1, SIGHT + 1)),
    *(f"trade {n}" for n in range(1, FARTHEST_TRADE + 1)),
    *(f"wall {n} {race}" for n in ("1", "2", "3+") for race in ("lost", "open", "safe")),
    *("wall fallback", "wall second", "land near", "land far", "land rim", "room"),
    *("largest now", "largest soon", "largest later", "settled", "nomads now", "nomads later"),
    *("odd good", "extra camels", "tempo"),
)
_OASIS, _RIVER, _TRADE, _WALL, _FALLBACK, _SECOND = map(
    TERMS.index,
    ("oasis 1 open", "river 1", "trade 1", "wall 1 lost", "wall fallback", "wall second"),
)
# How much a nomad's count varies in play, compared with a caravan's size.
_SWING: dict[Nomad, float] = {"oases": 0.5, "area": 3.0, "enclosures": 0.5, "even": 0.6}


def turns_left(node: Node) -> float:
    """Roughly how many more turns each seat has. One short colour ends a game sooner."""
    supply = node.supply.values()
    least = min(supply)
    return least * (2.5 + 10 * least / sum(supply)) / (2 * len(node.purses))


@lru_cache(maxsize=4096)
def stage_shares(turns: float) -> tuple[float, ...]:
    """How much each of the stages counts with so many turns left."""
    shares = [0.0] * len(STAGES)
    turns = min(max(turns, STAGES[0]), STAGES[-1])
    late = max(i for i, stage in enumerate(STAGES[:-1]) if stage <= turns)
    shares[late + 1] = (turns - STAGES[late]) / (STAGES[late + 1] - STAGES[late])
    shares[late] = 1 - shares[late + 1]
    return tuple(shares)


def blend(weights: Weights, turns: float, moves_next: bool) -> list[float]:
    """Each term's weight. The last number of a term's row is added for the seat to move."""
    shares = (*stage_shares(turns), moves_next)
    return [sum(map(mul, weights[term], shares)) for term in TERMS]


def banked(node: Node) -> list[float]:
    return [purse.chips + purse.area + purse.goods // 2 * 10 for purse in node.purses]


def terms(node: Node, prospects: Prospects, water: Water) -> list[list[float]]:
    """Each seat's amount of each of `TERMS`."""
    seats = range(len(node.purses))
    holes, rim = node.position.holes, node.position.grid.rim
    mine: list[list[Prospect]] = [[] for _ in seats]
    for (seat, _), caravan in prospects.items():
        mine[seat - 1].append(caravan)
    reach = [_joined([caravan.reach for caravan in caravans]) for caravans in mine]
    contests = _contests(node, prospects)
    amounts = []
    for seat in seats:
        own = reach[seat]
        rivals = reach[1 - seat] if len(seats) == 2 else _joined(reach[:seat] + reach[seat + 1 :])
        row: list[float] = []
        nearer = sooner = 0
        for camels in range(4):
            ring = own[camels] & holes & ~nearer
            lost, safe = ring & sooner, ring & ~rivals[camels + 1]
            row += water[lost], water[ring ^ lost ^ safe], water[safe]
            nearer, sooner = own[camels], rivals[camels]
        row += [0.0] * (_SECOND + 1 - _OASIS)
        room = 0
        for caravan in mine[seat]:
            _add_prizes(row, caravan, rivals)
            room += caravan.room if caravan.room < 6 else 6
        near = own[0] & ~rivals[0] | own[1] & ~rivals[1]
        land = near | own[2] & ~rivals[2] | own[3] & ~rivals[3] | own[4] & ~rivals[4]
        purse = node.purses[seat]
        row += near.bit_count(), (land ^ near).bit_count(), (land & rim).bit_count(), room
        row += contests[seat]
        row += purse.goods % 2, purse.extras, 1
        amounts.append(row)
    return amounts


def _joined(reaches: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The hexes that any of these gets to within one camel, and so on up to five."""
    one = two = three = four = five = 0
    for reach in reaches:
        one |= reach[0]
        two |= reach[1]
        three |= reach[2]
        four |= reach[3]
        five |= reach[4]
    return one, two, three, four, five


def _add_prizes(row: list[float], caravan: Prospect, rivals: Sequence[int]) -> None:
    for camels, entries in caravan.oases:
        contested = entries & rivals[camels if camels < 4 else 4] == entries
        row[_OASIS + 2 * camels - 1 - (contested and entries.bit_count() < 3)] += 1
    if caravan.river:
        row[_RIVER + caravan.river - 1] += 1
    for camels, points in caravan.trade:
        row[_TRADE + camels - 1] += points
    if caravan.walls:
        worth, camels, span = caravan.walls[0]
        race = 0 if span & rivals[0] else 1 if span & rivals[1] else 2
        row[_WALL + (3 * camels - 3 if camels < 3 else 6) + race] += worth
        row[_SECOND] += caravan.second_wall
        threatened = rivals[1]
        for worth, _, span in caravan.walls:
            if not span & threatened:
                row[_FALLBACK] += worth
                break


def _contests(node: Node, prospects: Prospects) -> list[list[float]]:
    """Each seat's points from largest caravans and from nomads, at several levels of doubt."""
    players = len(node.purses)
    sizes = {colour: [(-99, 0)] * players for colour in COLOURS}
    for (seat, colour), caravan in prospects.items():
        sizes[colour][seat - 1] = caravan.size, caravan.room
    shares = [_largest(tuple(rivals), node.supply[colour]) for colour, rivals in sizes.items()]
    for index, nomad in enumerate(node.table.nomads):
        shares.append(_nomad(tuple([purse.races[index] for purse in node.purses]), nomad))
    points = [sum(column) for column in zip(*shares, strict=True)]
    return [points[seat::players] for seat in range(players)]


@lru_cache(maxsize=4096)
def _largest(caravans: tuple[tuple[int, int], ...], supply: int) -> tuple[float, ...]:
    """One colour's award, from each caravan's size and room. A short supply makes a lead safer."""
    limits = [size + min(room, supply) for size, room in caravans]
    none = [0.0] * len(caravans)
    settled = [10.0 * (size > sorted(limits)[-2]) for size, _ in caravans]
    if any(settled):
        return (*none * 3, *settled, *none * 2)
    strengths = [size + min(room, supply, 6) / 3 for size, room in caravans]
    shrink = sqrt(min(supply, 9) / 9)
    shares = [p for doubt in (0.7, 1.7, 4) for p in _award(strengths, doubt * shrink)]
    return (*shares, *none * 3)


@lru_cache(maxsize=4096)
def _nomad(counts: tuple[int, ...], nomad: Nomad) -> tuple[float, ...]:
    shares = [p for doubt in (0.8, 3) for p in _award(counts, doubt * _SWING.get(nomad, 1))]
    return (*[0.0] * 4 * len(counts), *shares)


def _award(counts: Sequence[float], doubt: float) -> list[float]:
    """Ten points, shared by each seat's chance of having the most at the end."""
    best = max(counts)
    odds = [exp((count - best) / doubt) for count in counts]
    return [10 * chance / sum(odds) for chance in odds]


def log_odds(scores: Sequence[float], seat: int, doubt: float) -> float:
    """The log-odds that this seat wins, if each score may be off by about `doubt`."""
    rivals = [*scores[: seat - 1], *scores[seat:]]
    best = max(rivals)
    crowd = log(sum([exp((score - best) / doubt) for score in rivals]))
    return (scores[seat - 1] - best) / doubt - crowd
