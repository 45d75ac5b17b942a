"""Timbuktu's cards and fields as messages. An article stays with its noun."""

from pbem.games.timbuktu.state import Card, Leg
from pbem.rules import Message, msg

A_CARD: dict[Card, Message] = {
    "tent": msg("a tent"),
    "helmet": msg("a helmet"),
    "machete": msg("a machete"),
    "jeep": msg("a jeep"),
    "canoe": msg("a canoe"),
}
ADVENTURE_FIELD = {
    "snake": msg("the snake field"),
    "sun": msg("the sun field"),
    "oasis": msg("the oasis field"),
}
NO_WAY_OUT = {
    "snake": msg("no machete to leave"),
    "sun": msg("no helmet to leave"),
    "oasis": msg("no tent to leave"),
}
# By its English, each card and kind of field that a table or a hand holds as plain text.
TERMS = {
    str(term): term
    for term in (
        msg("tent"),
        msg("helmet"),
        msg("machete"),
        msg("jeep"),
        msg("canoe"),
        msg("start"),
        msg("brown"),
        msg("snake"),
        msg("sun"),
        msg("oasis"),
        msg("road"),
        msg("river"),
        msg("change"),
        msg("mask"),
    )
}


def place(field: int, kind: str) -> int | Message:
    """A field's number, with its kind unless it is plain brown."""
    return field if kind == "brown" else msg("{field} ({kind})", field=field, kind=TERMS[kind])


def leg(ride: Leg) -> Message:
    return msg("{vehicle} to {field}", vehicle=TERMS[ride.card], field=ride.to)


def quoted(orders: str) -> Message:
    return msg('"{orders}"', orders=orders)
