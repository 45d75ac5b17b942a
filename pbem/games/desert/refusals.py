"""Why a piece cannot go where it was ordered. `piece` is the subject of each sentence."""

from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.position import Caravan, Position
from pbem.games.desert.state import Colour
from pbem.games.desert.table import Table
from pbem.games.desert.words import CARAVAN, COLOUR, LEADER
from pbem.rules import Message, msg, plural

_NTH_CAMEL = (
    msg("Your first camel ({orders})"),
    msg("Your second camel ({orders})"),
    msg("Your third camel ({orders})"),
    msg("Your fourth camel ({orders})"),
)


def camel(order: Order, placed: int) -> Message:
    """The subject for the camel that follows `placed` others, extra camels apart."""
    subject = msg("Your extra camel ({orders})") if order.extra else _NTH_CAMEL[placed]
    return msg(subject.id, orders=f"{order.colour} {order.hex}")


def too_few(leading: bool, quota: int, sent: int) -> Message:
    if leading:
        return msg("This turn takes 1 leader, and your mail has {sent}.", sent=sent)
    return plural(
        "This turn takes {n} camel, and your mail has {sent}.",
        "This turn takes {n} camels, and your mail has {sent}.",
        quota,
        sent=sent,
    )


def leader_colour(table: Table, seat: int, colour: Colour) -> Message:
    """Why this seat cannot place that leader now."""
    if colour not in table.setup.colours_of(seat):
        return msg("With five players, your seat has no {leader}.", leader=LEADER[colour])
    if (seat, colour) in table.position.caravans:
        return msg("Your {leader} is already on the board.", leader=LEADER[colour])
    if table.position.caravans:
        return msg(
            "In the first round every colour must differ, and {colour} is taken.",
            colour=COLOUR[colour],
        )
    return msg("With five players, seat 1 opens with the colour that seat 5 lacks.")


def leader_hex(position: Position, piece: Message, bit: int) -> Message:
    """Why a leader cannot stand on that hex."""
    beside = position.grid.around(bit)
    if fault := blocked(position, piece, bit):
        return fault
    if bit & position.holes:
        return msg("{piece} would stand on a water hole.", piece=piece)
    if beside & position.palms:
        return msg("{piece} would touch a palm.", piece=piece)
    if beside & position.stocked:
        return msg("{piece} would touch a bazaar.", piece=piece)
    other = position.grid.names(beside & position.leaders)[0]
    return msg("{piece} would touch the leader at {hex}.", piece=piece, hex=other)


def camel_hex(position: Position, caravan: Caravan, piece: Message, bit: int) -> Message:
    """Why a camel of this caravan cannot stand on that hex."""
    colour, beside = caravan[1], position.grid.around(bit)
    if not (own := position.caravans.get(caravan, 0)):
        return msg(
            "{piece} has no caravan to join, since your seat has no {leader}.",
            piece=piece,
            leader=LEADER[colour],
        )
    if fault := blocked(position, piece, bit):
        return fault
    if not beside & own:
        return msg("{piece} would not touch your {caravan}.", piece=piece, caravan=CARAVAN[colour])
    rival = next(each(beside & position.colours[colour] & ~own))
    return msg(
        "{piece} would touch {player}'s {caravan} at {hex}.",
        piece=piece,
        player=f"{{{position.owner_at(rival)[0]}}}",
        caravan=CARAVAN[colour],
        hex=position.grid.name[rival],
    )


def blocked(position: Position, piece: Message, bit: int) -> Message | None:
    if bit & position.camels:
        seat, colour = position.owner_at(bit)
        return msg(
            "{piece} would stand on {player}'s {caravan}.",
            piece=piece,
            player=f"{{{seat}}}",
            caravan=CARAVAN[colour],
        )
    for hexes, fault in (
        (position.grid.mountains, msg("{piece} would stand on a mountain.")),
        (position.palms, msg("{piece} would stand on a palm.")),
        (position.stocked, msg("{piece} would stand on a bazaar that still has tokens.")),
        (position.enclosed, msg("{piece} would stand inside an enclosed area.")),
    ):
        if bit & hexes:
            return msg(fault.id, piece=piece)
    return None if bit & position.grid.land else msg("{piece} would be off the board.", piece=piece)
