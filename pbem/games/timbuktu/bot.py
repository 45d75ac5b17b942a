"""A player that looks two of its own turns ahead, and minimises the turns it still needs."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pbem.games.timbuktu import moves
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import ADVENTURES, LONGEST_MOVE, ROLL_BONUS, ROUTES, Card, Hand
from pbem.games.timbuktu.table import Table

_CHANCE = {pips: (6 - abs(pips - 7)) / 36 for pips in range(2, 13)}
_FIELDS_A_TURN = 6.5
_CAMELS_A_TURN = 11  # What a turn spent going back nets, after the fields lost.
_STRANDED = 2.5  # Turns of drawing.


class _Spot(NamedTuple):
    field: int
    camels: int
    cards: tuple[Card, ...]  # After paying to leave the field.


def choose(table: Table, hand: Hand) -> Order:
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
        return delay + (min(cost for _, cost in turns(spot, depth)) if depth else estimate(spot))

    def arrivals(spot: _Spot, depth: int) -> Iterator[tuple[str | None, float]]:
        yield None, landed(*spot, depth)
        if (card := ROUTES.get(track.kinds[spot.field])) and card in spot.cards:
            end = track.other_end[spot.field]
            yield "ride", landed(end, spot.camels, without(spot.cards, card), depth)

    def turns(spot: _Spot, depth: int) -> Iterator[tuple[Order, float]]:
        field, camels, cards = spot
        for fields in range(1, LONGEST_MOVE + 1):
            if field + fields <= track.mask and track.cost(fields) <= camels:
                ahead = _Spot(field + fields, camels - track.cost(fields), cards)
                for then, cost in arrivals(ahead, depth - 1):
                    yield Order("forward", fields, then), 1 + cost
            if fields <= field:
                behind = _Spot(field - fields, camels + track.back[fields - 1], cards)
                for then, cost in arrivals(behind, depth - 1):
                    yield Order("back", fields, then), 1 + cost
        expected = 0.0
        for pips, chance in _CHANCE.items():
            left = camels + ROLL_BONUS - track.cost(pips)
            if left < 0 or field + pips > track.mask:
                expected += chance * (estimate(spot) + 0.3)
            else:
                costs = arrivals(_Spot(field + pips, left, cards), depth - 1)
                expected += chance * min(cost for _, cost in costs)
        yield Order("roll", None, "ride"), 1 + expected

    def kick_worth(order: Order) -> float:
        if order.fields is None:
            return 0
        field = moves.target(hand, order)
        setback = (field - track.refuge(field)) / _FIELDS_A_TURN + 0.7
        return len(table.victims(field, seat)) * setback / (len(table.players) - 1)

    spot = _Spot(hand.field, hand.camels, hand.cards)
    if table.asked:
        return Order(min(arrivals(spot, 1), key=lambda option: option[1])[0] or "stay")
    if owed := moves.card_owed(table, seat):
        if owed not in hand.cards:
            return Order("draw")
        spot = spot._replace(cards=without(hand.cards, owed))
    options = list(turns(spot, 2))
    winning = [order for order, cost in options if cost == 1]
    return winning[0] if winning else min(options, key=lambda o: o[1] - kick_worth(o[0]))[0]
