"""Each seat's points from chips, worked out from the table, one hand and the past turns."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean

from pbem.games.desert import orders
from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.setup import water_tokens
from pbem.games.desert.state import BAZAAR_STACK, OASIS, RIVER, Hand, Rival
from pbem.games.desert.table import Table
from pbem.rules import SeenTurn, Unreadable


def chip_points(table: Table, hand: Hand, past: Sequence[SeenTurn]) -> list[float]:
    """The points in seat order. A rival's water counts at the mean of the tokens not in sight."""
    played = list(_orders(past))
    trade = _trade_points(table, hand, played)
    water = _mean_unseen_water(table, hand)
    position = table.position

    def points(player: Rival) -> float:
        if player.seat == table.to_move:
            return hand.score
        if player.score is not None:
            return player.score
        caravans = [hexes for (seat, _), hexes in position.caravans.items() if seat == player.seat]
        rivers = sum(map(position.crosses, caravans))
        spent = sum(order.extra for seat, order in played if seat == player.seat)
        holes = player.water_tokens - player.goods - player.extras - spent
        return OASIS * player.oases + RIVER * rivers + water * holes + trade[player.seat]

    return [points(player) for player in table.players]


def blur(table: Table) -> float:
    """The points by which `chip_points` may be off for a rival: about two standard deviations."""
    hidden = [p.water_tokens for p in table.players if p.seat != table.to_move and p.score is None]
    return 1.2 * sqrt(max(hidden, default=0))


def _orders(past: Sequence[SeenTurn]) -> Iterator[tuple[int, Order]]:
    for turn in past:
        try:
            yield from ((turn.seat, order) for order in orders.parse(turn.orders))
        except Unreadable:
            continue


def _mean_unseen_water(table: Table, hand: Hand) -> float:
    position = table.position
    fixed = [symbol for symbol in position.grid.symbol.values() if symbol.isdigit()]
    unseen = [*water_tokens(table.setup), *fixed]
    for token in (*position.water.values(), *map(str, hand.water)):
        if token in unseen:
            unseen.remove(token)
    return fmean([int(token) for token in unseen if token.isdigit()] or [2])


def _trade_points(
    table: Table, hand: Hand, played: Sequence[tuple[int, Order]]
) -> dict[int, float]:
    """Each rival's bazaar tokens, found by placing the past's camels again.

    Tokens that the past does not explain, as after a GM's edit, are shared among the rivals.
    """
    points = dict.fromkeys(table.setup.seats, 0.0)
    now, grid = table.position, table.position.grid
    sites = grid.sites("B") if "bazaars" in table.setup.modules else 0
    taken = sum(sum(BAZAAR_STACK[now.stock.get(site, 0) :]) for site in each(sites))
    if not taken:
        return points
    then = now.copy()
    then.caravans = {caravan: hexes & now.leaders for caravan, hexes in now.caravans.items()}
    then.camels, then.areas = now.leaders, {}
    then.stock, then.stocked = dict.fromkeys(each(sites), len(BAZAAR_STACK)), sites
    for seat, order in played:
        caravan, bit = (seat, order.colour), grid.bit.get(order.hex, 0)
        if bit & now.caravans.get(caravan, 0) & ~then.camels:
            points[seat] += sum(token for _, token in then.put_camel(caravan, bit).bazaars)
    rivals = [seat for seat in points if seat != table.to_move]
    unexplained = taken - hand.points.get("bazaars", 0) - sum(points[seat] for seat in rivals)
    return {seat: points[seat] + unexplained / len(rivals) for seat in rivals}
