"""Values the nodes of one search, and counts them against its budget."""

from math import sqrt
from operator import mul
from typing import NamedTuple

from pbem.games.desert.hard import estimate
from pbem.games.desert.hard.estimate import Prospects, Weights
from pbem.games.desert.hard.memory import blur
from pbem.games.desert.hard.node import Move, Node
from pbem.games.desert.hard.prospects import Prospect, prospect
from pbem.games.desert.hard.walls import Water, walls_of
from pbem.games.desert.position import Caravan, Position

LEAST_DOUBT = 3  # In points: how far off any forecast may be.
_DECISIVE = 100  # Added for ending the game with a sure win, and taken off for a likely loss.


class Judged(NamedTuple):
    value: float  # The log-odds that the seat whose turn this is wins.
    node: Node
    prospects: Prospects
    scores: list[float]
    doubt: float

    def value_for(self, seat: int, least_doubt: float = 0) -> float:
        return estimate.log_odds(self.scores, seat, max(self.doubt, least_doubt))


class Judge:
    """Walls are planned once, at the root. Later nodes check which of them can still be built."""

    def __init__(self, root: Node, weights: Weights, budget: int) -> None:
        position = root.position
        self.weights, self.budget = weights, budget
        self.water, self._blur = Water(position), blur(root.table)
        self.walls = {c: walls_of(position, c, self.water) for c in position.caravans}
        self._blends: dict[float, tuple[list[float], list[float]]] = {}
        self._known: dict[tuple[int, ...], Prospect] = {}
        prospects = {c: prospect(position, c, w, self.water) for c, w in self.walls.items()}
        self.root = self.begin(root, prospects)

    def begin(self, node: Node, prospects: Prospects) -> Judged:
        """Value the start of a turn as if its seat passed, to measure its camels against."""
        return self._value(node, prospects)

    def camel(self, parent: Judged, move: Move) -> Judged:
        node = parent.node.with_camel(move)
        return self._value(node, self._revised(parent, node, move))

    def leader(self, parent: Judged, move: Move, with_walls: bool) -> Judged:
        node = parent.node.with_leader(move)
        caravan = node.seat, move.colour
        walls = walls_of(node.position, caravan, self.water) if with_walls else []
        prospects = self._revised(parent, node, move)
        prospects[caravan] = prospect(node.position, caravan, walls, self.water)
        return self._value(node, prospects)

    def _revised(self, parent: Judged, node: Node, move: Move) -> Prospects:
        """The parent's prospects, with those that the new piece touches worked out again."""
        before, position = parent.node.position, node.position
        taken = move.bit | position.enclosed ^ before.enclosed
        if position.stock != before.stock:
            taken = position.grid.land
        barred = taken | position.grid.around(move.bit)
        prospects = parent.prospects.copy()
        for caravan, old in parent.prospects.items():
            if old.zone & (barred if caravan[1] == move.colour else taken):
                prospects[caravan] = self._prospect(position, caravan, old.zone | old.reach[3])
        return prospects

    def _prospect(self, position: Position, caravan: Caravan, near: int) -> Prospect:
        """A caravan's prospect, which is reused wherever the hexes `near` it are the same."""
        key = (
            position.caravans[caravan],
            position.room(caravan) & near,
            position.camels & near,
            *position.stock.values(),
        )
        if key not in self._known:
            self._known[key] = prospect(position, caravan, self.walls[caravan], self.water)
        return self._known[key]

    def _value(self, node: Node, prospects: Prospects) -> Judged:
        self.budget -= 1
        if node.over:
            return self._final(node, prospects)
        turns = round(4 * estimate.turns_left(node)) / 4
        if turns not in self._blends:
            self._blends[turns] = (
                estimate.blend(self.weights, turns, moves_next=False),
                estimate.blend(self.weights, turns, moves_next=True),
            )
        blends, following = self._blends[turns], node.seat % len(node.purses)
        scores = estimate.banked(node)
        for index, amounts in enumerate(estimate.terms(node, prospects, self.water)):
            scores[index] += sum(map(mul, amounts, blends[index == following]))
        doubt = LEAST_DOUBT + 1.2 * sqrt(turns)
        return Judged(estimate.log_odds(scores, node.seat, doubt), node, prospects, scores, doubt)

    def _final(self, node: Node, prospects: Prospects) -> Judged:
        scores, doubt = node.final_scores(), 0.4 + self._blur / 4
        lead = scores[node.seat - 1] - max(scores[: node.seat - 1] + scores[node.seat :])
        value = estimate.log_odds(scores, node.seat, doubt)
        value += _DECISIVE * ((lead > self._blur) - (lead < 0))
        return Judged(value, node, prospects, scores, doubt)
