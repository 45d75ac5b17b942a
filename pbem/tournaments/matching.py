"""Pairing players so that as few as possible get an opponent whom they should not meet."""

from collections.abc import Callable, Mapping, Sequence

Edges = Mapping[int, set[int]]  # Each player's allowed opponents.


def pair_off(
    order: Sequence[int], edges: Edges, wishes: Callable[[int, list[int]], list[int]]
) -> list[tuple[int, int]]:
    """Pair an even number of players, with as many allowed pairs as there can be.

    `wishes(player, unpaired)` ranks a player's opponents. Each player in `order` gets the first
    opponent who does not lower the number of allowed pairs.
    """
    rest, pairs = list(order), []
    possible = _most_pairs(set(rest), edges)
    while rest:
        first, *rest = rest
        for other in wishes(first, rest):
            is_allowed = other in edges[first]
            if not is_allowed and 2 * possible > len(rest):  # Everyone can have an allowed pair.
                continue
            remaining = _most_pairs(set(rest) - {other}, edges)
            if remaining + is_allowed == possible:
                break
        pairs.append((first, other))
        rest.remove(other)
        possible = remaining
    return pairs


def _most_pairs(players: set[int], edges: Edges) -> int:
    """Count the allowed pairs that an even number of players can form at the same time."""
    opponents = {player: edges[player] & players for player in players}
    # If each may meet half the field, all can be paired (Dirac's theorem). That spares a large
    # field a search for every pair, which would take minutes.
    if all(2 * len(others) >= len(players) for others in opponents.values()):
        return len(players) // 2
    import networkx

    return len(networkx.max_weight_matching(networkx.Graph(opponents)))
