"""One player's next turns, searched with the pile as it is remembered and ending on the chart."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.games.timbuktu.chart import Chart
from pbem.games.timbuktu.state import ADVENTURES, CHANCES, LONGEST_MOVE, ROLL_BONUS, Card, Leg

Pile = tuple[Card | None, ...]  # Its top cards, as far as they matter. None is not known.
PILE_DEPTH = 6
_SPARE = 0.15  # Turns that a second card of a kind is worth.


class Spot(NamedTuple):
    field: int
    camels: int
    cards: tuple[Card, ...]  # Sorted.
    paid: bool
    pile: Pile


class Outlook:
    def __init__(self, chart: Chart, discards_on_top: bool) -> None:
        self.chart, self.track, self.on_top = chart, chart.track, discards_on_top
        self._tolls = [ADVENTURES.get(kind) for kind in self.track.kinds]
        self._known: dict[tuple[Spot, int], float] = {}

    def owed(self, spot: Spot) -> Card | None:
        return None if spot.paid else self._tolls[spot.field]

    def is_stranded(self, spot: Spot) -> bool:
        return (card := self.owed(spot)) is not None and card not in spot.cards

    def playing(self, spot: Spot, card: Card, field: int) -> Spot:
        index = spot.cards.index(card)
        cards = spot.cards[:index] + spot.cards[index + 1 :]
        pile = (card, *spot.pile) if self.on_top else (*spot.pile, card)
        return Spot(field, spot.camels, cards, True, pile[:PILE_DEPTH])

    def leaving(self, spot: Spot) -> Spot:
        return self.playing(spot, card, spot.field) if (card := self.owed(spot)) else spot

    def drawing(self, spot: Spot, card: Card | None) -> Spot:
        cards = tuple(sorted((*spot.cards, card))) if card else spot.cards
        return Spot(spot.field, spot.camels, cards, spot.paid, spot.pile[1:])

    def landing(self, spot: Spot, fields: int, gain: int) -> Spot | None:
        """Where a player who has paid to leave ends up, if the move can be made."""
        field, camels = spot.field + fields, spot.camels + gain
        if camels < 0 or not 0 <= field <= self.track.mask:
            return None
        return Spot(field, camels, spot.cards, False, spot.pile)

    def move(self, spot: Spot, fields: int) -> Spot | None:
        gain = -self.track.cost(fields) if fields > 0 else self.track.back[-fields - 1]
        return self.landing(spot, fields, gain)

    def rolls(self, spot: Spot) -> Iterator[tuple[float, Spot | None]]:
        for pips, chance in CHANCES.items():
            yield chance, self.landing(spot, pips, ROLL_BONUS - self.track.cost(pips))

    def ride(self, spot: Spot, leg: Leg) -> Spot:
        return self.playing(spot, leg.card, leg.to)

    def ends(self, spot: Spot) -> list[Spot]:
        """Where a turn that has landed here may end."""
        legs = self.track.legs[spot.field]
        return [spot, *(self.ride(spot, leg) for leg in legs if leg.card in spot.cards)]

    def turns(self, spot: Spot, depth: int) -> float:
        """The turns still needed from the start of one, searching `depth` of them."""
        if spot.field == self.track.mask:
            return 0
        if (turns := self._known.get((spot, depth))) is None:
            turns = self._known[spot, depth] = self._work_out(spot, depth)
        return turns

    def after_landing(self, spot: Spot, depth: int) -> float:
        if not self.track.legs[spot.field]:
            return self.turns(spot, depth)
        return min(self.turns(end, depth) for end in self.ends(spot))

    def _work_out(self, spot: Spot, depth: int) -> float:
        if (card := self.owed(spot)) and card not in spot.cards:
            return self._stranded(spot, card, depth)
        free = self.leaving(spot)
        if not depth:
            best = self._charted(free)
            if free is spot and spot.pile and (top := spot.pile[0]) and top not in spot.cards:
                best = min(best, self.chart.redraw + self._charted(self.drawing(spot, top)))
            return best
        best = sum(
            chance * (self.after_landing(to, depth - 1) if to else self.turns(free, depth - 1))
            for chance, to in self.rolls(free)
        )
        for fields in range(-LONGEST_MOVE, LONGEST_MOVE + 1):
            if fields and (to := self.move(free, fields)):
                best = min(best, self.after_landing(to, depth - 1))
        if spot.pile and spot.pile[0]:
            best = min(best, self.turns(self.drawing(spot, spot.pile[0]), depth - 1))
        return 1 + best

    def _charted(self, spot: Spot) -> float:
        turns = self.chart.standing(spot.field, spot.camels, spot.cards)
        spares = min(len(spot.cards) - len(set(spot.cards)), 3)
        return turns - _SPARE * spares * min(1, (turns - 1) / 6)

    def _stranded(self, spot: Spot, card: Card, depth: int) -> float:
        """Draw through the known cards. If the one needed is not among them, search for it."""
        draws = 0.0
        while spot.pile and (top := spot.pile[0]) and card not in spot.cards:
            spot, draws = self.drawing(spot, top), draws + 1
        if card not in spot.cards:
            spot, draws = self.drawing(spot, card), draws / 2 + self.chart.search
        return draws + self.turns(spot, depth)
