"""Pairing off as many as possible along allowed edges, by Edmonds' blossom algorithm."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

Edges = Mapping[int, set[int]]
Mates = dict[int, int]  # Each pair is in it both ways.


def pair_off(
    order: Sequence[int], edges: Edges, wishes: Callable[[int, list[int]], list[int]]
) -> list[tuple[int, int]]:
    """Pair an even number, with as few pairs that are not edges as there can be.

    Each in turn gets the first of `wishes(them, the unpaired)` that keeps that number.
    """
    rest, pairs = list(order), []
    mates = _largest(set(rest), edges, {})
    while rest:
        first, *rest = rest
        is_perfect = len(mates) > len(rest)
        for other in wishes(first, rest):
            is_edge = other in edges[first]
            if is_perfect and not is_edge:
                continue
            left = set(rest) - {other}
            kept = {a: b for a, b in mates.items() if a in left and b in left}
            if len(after := _largest(left, edges, kept)) + 2 * is_edge == len(mates):
                break
        pairs.append((first, other))
        rest.remove(other)
        mates = after
    return pairs


def _largest(nodes: set[int], edges: Edges, mates: Mates) -> Mates:
    for root in sorted(nodes - mates.keys()):
        if root not in mates:
            _augment(root, nodes, edges, mates)
    return mates


def _augment(root: int, nodes: set[int], edges: Edges, mates: Mates) -> None:
    """Pair the root too, if a path that alternates leads from it to another unpaired node."""
    base = {node: node for node in nodes}  # Of the odd cycle that each has been shrunk into.
    parent: dict[int, int] = {}
    outer, queue = {root}, deque([root])

    def bases_above(node: int) -> list[int]:
        path = [base[node]]
        while path[-1] in mates:
            path.append(base[parent[mates[path[-1]]]])
        return path

    def shrink(one: int, other: int) -> None:
        above = set(bases_above(one))
        top, cycle = next(node for node in bases_above(other) if node in above), set()
        for node, child in ((one, other), (other, one)):
            while base[node] != top:
                cycle |= {base[node], base[mates[node]]}
                parent[node], child = child, mates[node]
                node = parent[child]
        inside = [node for node in nodes if base[node] in cycle]
        base.update(dict.fromkeys(inside, top))
        queue.extend(node for node in inside if node not in outer)
        outer.update(inside)

    while queue:
        near = edges[node := queue.popleft()] & nodes
        if free := near - mates.keys() - {root}:
            end: int | None = min(free)
            parent[min(free)] = node
            while end is not None:
                before = parent[end]
                mates[end], mates[before], end = before, end, mates.get(before)
            return
        for other in near:
            if base[node] == base[other] or mates.get(node) == other:
                continue
            if other in outer:
                shrink(node, other)
            elif other not in parent:
                parent[other] = node
                outer.add(mates[other])
                queue.append(mates[other])
