"""The hard bot: it plays the order with the best chance of finishing before every rival.

`chart` solves the track for a lone player, `memory` recalls the cards, and `outlook` searches the
next turns with both. This file adds the race: kicks given and risked, what the rivals do to the
pile, and the odds that follow from everyone's turns to go.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from pbem.games.timbuktu import moves
from pbem.games.timbuktu.chart import FINE_CAMELS, chart_of, useful_camels
from pbem.games.timbuktu.memory import Memory, recall
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.outlook import PILE_DEPTH, Outlook, Spot
from pbem.games.timbuktu.state import CARDS, CHANCES, LONGEST_MOVE, ROUTES, Hand
from pbem.games.timbuktu.table import Table
from pbem.rules import Dice, SeenTurn


class Style(NamedTuple):
    """What self-play tunes: see benchmarks/timbuktu_duel.py."""

    depth: int = 1  # Own turns searched after the one being chosen.
    spread: float = 0.45  # How unsure a race is, for the root of the turns that it has left.
    trust: float = 0.7  # The chance that a rival leaves the top of the pile alone.
    malice: float = 1.0  # What a rival would give, in its own turns, to cost us one.
    caution: float = 1.0  # How much of the risk of a kick is heeded.


TUNED = Style()
_USUAL_CAMELS = 21  # At the start.
# After so many lengths of a lone player's race, it stops fearing kicks, and then giving them.
_PATIENCE, _GRUDGE = 2, 5


def choose(
    table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice, style: Style = TUNED
) -> Order:
    orders = moves.legal(table, hand)
    if len(orders) == 1:
        return orders[0]
    # On a dear or long track, the chart's room is better spent on camels than on cards.
    followed = CARDS if useful_camels(table.track) <= FINE_CAMELS else tuple(ROUTES.values())
    chart = chart_of(table.track, followed, table.discards_on_top)
    outlook = Outlook(chart, table.discards_on_top)
    # Two bots could wait for ever for fear of a kick, or kick each other for ever.
    usual = min(chart.standing(0, _USUAL_CAMELS, CARDS), table.track.mask / 3) * len(table.players)
    if len(past) > _PATIENCE * usual:
        style = style._replace(caution=0)
    race = _Race(table, hand, recall(table, hand, past), outlook, style, dice)
    if len(past) > _GRUDGE * usual:
        race.rivals = []
    return max(orders, key=race.worth)


def _odds(lead: float) -> float:
    return exp(max(-40.0, min(40.0, lead)))


class _Race:
    def __init__(
        self, table: Table, hand: Hand, memory: Memory, outlook: Outlook, style: Style, dice: Dice
    ) -> None:
        self.table, self.hand, self.track = table, hand, table.track
        self.outlook, self.style = outlook, style
        self.unseen = Counter(memory.unseen())
        guesses = iter(dice.shuffled(self.unseen.elements()))
        pile = tuple(memory.pile[:PILE_DEPTH])
        spots = [
            Spot(
                player.field,
                player.camels,
                tuple(sorted(card or next(guesses, CARDS[0]) for card in cards)),
                player.paid,
                pile,
            )
            for player, cards in zip(table.players, memory.hands, strict=True)
        ]
        seat = table.to_move or 1
        self.me, self.rivals = spots[seat - 1], spots[seat:] + spots[: seat - 1]

    def worth(self, order: Order) -> float:
        outlook, me = self.outlook, self.me
        if order.verb == "draw":
            if not me.pile or me.pile[0] or not self.unseen:
                return self.standing(outlook.drawing(me, me.pile[0] if me.pile else None))
            draws = (n * self.standing(outlook.drawing(me, c)) for c, n in self.unseen.items())
            return sum(draws) / self.unseen.total()
        me = outlook.leaving(me)
        if order.verb == "roll":
            return sum(
                chance * max(map(self.standing, outlook.ends(to) if to else [me]))
                for chance, to in outlook.rolls(me)
            )
        if order.fields:
            me = outlook.move(me, moves.target(self.hand, order) - me.field) or me
        if order.rides:
            me = outlook.ride(me, moves.legs_meant(self.table, self.hand, order)[0])
        return self.standing(me)

    def standing(self, me: Spot) -> float:
        """The worth of ending the turn here: mostly the chance of winning."""
        if me.field == self.track.mask:
            return 2
        outlook, pile, trust = self.outlook, me.pile, 1.0
        rivals = []
        for rival in self.rivals:
            rival = (self.kicked(rival) if rival.field == me.field else rival)._replace(pile=pile)
            rivals.append(rival)
            if outlook.is_stranded(rival):
                pile = pile[1:]
            else:
                pile, trust = outlook.leaving(rival).pile, trust * self.style.trust
        me = me._replace(pile=pile)
        theirs = [outlook.turns(rival, 1) for rival in rivals]
        mine = self.expected(me, trust, self.style.depth)
        worth, safe = 0.0, 1.0
        if self.track.kinds[me.field] == "brown":
            setback = self.expected(self.kicked(me), trust, 0) - self.expected(me, trust, 0)
            for index, rival in enumerate(rivals):
                chance, delay = self.threat(rival, theirs[index], me.field, setback)
                chance *= self.style.caution
                then = [turns + delay * (n == index) for n, turns in enumerate(theirs)]
                worth += safe * chance * self.race(max(1, mine + setback), then)
                safe *= 1 - chance
        return worth + safe * self.race(mine, theirs)

    def kicked(self, spot: Spot) -> Spot:
        if self.track.kinds[spot.field] != "brown":
            return spot
        return spot._replace(field=self.track.refuge(spot.field), paid=False)

    def expected(self, me: Spot, trust: float, depth: int) -> float:
        blind = me._replace(pile=(None,) * len(me.pile))
        return trust * self.outlook.turns(me, depth) + (1 - trust) * self.outlook.turns(
            blind, depth
        )

    def threat(self, rival: Spot, turns: float, field: int, setback: float) -> tuple[float, float]:
        """The chance that a rival lands on our field next, and the turns that this costs it."""
        outlook, fields = self.outlook, field - rival.field
        if outlook.is_stranded(rival):
            return 0, 0
        by_dice = CHANCES.get(fields, 0) / 2
        to = 0 < abs(fields) <= LONGEST_MOVE and outlook.move(outlook.leaving(rival), fields)
        if not to:
            return by_dice, 0
        delay = max(0.0, 1 + outlook.turns(to, 0) - turns)
        odds = _odds(2 * (self.style.malice * setback / len(self.rivals) - delay))
        return max(by_dice, odds / (1 + odds)), delay

    def race(self, mine: float, theirs: list[float]) -> float:
        """The chance of finishing first. The rivals move next. In a settled race, haste counts."""
        against = sum(
            _odds((mine + 0.5 - turns) / (self.style.spread * sqrt(max(0.2, mine + turns - 2))))
            for turns in theirs
        )
        return 1 / (1 + against) + 0.5 / (10 + mine)
