"""Which ride an order means, at a stop that may offer several."""

from collections.abc import Collection

from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import Card, Leg, Track


def open_to(track: Track, field: int, cards: Collection[Card]) -> list[Leg]:
    """The rides from this field that these cards pay for."""
    return [leg for leg in track.legs[field] if leg.card in cards]


def _ways(field: int, leg: Leg) -> tuple[str | None, ...]:
    return None, "forward" if leg.to > field else "back", f"to {leg.to}"


def meant(track: Track, field: int, cards: Collection[Card], order: Order) -> list[Leg]:
    """The open rides that fit the order. If it names no way, it goes forward where a route does."""
    legs = [
        leg
        for leg in track.legs[field]
        if order.card in (None, leg.card) and order.way in _ways(field, leg)
    ]
    ahead = [leg for leg in legs if leg.to > field]
    return [leg for leg in ahead or legs if leg.card in cards]


def naming(track: Track, field: int, cards: Collection[Card], order: Order, leg: Leg) -> Order:
    """The order with the fewest words added that make it take this open ride."""
    riding = order if order.verb == "ride" else order._replace(then="ride")
    spellings = (
        riding._replace(card=card, way=way)
        for way in _ways(field, leg)
        for card in (None, leg.card)
    )
    return next(each for each in spellings if meant(track, field, cards, each) == [leg])
