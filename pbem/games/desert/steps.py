"""A turn one piece at a time: every piece that may come next, and what it would win."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.games.desert import orders as syntax
from pbem.games.desert import refusals
from pbem.games.desert.grid import each
from pbem.games.desert.layout import places
from pbem.games.desert.orders import Order
from pbem.games.desert.play import deeds_of, enclosures_of
from pbem.games.desert.position import Gain
from pbem.games.desert.state import COLOURS
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn
from pbem.games.desert.words import CAMEL, LEADER
from pbem.rules import (
    Barred,
    Illegal,
    Incomplete,
    Message,
    Place,
    Progress,
    Step,
    joined,
    msg,
    plural,
)


def progress(table: Table, orders: Sequence[str]) -> Progress:
    from pbem.games.desert.sprites import DYES

    turn = _played(table, [order for text in orders for order in syntax.parse(text)])
    spots, steps = places(turn.grid), []
    for order in _legal(turn):
        effect, points = _worth(turn, order)
        place, colour = Place(order.hex, *spots[order.hex], is_hex=True), DYES[order.colour[0]].full
        switch = msg("Extra camel") if order.extra else ""
        steps.append(Step(str(order), effect, place, colour, f"+{points}" * (points > 0), switch))
    free = {step.place.name for step in steps if step.place and not step.switch}
    closed = (name for name in spots if name not in free) if free else ()
    barred = [Barred(Place(name, *spots[name], is_hex=True), _why(turn, name)) for name in closed]
    prompt, after = _prompt(turn, steps), _table_after(turn)
    return Progress(prompt, steps, _is_whole(turn), _effects(turn), after, barred=barred)


def _why(turn: Turn, name: str) -> str:
    """Why no piece may go there. For a camel, that is told of a caravan that touches the hex."""
    beside, position = turn.grid.around(bit := turn.grid.bit[name]), turn.position
    near = [c for c in COLOURS if position.caravans.get((turn.seat, c), 0) & beside]
    if turn.leading:
        return refusals.leader_hex(position, msg("A leader"), bit)
    if not near:
        alone = msg("A camel there would touch none of your caravans.")
        return refusals.blocked(position, msg("A camel"), bit) or alone
    try:
        turn.check_camel(Order(near[0], name), bit)
    except Illegal as error:
        return error.message
    return msg("With a camel there, you could not do what the djinn says.")


def _played(table: Table, orders: Sequence[Order]) -> Turn:
    turn = Turn(table)
    for order in orders:
        turn.play(order)
    return turn


def _is_whole(turn: Turn) -> bool:
    try:
        turn.check_whole()
    except (Illegal, Incomplete):
        return False
    return True


def _legal(turn: Turn) -> Iterator[Order]:
    """`Turn.options` is cautious under a djinn's demand, so there the other hexes are tried out."""
    for extra in (False, True):
        safe = turn.options(extra)
        for colour in COLOURS:
            sure = safe.get(colour, 0)
            for bit in each(sure | (turn.growth(colour) if turn.demand else 0)):
                order = Order(colour, turn.grid.name[bit], extra)
                if bit & sure or _can_be_finished(turn, order):
                    yield order


def _can_be_finished(turn: Turn, order: Order) -> bool:
    try:
        trial = _played(turn.table, [*turn.played, order])
    except Illegal:
        return False
    if _is_whole(trial):
        return True
    if not trial.demand or trial.growth(trial.demand):
        return bool(trial.options())
    # The demand can no longer be met. Only a last camel, in edition 1, would get round it.
    scarce = (colour for colour in COLOURS if trial.supply[colour] < trial.left)
    rest = (Order(c, name) for c in scarce for name in trial.grid.names(trial.growth(c)))
    return any(_can_be_finished(trial, each) for each in rest)


def _land(turn: Turn, gain: Gain) -> int:
    return turn.table.position.area_points(sum(gain.regions))


def _worth(turn: Turn, order: Order) -> tuple[Message, int]:
    """The piece and what it would do, and its points, with enclosed land counted in."""
    if turn.leading:
        return LEADER[order.colour], 0
    gain = turn.position.appraise((turn.seat, order.colour), turn.grid.bit[order.hex])
    points = gain.points + _land(turn, gain)
    worth = plural("{n} point", "{n} points", points) if points else None
    last = msg("ends the game") if turn.supply[order.colour] == 1 else None
    return joined([CAMEL[order.colour], worth, last], ", "), points


def _prompt(turn: Turn, steps: Sequence[Step]) -> Message:
    if all(step.switch for step in steps):
        return msg("You can still add an extra camel.") if steps else joined([])
    if turn.leading:
        return msg("Tap a marked hex for your next leader.")
    left = plural(
        "Tap a marked hex: {n} camel to go.", "Tap a marked hex: {n} camels to go.", turn.left
    )
    rule = turn.table.djinn_rule
    return joined([left, rule and msg("The djinn says: {rule}.", rule=rule)])


def _effects(turn: Turn) -> list[Message]:
    effects = [
        msg("At {hex}: {deeds}.", hex=order.hex, deeds=deeds)
        for order, gain in zip(turn.played, turn.gains, strict=False)
        if (deeds := deeds_of(gain))
    ]
    if points := sum(gain.points for gain in turn.gains):
        effects.insert(
            0, plural("That would score {n} point.", "That would score {n} points.", points)
        )
    if land := sum(_land(turn, gain) for gain in turn.gains):
        effects.append(
            plural(
                "The enclosed land adds {n} point at the end.",
                "The enclosed land adds {n} points at the end.",
                land,
            )
        )
    if turn.ends_game:
        effects.append(msg("That would end the game."))
    elif turn.table.setup.djinn_deck and any(gain.oases for gain in turn.gains):
        effects.append(msg("A new djinn would appear."))
    return effects


def _table_after(turn: Turn) -> Table:
    """Nobody is to move in it, so that its picture leaves the marks to the steps."""
    table, placed = turn.table, tuple(order.hex for order in turn.played)
    marked = tuple(
        replace(p, last=placed if p.seat == turn.seat else p.last) for p in table.players
    )
    return replace(
        table,
        to_move=None,
        board=turn.position.rows(),
        supply=turn.supply,
        players=marked if placed else table.players,
        enclosures=(*table.enclosures, *enclosures_of(turn)),
    )
