"""Which orders are legal, and why the others are not. Uses only the mover's view."""

from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import ADVENTURES, LONGEST_MOVE, ROUTES, Card, Hand
from pbem.games.timbuktu.table import Table
from pbem.text.spelling import count

_ALL = [
    *(
        Order(verb, fields, then)
        for verb in ("forward", "back")
        for fields in range(1, LONGEST_MOVE + 1)
        for then in (None, "ride")
    ),
    *map(Order, ("roll", "draw", "ride", "stay")),
]


def card_owed(table: Table, seat: int) -> Card | None:
    """The card that this seat must play before it leaves its field."""
    player = table.players[seat - 1]
    return None if player.paid else ADVENTURES.get(table.track.kinds[player.field])


def target(hand: Hand, order: Order) -> int:
    return hand.field + (order.fields or 0) * (1 if order.verb == "forward" else -1)


def fault(table: Table, hand: Hand, order: Order) -> str | None:
    """The rule that the order breaks, if any."""
    track = table.track
    if table.to_move is None:
        return "The game is over."
    if table.asked:
        answered = order.verb in ("ride", "stay")
        return None if answered else "You have rolled, and must first decide whether to ride on."
    if order.verb in ("ride", "stay"):
        return "You can ride only in the turn in which you land on a change field."
    if order.verb == "draw":
        return None
    if (card := card_owed(table, table.to_move)) and card not in hand.cards:
        return f"You cannot leave the {track.kinds[hand.field]} field without a {card}."
    if order.fields is None:
        return None
    if not 1 <= order.fields <= LONGEST_MOVE:
        return f"A move is 1 to {LONGEST_MOVE} fields."
    field = target(hand, order)
    if field > track.mask:
        return f"You must land on the mask exactly, {count(track.mask - hand.field, 'field')} on."
    if field < 0:
        return "You cannot go back past the start."
    if order.verb == "forward" and (cost := track.cost(order.fields)) > hand.camels:
        return f"That costs {count(cost, 'camel')}, and you have {hand.camels}."
    if order.then == "ride":
        if track.kinds[field] not in ROUTES:
            return f"Field {field} is not a change field, so there is nothing to ride."
        if (card := ROUTES[track.kinds[field]]) not in hand.cards:
            return f"The route from field {field} needs a {card}, and you have none."
    return None


def legal(table: Table, hand: Hand) -> list[Order]:
    return [order for order in _ALL if not fault(table, hand, order)]


def offered(table: Table, hand: Hand) -> list[Order]:
    """The legal orders, and a roll with its answer given where the question could come up."""
    orders = legal(table, hand)
    if Order("roll") in orders and set(ROUTES.values()) & set(hand.cards):
        after = orders.index(Order("roll")) + 1
        orders[after:after] = [Order("roll", None, "ride"), Order("roll", None, "stay")]
    return orders


def summary(table: Table, hand: Hand) -> str:
    """The legal orders in one sentence."""
    longest = {order.verb: order.fields for order in legal(table, hand)}
    options = [
        f'"{verb}"' if not most else f'"{verb} 1"' + f' to "{verb} {most}"' * (most > 1)
        for verb, most in longest.items()
    ]
    return f"You can play: {', '.join(options)}."


def describe(table: Table, hand: Hand, order: Order) -> str:
    """Where a legal order lands, at what price, and whom it kicks."""
    track = table.track
    if order.verb == "roll" and order.then:
        return f"roll, and {'ride if you can' if order.then == 'ride' else 'do not ride'}"
    if order.fields is None:
        return {
            "roll": "take 10 camels, then pay for what two dice show",
            "draw": "take the top card" if table.pile_size else "wait; the pile is empty",
            "ride": f"go on to {track.other_end.get(hand.field)}",
            "stay": f"remain on {hand.field}",
        }[order.verb]
    field, ahead = target(hand, order), order.verb == "forward"
    kind = track.kinds[field]
    text = f"to {field}" + f" ({kind})" * (kind != "brown")
    if order.then:
        text = f"to {track.other_end[field]} by {ROUTES[kind]}"
    text += (
        f", pay {track.cost(order.fields)}" if ahead else f", earn {track.back[order.fields - 1]}"
    )
    if kind in ADVENTURES:
        spent = card_owed(table, table.to_move or 1) == ADVENTURES[kind]
        text += f", no {ADVENTURES[kind]} to leave" * (hand.cards.count(ADVENTURES[kind]) <= spent)
    for seat in table.victims(field, table.to_move):
        text += f", kicks {{{seat}}} to {track.refuge(field)}"
    return text
