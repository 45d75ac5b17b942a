"""A position of the search: the board, what each seat has won, and the turn that is running."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbem.games.desert import scoring
from pbem.games.desert.grid import each
from pbem.games.desert.position import Caravan, Gain, Position
from pbem.games.desert.state import COLOURS, Colour, Djinn, Nomad
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn


class Move(NamedTuple):
    colour: Colour
    bit: int
    extra: bool = False


class Purse(NamedTuple):
    """What one seat has won."""

    chips: float
    area: int
    goods: int
    extras: int
    races: tuple[int, ...]  # Its count for each nomad.


@dataclass(slots=True)
class Node:
    """Never changed once it is made. A djinn that is not yet revealed is taken to ask nothing."""

    table: Table  # Where the search began.
    position: Position
    supply: dict[Colour, int]
    purses: list[Purse]
    djinn: Djinn | None
    camel_turns: int
    seat: int
    left: int
    demand: Colour | None
    moves: tuple[Move, ...] = ()  # Those of the running turn.
    over: bool = False

    def options(self, extra: bool = False) -> list[Move]:
        """The camels that may come next. An extra camel always comes last."""
        if self.over or not (self._may_buy_extra() if extra else self.left):
            return []
        growth = {c: hexes for c in COLOURS if (hexes := self.position.growth((self.seat, c)))}
        if self.demand and self.left == 1:
            growth = {self.demand: growth.get(self.demand, 0)}
        elif self.demand:
            growth = {c: h for c, h in growth.items() if c == self.demand or self.supply[c] > 1}
        elif self.djinn and not extra:
            growth = {c: h for c, h in growth.items() if self.djinn != f"no {c}"} or growth
        return [Move(colour, bit, extra) for colour, hexes in growth.items() for bit in each(hexes)]

    def could_use_up(self, colour: Colour) -> bool:
        """Whether the running turn has enough camels left to place the last of this colour."""
        return self.supply[colour] <= self.left + self._may_buy_extra()

    def _may_buy_extra(self) -> bool:
        return self.purses[self.seat - 1].extras > 0 and not any(m.extra for m in self.moves)

    def with_camel(self, move: Move) -> Node:
        colour, seat = move.colour, self.seat
        position, purses = self.position.copy(), self.purses.copy()
        gain = position.put_camel((seat, colour), move.bit)
        purses[seat - 1] = self._paid(position, move, gain)
        return Node(
            self.table,
            position,
            self.supply | {colour: self.supply[colour] - 1},
            purses,
            self.djinn,
            self.camel_turns,
            seat,
            0 if move.extra else self.left - 1,
            None if colour == self.demand else self.demand,
            (*self.moves, move),
            self.supply[colour] == 1,
        )

    def with_leader(self, move: Move) -> Node:
        position = self.position.copy()
        position.put_leader((self.seat, move.colour), move.bit)
        return Node(
            self.table, position, self.supply, self.purses, None, 0, self.seat, 0, None, (move,)
        )

    def _paid(self, position: Position, move: Move, gain: Gain) -> Purse:
        """The mover's purse once it has this gain."""
        purse = self.purses[self.seat - 1]
        races = purse.races and tuple(
            _count(nomad, count, position, (self.seat, move.colour), move.bit, gain)
            for nomad, count in zip(self.table.nomads, purse.races, strict=True)
        )
        return Purse(
            purse.chips + gain.points,
            purse.area + position.area_points(sum(gain.regions)),
            purse.goods + gain.water.count("g"),
            purse.extras + gain.water.count("x") - move.extra,
            races,
        )

    def next_turn(self) -> Node:
        """The start of the next seat's turn, skipping those that cannot place."""
        position, setup = self.position, self.table.setup
        djinn = None if self._calls_djinn() else self.djinn
        seat, turns, over = self.seat, self.camel_turns, True
        for _ in setup.seats:
            seat, turns = seat % setup.players + 1, turns + 1
            if any(position.growth((seat, colour)) for colour in COLOURS):
                over = False
                break
        left = 1 if turns < setup.short_opening else {"one": 1, "three": 3}.get(djinn or "", 2)
        demand = next((c for c in COLOURS if djinn == c and position.growth((seat, c))), None)
        return Node(
            self.table, position, self.supply, self.purses, djinn, turns, seat, left, demand,
            over=over,
        )  # fmt: skip

    def _calls_djinn(self) -> bool:
        """Whether a camel of this turn is the first of its caravan beside a palm."""
        position, around = self.position, self.position.grid.around
        new = sum(move.bit for move in self.moves)
        for move in self.moves:
            old = position.caravans[self.seat, move.colour] & ~new
            if around(move.bit) & position.palms & ~around(old):
                return True
        return False

    def final_scores(self) -> list[float]:
        """Each seat's points if the game ends here."""
        position, setup = self.position, self.table.setup
        scores = [purse.chips + purse.goods // 2 * 10 for purse in self.purses]
        for (seat, _), area in position.areas.items():
            scores[seat - 1] += position.area_points(area)
        contests = [
            ([position.caravans.get((seat, c), 0).bit_count() for seat in setup.seats], False)
            for c in COLOURS
        ]
        races = zip(*(purse.races for purse in self.purses), strict=True)
        contests += [(list(counts), setup.zero_ties) for counts in races]
        return [
            score + sum(scoring.award(counts, seat, zero_ties) for counts, zero_ties in contests)
            for seat, score in enumerate(scores, 1)
        ]


def root(table: Table, chips: Sequence[float]) -> Node:
    """The node of the turn that is due. `chips` has each seat's points so far."""
    turn, position = Turn(table), table.position
    areas = [0] * len(chips)
    for (seat, _), area in position.areas.items():
        areas[seat - 1] += position.area_points(area)
    purses = [
        Purse(chips[i], areas[i], p.goods, p.extras, tuple(race.values[i] for race in table.races))
        for i, p in enumerate(table.players)
    ]
    return Node(
        table, position, table.supply, purses, table.djinn, table.camel_turns, turn.seat,
        turn.quota, turn.demand,
    )  # fmt: skip


def _count(
    nomad: Nomad, before: int, position: Position, caravan: Caravan, bit: int, gain: Gain
) -> int:
    """A seat's count for a nomad, once this camel stands."""
    grid = position.grid
    match nomad:
        case "oases":
            return before + gain.oases
        case "river":
            return before + bool(bit & grid.banks)
        case "mountain":
            return before + bool(grid.around(bit) & grid.mountains)
        case "rim":
            return before + bool(bit & grid.rim)
        case "palms":
            return before + bool(grid.around(bit) & position.palms)
        case "water":
            return before + len(gain.water)
        case "area":
            return before + sum(gain.regions).bit_count()
        case "enclosures":
            return before + len(gain.regions)
        case "long":
            return max(before, position.caravans[caravan].bit_count())
        case "even":
            return min(h.bit_count() for (s, _), h in position.caravans.items() if s == caravan[0])
