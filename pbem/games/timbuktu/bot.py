"""The quick bot: it looks two of its own turns ahead, and minimises the turns it still needs.

Its rules of thumb suit a rating card like ours. With a dearer one it follows a coarse chart.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from pbem.games.timbuktu import moves, rides
from pbem.games.timbuktu.chart import chart_of
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import (
    ADVENTURES,
    CHANCES,
    LONGEST_MOVE,
    ROLL_BONUS,
    ROUTES,
    Card,
    Hand,
    Leg,
    Track,
)
from pbem.games.timbuktu.table import Table

_FIELDS_A_TURN = 6.5
_CAMELS_A_TURN = 11  # What a turn spent going back nets, after the fields lost.
_STRANDED = 2.5  # Turns of drawing.


class _Spot(NamedTuple):
    field: int
    camels: int
    cards: tuple[Card, ...]  # After paying to leave the field.


def _is_dear(track: Track) -> bool:
    """Whether any move costs more, or earns less, than the rules of thumb allow for."""
    return any(
        track.cost(fields) > (fields + 1) ** 2 // 4 or track.back[fields - 1] < 3 * fields
        for fields in range(1, LONGEST_MOVE + 1)
    )


def choose(table: Table, hand: Hand) -> Order:
    if _is_dear(table.track):
        return _by_chart(table, hand)
    return _by_thumb(table, hand)


def _by_chart(table: Table, hand: Hand) -> Order:
    """The order that leaves the fewest turns."""
    track = table.track
    chart = chart_of(track, tuple(ROUTES.values()), table.discards_on_top)

    def left(field: int, camels: int, leg: Leg | None = None) -> float:
        if not leg:
            return chart.arriving(field, camels, hand.cards)
        cards = list(hand.cards)
        cards.remove(leg.card)
        kept = chart.redraw + chart.standing(leg.to, camels, hand.cards)
        return min(chart.standing(leg.to, camels, cards), kept)

    def after(order: Order) -> float:
        field, camels = moves.target(hand, order), hand.camels
        here = chart.standing(hand.field, camels, hand.cards)
        if order.verb == "draw":
            wanted = (chart.standing(field, camels, (*hand.cards, c)) for c in ROUTES.values())
            rode = any(leg.to < field and leg.card not in hand.cards for leg in track.legs[field])
            wait = (chart.redraw if rode else chart.search) - 1
            return min(wanted) + wait if table.pile_size else inf
        if order.verb == "roll":
            expected = 0.0
            for pips, chance in CHANCES.items():
                to, rest = field + pips, camels + ROLL_BONUS - track.cost(pips)
                if rest < 0 or to > track.mask:
                    expected += chance * here
                else:
                    legs = rides.open_to(track, to, hand.cards)
                    expected += chance * min(left(to, rest, leg) for leg in (None, *legs))
            return expected
        if fields := order.fields:
            camels += track.back[fields - 1] if order.verb == "back" else -track.cost(fields)
        return left(field, camels, moves.legs_meant(table, hand, order)[0] if order.rides else None)

    return min(moves.legal(table, hand), key=after)


def _by_thumb(table: Table, hand: Hand) -> Order:
    """The best order by rules of thumb, which need no chart."""
    track, seat = table.track, table.to_move or 1

    def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
        index = cards.index(card)
        return cards[:index] + cards[index + 1 :]

    def estimate(spot: _Spot) -> float:
        distance = track.mask - spot.field
        if distance <= LONGEST_MOVE and track.cost(distance) <= spot.camels:
            return 1
        short = max(0.0, 8 + distance * 1.1 - spot.camels)
        return 1 + distance / _FIELDS_A_TURN + short / _CAMELS_A_TURN - 0.12 * len(spot.cards)

    @cache
    def landed(field: int, camels: int, cards: tuple[Card, ...], depth: int) -> float:
        """Turns still needed after landing here, without riding on."""
        if field == track.mask:
            return 0
        delay = 0.0
        if (card := ADVENTURES.get(track.kinds[field])) in cards:
            cards = without(cards, card)
        elif card:
            delay = _STRANDED
        spot = _Spot(field, camels, cards)
        return delay + (min(cost for _, _, cost in turns(spot, depth)) if depth else estimate(spot))

    def arrivals(spot: _Spot, depth: int) -> Iterator[tuple[Leg | None, float]]:
        yield None, landed(*spot, depth)
        for leg in track.legs[spot.field]:
            if leg.card in spot.cards:
                yield leg, landed(leg.to, spot.camels, without(spot.cards, leg.card), depth)

    def turns(spot: _Spot, depth: int) -> Iterator[tuple[Order, Leg | None, float]]:
        field, camels, cards = spot
        for fields in range(1, LONGEST_MOVE + 1):
            if field + fields <= track.mask and track.cost(fields) <= camels:
                ahead = _Spot(field + fields, camels - track.cost(fields), cards)
                for leg, cost in arrivals(ahead, depth - 1):
                    yield Order("forward", fields), leg, 1 + cost
            if fields <= field:
                behind = _Spot(field - fields, camels + track.back[fields - 1], cards)
                for leg, cost in arrivals(behind, depth - 1):
                    yield Order("back", fields), leg, 1 + cost
        expected = 0.0
        for pips, chance in CHANCES.items():
            left = camels + ROLL_BONUS - track.cost(pips)
            if left < 0 or field + pips > track.mask:
                expected += chance * (estimate(spot) + 0.3)
            else:
                costs = arrivals(_Spot(field + pips, left, cards), depth - 1)
                expected += chance * min(cost for _, cost in costs)
        yield Order("roll", None, "ride"), None, 1 + expected

    def kick_worth(order: Order) -> float:
        if order.fields is None:
            return 0
        field = moves.target(hand, order)
        setback = (field - track.refuge(field)) / _FIELDS_A_TURN + 0.7
        return len(table.victims(field, seat)) * setback / (len(table.players) - 1)

    spot = _Spot(hand.field, hand.camels, hand.cards)
    if table.asked:
        leg = min(arrivals(spot, 1), key=lambda option: option[1])[0]
        return moves.with_ride(table, hand, Order("ride"), leg) if leg else Order("stay")
    if owed := moves.card_owed(table, seat):
        if owed not in hand.cards:
            return Order("draw")
        spot = spot._replace(cards=without(hand.cards, owed))
    options = list(turns(spot, 2))
    winning = [option for option in options if option[2] == 1]
    order, leg, _ = winning[0] if winning else min(options, key=lambda o: o[2] - kick_worth(o[0]))
    return moves.with_ride(table, hand, order, leg) if leg else order
