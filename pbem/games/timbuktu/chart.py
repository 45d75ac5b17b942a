"""A track solved by dynamic programming: the turns that a lone player expects still to need.

A position is a field, a number of camels and a set of cards. All positions of one field are lanes
of one large integer, so that one operation on it works on thousands of them. Value iteration
sweeps the fields until little changes or its budget is spent. It starts from a gloomy guess that
prizes camels, so that a chart which has not settled still leads towards the mask.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from pbem.games.timbuktu.state import (
    ADVENTURES,
    CHANCES,
    LONGEST_MOVE,
    ROLL_BONUS,
    ROUTES,
    Card,
    Track,
)

_BYTES = 3  # Of a lane: 15 bits for a value, 8 for weighing it by a chance, and one for comparing.
_BITS = 8 * _BYTES
_TURN = 64  # A value counts in these parts of a turn.
_NEVER = 2**15 - 1
_WEIGHTS = dict(zip(CHANCES, (7, 14, 21, 29, 36, 42, 36, 29, 21, 14, 7), strict=True))  # 256ths.
_MOST_LANES = 2304
_MOST_PURSES = 192
FINE_CAMELS = 70  # Up to so many, a chart can follow every card and every single camel.
_MOST_SWEEPS = 24  # Of at most 99 fields, and so at most 5.5 million positions in all.
_SETTLED = _TURN // 2  # A sweep is the last if no position changes this much.
_GLOOM = 350  # Turns guessed for earning a full purse. A lane holds up to 512.
_REDRAW = 1.4  # Turns to take back a card just played, which a rival may take or cover first.
_SEARCH = 3.5  # Turns of drawing for a card that may be anywhere.
_TOLL = 1.0  # Turns that an adventure field costs, if its card is not followed.


def _thriftiest(track: Track) -> float:
    """The least that a field costs."""
    return min(track.cost(n) / n for n in range(1, LONGEST_MOVE + 1))


def useful_camels(track: Track) -> int:
    """The most camels that a chart tells apart: enough to walk the whole track."""
    return max(FINE_CAMELS, ceil(_thriftiest(track) * track.mask))


class Chart:
    """The expected turns from every position. Of the cards, only those in `followed` count."""

    search = _SEARCH

    def __init__(self, track: Track, followed: tuple[Card, ...], redraw: float) -> None:
        self.track, self.bits = track, {card: 1 << n for n, card in enumerate(followed)}
        self.redraw = redraw  # Turns that it takes to get back the card of a ride.
        self.hands = 1 << len(followed)
        useful = useful_camels(track)
        self.purses = min(useful + 1, _MOST_PURSES, _MOST_LANES // self.hands)
        self.unit = ceil(useful / (self.purses - 1))  # Camels from one purse to the next.
        self.purses = ceil(useful / self.unit) + 1
        size = self.hands * self.purses * _BYTES
        self._rows = [row.to_bytes(size, "little") for row in _Solver(self).solve()]

    def standing(self, field: int, camels: int, cards: Iterable[Card]) -> float:
        """The turns needed by a player who owes nothing for leaving this field."""
        hand = 0
        for card in cards:
            hand |= self.bits.get(card, 0)
        purse = min(camels // self.unit, self.purses - 1)
        at = (purse * self.hands + hand) * _BYTES
        row = self._rows[field]
        return (row[at] + 256 * row[at + 1]) / _TURN

    def arriving(self, field: int, camels: int, cards: Iterable[Card]) -> float:
        """The turns needed after landing on this field, if its card is not followed."""
        toll = _TOLL if self.track.kinds[field] in ADVENTURES else 0
        return toll + self.standing(field, camels, cards)


class _Solver:
    """A row has a lane for each hand in each purse. Costs round up, so every plan can be paid."""

    def __init__(self, chart: Chart) -> None:
        self.chart, self.track = chart, chart.track
        self.hands, self.purses, self.unit = chart.hands, chart.purses, chart.unit
        self.purse_bits = self.hands * _BITS
        self.ones = self.lanes([1] * self.hands)
        self.all = (1 << self.purses * self.purse_bits) - 1
        self.never, self.tops = self.ones * _NEVER, self.ones << _BITS - 1
        self.holding = {
            card: self.lanes([(2**_BITS - 1) * bool(hand & bit) for hand in range(self.hands)])
            for card, bit in chart.bits.items()
        }
        self.lacking = {card: self.all ^ lanes for card, lanes in self.holding.items()}

    def lanes(self, values: list[int]) -> int:
        """A row with these values for the hands of every purse."""
        purse = b"".join(value.to_bytes(_BYTES, "little") for value in values)
        return int.from_bytes(purse * self.purses, "little")

    def least(self, one: int, other: int) -> int:
        larger = ((one | self.tops) - other) & self.tops
        return one ^ ((one ^ other) & (larger - (larger >> _BITS - 1)))

    def later(self, row: int, turns: float) -> int:
        return row + self.ones * round(turns * _TURN)

    def gaining(self, row: int, camels: int, unpaid: int) -> int:
        """Each lane's value once it has gained these camels. Who cannot pay gets `unpaid`."""
        purses = max(-self.purses, min(self.purses, camels // self.unit))
        bits = abs(purses) * self.purse_bits
        if purses <= 0:
            return (row << bits) & self.all | unpaid & (1 << bits) - 1
        fullest_that_fits = (row >> (self.purses - 1) * self.purse_bits).to_bytes(
            self.hands * _BYTES
        )
        return (
            row | int.from_bytes(fullest_that_fits * purses) << self.purses * self.purse_bits
        ) >> bits

    def spending(self, row: int, card: Card, lacking: int) -> int:
        """Each lane's value once it has played the card. Who lacks it gets `lacking`."""
        spent = (row & self.lacking[card]) << self.chart.bits[card] * _BITS
        return spent | lacking & self.lacking[card]

    def drawing(self, row: int, card: Card) -> int:
        held = row & self.holding[card]
        return held | held >> self.chart.bits[card] * _BITS

    def arrival(self, field: int, rows: list[int]) -> int:
        row = rows[field]
        if card := ADVENTURES.get(self.track.kinds[field]):
            if card not in self.holding:
                return self.least(self.later(row, _TOLL), self.never)
            return self.least(self.spending(row, card, self.later(row, _SEARCH)), self.never)
        for card, to in self.track.legs[field]:
            row = self.least(row, self.spending(rows[to], card, self.never))
            kept = self.later(rows[to], self.chart.redraw) & self.holding[card]
            row = self.least(row, kept | self.never & self.lacking[card])
        return row

    def improved(self, field: int, row: int, arrivals: list[int]) -> int:
        track, rolled = self.track, 0
        for pips, weight in _WEIGHTS.items():
            gain, to = ROLL_BONUS - track.cost(pips), field + pips
            rolled += weight * (self.gaining(arrivals[to], gain, row) if to <= track.mask else row)
        best = (rolled >> 8) & self.never
        for fields in range(1, LONGEST_MOVE + 1):
            for to, gain in (
                (field + fields, -track.cost(fields)),
                (field - fields, track.back[fields - 1]),
            ):
                if 0 <= to <= track.mask:
                    best = self.least(best, self.gaining(arrivals[to], gain, self.never))
        row = self.least(self.later(best, 1), self.never)
        for card in ROUTES.values():
            row = self.least(row, self.later(self.drawing(row, card), _SEARCH))
        return row

    def guess(self, field: int) -> int:
        """Too many turns for each field to go, and for each purse that the cheapest way lacks."""
        distance = self.track.mask - field
        needed = min(self.purses, distance * _thriftiest(self.track) / self.unit)
        rate = _GLOOM / self.purses
        turns = (1 + 1.5 * distance + rate * max(0, needed - purse) for purse in range(self.purses))
        lanes = (round(each * _TURN).to_bytes(_BYTES, "little") * self.hands for each in turns)
        return int.from_bytes(b"".join(lanes), "little")

    def solve(self) -> list[int]:
        mask = self.track.mask
        rows = [*map(self.guess, range(mask)), 0]
        arrivals = [self.arrival(field, rows) for field in range(mask + 1)]
        for _ in range(_MOST_SWEEPS):
            is_settled = True
            for field in reversed(range(mask)):
                row = self.improved(field, rows[field], arrivals)
                change = row + rows[field] - 2 * self.least(row, rows[field])
                is_settled &= not change & self.ones * (_NEVER + 1 - _SETTLED)
                rows[field] = row
                for changed in {field, *(leg.to for leg in self.track.legs[field])}:
                    arrivals[changed] = self.arrival(changed, rows)
            if is_settled:
                break
        return rows


@lru_cache(maxsize=8)
def chart_of(track: Track, followed: tuple[Card, ...], discards_on_top: bool) -> Chart:
    return Chart(track, followed, _REDRAW if discards_on_top else _SEARCH)
