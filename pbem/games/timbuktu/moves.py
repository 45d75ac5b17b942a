"""Which orders are legal, and why the others are not. Uses only the mover's view."""

from pbem.games.timbuktu import rides, words
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import ADVENTURES, LONGEST_MOVE, ROUTES, Card, Hand, Leg
from pbem.games.timbuktu.table import Table
from pbem.rules import Message, joined, msg, plural

_MOVES = [Order(verb, n) for verb in ("forward", "back") for n in range(1, LONGEST_MOVE + 1)]


def card_owed(table: Table, seat: int) -> Card | None:
    """The card that this seat must play before it leaves its field."""
    player = table.players[seat - 1]
    return None if player.paid else ADVENTURES.get(table.track.kinds[player.field])


def target(hand: Hand, order: Order) -> int:
    return hand.field + (order.fields or 0) * (1 if order.verb == "forward" else -1)


def legs_meant(table: Table, hand: Hand, order: Order) -> list[Leg]:
    """The rides that fit an order which is no roll. It is legal only if there is just one."""
    return rides.meant(table.track, target(hand, order), hand.cards, order)


def with_ride(table: Table, hand: Hand, order: Order, leg: Leg) -> Order:
    """A move, or the answer `ride`, with the fewest words that choose this leg."""
    return rides.naming(table.track, target(hand, order), hand.cards, order, leg)


def fault(table: Table, hand: Hand, order: Order) -> Message | None:
    """The rule that the order breaks, if any."""
    track = table.track
    if table.to_move is None:
        return msg("The game is over.")
    if table.asked:
        if order.verb in ("ride", "stay"):
            return _ride_fault(table, hand, order)
        return msg("You have rolled, and must first decide whether to ride on.")
    if order.verb in ("ride", "stay"):
        return msg("You can ride only in the turn in which you land on a change field.")
    if order.verb == "draw":
        return None
    if (card := card_owed(table, table.to_move)) and card not in hand.cards:
        here = words.ADVENTURE_FIELD[track.kinds[hand.field]]
        return msg("You cannot leave {field} without {card}.", field=here, card=words.A_CARD[card])
    if order.fields is None:
        return None
    if not 1 <= order.fields <= LONGEST_MOVE:
        return msg("A move is 1 to {most} fields.", most=LONGEST_MOVE)
    field = target(hand, order)
    if field > track.mask:
        return plural(
            "You must land on the mask exactly, {n} field on.",
            "You must land on the mask exactly, {n} fields on.",
            track.mask - hand.field,
        )
    if field < 0:
        return msg("You cannot go back past the start.")
    if order.verb == "forward" and (cost := track.cost(order.fields)) > hand.camels:
        return plural(
            "That costs {n} camel, and you have {camels}.",
            "That costs {n} camels, and you have {camels}.",
            cost,
            camels=hand.camels,
        )
    return _ride_fault(table, hand, order)


def _ride_fault(table: Table, hand: Hand, order: Order) -> Message | None:
    if not order.rides or legs_meant(table, hand, order):
        return None
    field = target(hand, order)
    if not table.track.legs[field]:
        return msg("Field {field} is not a change field, so there is nothing to ride.", field=field)
    if wanted := rides.meant(table.track, field, tuple(ROUTES.values()), order):
        return msg(
            "The route from field {field} needs {card}, and you have none.",
            field=field,
            card=words.A_CARD[wanted[0].card],
        )
    return msg(
        "No such ride leaves field {field}. From there you can go by {rides}.",
        field=field,
        rides=[words.leg(leg) for leg in table.track.legs[field]],
    )


def legal(table: Table, hand: Hand) -> list[Order]:
    def riding(order: Order) -> list[Order]:
        legs = rides.open_to(table.track, target(hand, order), hand.cards)
        return [with_ride(table, hand, order, leg) for leg in legs]

    if table.asked:
        return [*riding(Order("ride")), Order("stay")]
    orders = []
    for order in (*_MOVES, Order("roll"), Order("draw")):
        if not fault(table, hand, order):
            orders += [order, *riding(order)] if order.fields else [order]
    return orders


def offered(table: Table, hand: Hand) -> list[Order]:
    """The legal orders, and a roll with its answer given where the question could come up."""
    orders = legal(table, hand)
    if Order("roll") in orders and set(ROUTES.values()) & set(hand.cards):
        after = orders.index(Order("roll")) + 1
        orders[after:after] = [Order("roll", None, "ride"), Order("roll", None, "stay")]
    return orders


def summary(table: Table, hand: Hand) -> Message:
    """The legal orders in one sentence."""
    longest = {order.verb: order.fields for order in legal(table, hand)}
    return msg("You can play: {choices}.", choices=[_range(*pair) for pair in longest.items()])


def _range(verb: str, most: int | None) -> Message:
    if not most:
        return words.quoted(verb)
    first, last = words.quoted(f"{verb} 1"), words.quoted(f"{verb} {most}")
    return msg("{first} to {last}", first=first, last=last) if most > 1 else first


def describe(table: Table, hand: Hand, order: Order) -> Message:
    """Where a legal order lands, at what price in camels and cards, and whom it kicks."""
    effect = _describe_move if order.fields else _describe_standing
    parts = [effect(table, hand, order)]
    if order.verb in ("forward", "back", "roll") and (card := card_owed(table, table.to_move or 1)):
        parts.append(msg("spends {card}", card=words.A_CARD[card]))
    return joined(parts, ", ")


def _describe_move(table: Table, hand: Hand, order: Order) -> Message:
    fields = order.fields or 0
    track, field = table.track, target(hand, order)
    kind = track.kinds[field]
    if not order.then:
        parts = [msg("to {field}", field=words.place(field, kind))]
    elif (leg := legs_meant(table, hand, order)[0]).card == "jeep":
        parts = [msg("to {field}, using up a jeep", field=leg.to)]
    else:
        parts = [msg("to {field}, using up a canoe", field=leg.to)]
    if order.verb == "forward":
        parts.append(msg("pay {camels}", camels=track.cost(fields)))
    else:
        parts.append(msg("earn {camels}", camels=track.back[fields - 1]))
    if kind in ADVENTURES:
        spent = card_owed(table, table.to_move or 1) == ADVENTURES[kind]
        if hand.cards.count(ADVENTURES[kind]) <= spent:
            parts.append(words.NO_WAY_OUT[kind])
    for seat in table.victims(field, table.to_move):
        parts.append(msg("kicks {player} to {to}", player=f"{{{seat}}}", to=track.refuge(field)))
    return joined(parts, ", ")


def _describe_standing(table: Table, hand: Hand, order: Order) -> Message:
    """What an order does that names no number of fields."""
    match order.verb, order.then:
        case "roll", "ride":
            return msg("roll, and ride forward only, using up a jeep or canoe")
        case "roll", "stay":
            return msg("roll, and do not ride")
        case "roll", _:
            return msg("take 10 camels, then pay for what two dice show")
        case "draw", _:
            return msg("take the top card") if table.pile_size else msg("wait; the pile is empty")
        case "ride", _:
            card, field = legs_meant(table, hand, order)[0]
            return msg("go on to {field}, using up {card}", field=field, card=words.A_CARD[card])
    return msg("remain on {field}", field=hand.field)
