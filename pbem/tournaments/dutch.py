"""Pairing a Swiss at tables of two, by FIDE's Dutch system. py4swiss does the pairing."""

from collections.abc import Mapping
from fractions import Fraction
from importlib.util import find_spec
from itertools import combinations

from pbem.tournaments.grouping import History
from pbem.tournaments.pairing import Pairing
from pbem.tournaments.results import duels, is_unplayed
from pbem.tournaments.table import Round, Tournament

_TOKENS = {Fraction(1): "1", Fraction(1, 2): "=", Fraction(0): "0"}  # As FIDE's reports have them.


def pair(tournament: Tournament, points: Mapping[int, Fraction], history: History) -> Pairing:
    """`points` has those who play on, best first."""
    return (find_spec("py4swiss") and _by_fide(tournament)) or _nearest(points, history)


def _by_fide(tournament: Tournament) -> Pairing | None:
    """The pairing, or None if no pairing keeps FIDE's absolute rules."""
    from py4swiss.engines.common import PairingError
    from py4swiss.engines.dutch.engine import Engine
    from py4swiss.trf import ParsedTrf

    everyone = range(len(tournament.entrants))
    players = [
        {
            "code": "001",
            "starting_number": index + 1,
            "rank": index + 1,
            "points_times_ten": 0,
            "results": [_result(tournament, index, each) for each in tournament.rounds],
        }
        for index in everyone
    ]
    rest = {
        # Told that a round is the last, it would let the leaders have a colour three times running.
        "number_of_rounds": len(tournament.rounds) + 2,
        "zeroed_ids": {index + 1 for index in everyone if tournament.entrants[index].left},
    }
    report = ParsedTrf.model_validate({"player_sections": players, "x_section": rest})
    try:
        pairs = [(each.white - 1, each.black - 1) for each in Engine.generate_pairings(report)]
    except PairingError:
        return None
    return Pairing([pair for pair in pairs if pair[1] >= 0], [a for a, b in pairs if b < 0])


def _result(tournament: Tournament, index: int, played: Round) -> dict[str, object]:
    """An entrant's round. A forfeit counts neither for the colours nor as a meeting."""
    for fixture in (each for each in played.fixtures if index in each.players):
        seat = fixture.players.index(index)
        token = _TOKENS[sum(duels(fixture).get(index, {}).values(), Fraction())]
        if tournament.edition > 1 and is_unplayed(tournament, fixture):
            token = {"1": "+", "0": "-"}.get(token, token)
        return {"id": fixture.players[1 - seat] + 1, "color": "wb"[seat], "result": token}
    return {"id": 0, "color": "-", "result": "U" if index in played.byes else "Z"}


def _nearest(points: Mapping[int, Fraction], history: History) -> Pairing:
    """The pairing that breaks the fewest rules: colours first, then repeats, then equal points."""
    import networkx

    rank, bye = {index: place for place, index in enumerate(points)}, -1
    due = {index: _due_seat(history, index) for index in points}
    unit = len(points) ** 3 * (2 * history.rounds + 2) ** 2  # Above any sum of the lesser costs.

    def cost(a: int, b: int) -> int:
        gap = int(2 * (points[a] - points[b])) ** 2 * len(points)
        apart = abs(abs(rank[a] - rank[b]) - len(points) // 2) * (not history.rounds)
        return (
            (due[a] is not None and due[a] == due[b]) * unit**2
            + history.met[a][b] * unit
            + gap
            + apart
        )

    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in combinations(points, 2))
    for index in points if len(points) % 2 else ():
        graph.add_edge(index, bye, weight=history.byes[index] * unit + len(points) - rank[index])
    pairs = sorted(
        networkx.min_weight_matching(graph), key=lambda p: min(rank.get(i, 0) for i in p)
    )
    tables = [
        history.seated(sorted(pair, key=rank.__getitem__)) for pair in pairs if bye not in pair
    ]
    tables = [(b, a) if due[a] == 1 or due[b] == 0 else (a, b) for a, b in tables]
    return Pairing([*tables], [max(pair) for pair in pairs if bye in pair])


def _due_seat(history: History, index: int) -> int | None:
    """The seat, from 0, that the entrant must have: never three running, nor three too many."""
    lead, last = history.lead(index), history.seats[index][-2:]
    return 1 if lead > 1 or last == [0, 0] else 0 if lead < -1 or last == [1, 1] else None
