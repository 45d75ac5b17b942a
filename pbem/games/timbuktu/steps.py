"""A turn as taps: a field, a roll or a draw, and then perhaps a ride."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.games.timbuktu import moves
from pbem.games.timbuktu.layout import places
from pbem.games.timbuktu.orders import Order, one_order, parse
from pbem.games.timbuktu.state import LONGEST_MOVE, Hand
from pbem.games.timbuktu.table import Table
from pbem.rules import Barred, Message, Place, Progress, Step, joined, msg, plural


def progress(table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
    offered = moves.offered(table, hand)
    if not orders:
        steps = [_step(table, hand, order, str(order)) for order in offered if not order.then]
        steps = _apart(steps)
        prompt, drawn = _first_prompt(table, hand, steps), replace(table, to_move=None)
        return Progress(prompt, steps, False, (), drawn, barred=[*_barred(table, hand)])
    so_far = one_order([order for text in orders for order in parse(text)])
    steps = [
        _step(table, hand, order, str(order._replace(verb=order.then, fields=None, then=None)))
        for order in offered
        if order.then and Order(order.verb, order.fields) == so_far
    ]
    steps = _apart(steps)
    if not steps:
        prompt = joined([])
    elif so_far.verb == "roll":
        prompt = msg("You can say now whether to ride on after the roll, or be asked later.")
    elif len(steps) > 1:
        prompt = msg("To ride on, choose the next stop.")
    else:
        prompt = msg("To ride on, tap the other end of the route.")
    effect = moves.describe(table, hand, so_far)
    return Progress(prompt, steps, True, [effect], _table_after(table, hand, so_far))


def _barred(table: Table, hand: Hand) -> Iterator[Barred]:
    for field, spot in places(table.track).items() if not table.asked else ():
        distance = field - hand.field
        order = Order("forward" if distance > 0 else "back", abs(distance))
        why: str | None = msg("One turn moves you {n} fields at most.", n=LONGEST_MOVE)
        if 0 < abs(distance) <= LONGEST_MOVE:
            why = moves.fault(table, hand, order)
        if distance and why:
            yield Barred(Place(str(field), *spot), why)


def _apart(steps: list[Step]) -> list[Step]:
    """The steps, with buttons for those that one tap could not tell apart."""
    taken = [step.place for step in steps]
    return [s if taken.count(s.place) == 1 else s._replace(place=None) for s in steps]


def _first_prompt(table: Table, hand: Hand, steps: Sequence[Step]) -> Message:
    if table.asked:
        return msg("Your roll landed on a change field. Tap where you want to end.")
    if any(step.place for step in steps):
        return plural(
            "You have {n} camel. Tap a marked field, or choose:",
            "You have {n} camels. Tap a marked field, or choose:",
            hand.camels,
        )
    return msg("Choose your turn.")


def _landing(table: Table, hand: Hand, order: Order) -> int | None:
    """The field on which the order ends, unless it moves nobody or the dice decide."""
    if order.verb in ("roll", "draw"):
        return None
    return moves.legs_meant(table, hand, order)[0].to if order.rides else moves.target(hand, order)


def _step(table: Table, hand: Hand, order: Order, text: str) -> Step:
    effect, field = moves.describe(table, hand, order), _landing(table, hand, order)
    if field is None:
        return Step(text, effect)
    badge = ""
    if order.fields and not order.then:
        badge = f"-{order.fields}" if order.verb == "back" else f"+{order.fields}"
    return Step(text, effect, Place(str(field), *places(table.track)[field]), badge=badge)


def _table_after(table: Table, hand: Hand, order: Order) -> Table:
    """Nobody is to move in it, so that its picture leaves the marks to the steps."""
    fields = {}
    if (field := _landing(table, hand, order)) is not None:
        victims = table.victims(field, table.to_move)
        fields = dict.fromkeys(victims, table.track.refuge(field)) | {table.to_move or 0: field}
    players = tuple(replace(p, field=fields.get(p.seat, p.field)) for p in table.players)
    return replace(table, to_move=None, players=players)
