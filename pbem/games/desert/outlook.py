"""How a game would stand if it ended now, as far as the seat to move can tell."""

from msgspec.structs import replace

from pbem.games.desert import scoring
from pbem.games.desert.play import enclosures_of
from pbem.games.desert.state import BAZAAR_STACK, OASIS, RIVER, Hand, Rival
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn

_MEAN_WATER = 2


def lead(turn: Turn, hand: Hand | None) -> float:
    """The seat's points less the best rival's, with the turn so far and the final awards."""
    table, position = turn.table, turn.position
    tokens = [token for gain in turn.gains for token in gain.water]
    own = table.players[turn.seat - 1]
    own = replace(
        own,
        oases=own.oases + sum(gain.oases for gain in turn.gains),
        water_tokens=own.water_tokens + len(tokens),
        goods=own.goods + tokens.count("g"),
    )
    players = [own if player.seat == turn.seat else player for player in table.players]
    enclosures = (*table.enclosures, *enclosures_of(turn))
    races = [scoring.race(nomad, position, players, enclosures) for nomad in table.nomads]
    totals = _chip_points(table, hand)
    totals[turn.seat] += sum(gain.points for gain in turn.gains)
    for seat in totals:
        awards = scoring.end_points(position, players, races, seat, table.setup.zero_ties)
        totals[seat] += sum(awards.values())
    return totals.pop(turn.seat) - max(totals.values())


def _chip_points(table: Table, hand: Hand | None) -> dict[int, float]:
    """Each seat's points so far. Face-down water and bazaar chips count at their mean."""
    known = {table.to_move: hand.score} if hand and table.to_move else {}
    rivals = [player for player in table.players if player.seat not in known]
    trade = _bazaar_points_taken(table) - (hand.points.get("bazaars", 0) if hand else 0)
    # The small addition shares the points out even if no rival is known to hold any.
    shares = {rival.seat: _bazaar_chips(table, rival) + 0.01 for rival in rivals}

    def guess(rival: Rival) -> float:
        rivers = _crossings(table, rival)
        water = rival.chips - rival.oases - rivers - _bazaar_chips(table, rival)
        bazaars = max(0, trade) * shares[rival.seat] / sum(shares.values())
        return OASIS * rival.oases + RIVER * rivers + _MEAN_WATER * water + bazaars

    return {r.seat: guess(r) if r.score is None else r.score for r in rivals} | known


def _crossings(table: Table, rival: Rival) -> int:
    position = table.position
    return sum(position.crosses(h) for (s, _), h in position.caravans.items() if s == rival.seat)


def _bazaar_chips(table: Table, rival: Rival) -> int:
    """At least this many: an extra-camel token that was spent looks like a water chip."""
    water = rival.water_tokens - rival.goods - rival.extras
    return max(0, rival.chips - rival.oases - _crossings(table, rival) - water)


def _bazaar_points_taken(table: Table) -> int:
    if "bazaars" not in table.setup.modules:
        return 0
    sites = table.position.grid.sites("B").bit_count()
    return sites * sum(BAZAAR_STACK) - sum(map(sum, table.stacks.values()))
