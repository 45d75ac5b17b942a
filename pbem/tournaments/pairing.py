"""Who plays whom in the next round. Every function here is pure, and the same each time."""

from collections.abc import Collection, Sequence
from math import ceil, comb
from typing import NamedTuple

from pbem.tournaments.grouping import (
    History,
    Table,
    by_design,
    in_order,
    table_sizes,
    without_repeats,
)


class Pairing(NamedTuple):
    tables: list[Table]
    byes: Sequence[int] = ()
    walkovers: Sequence[int] = ()


def full_league(entrants: int, sizes: Collection[int]) -> int:
    """The rounds that hold as many meetings as there are pairs. Byes and small tables add some."""
    meetings = sum(comb(size, 2) for size in table_sizes(entrants, sizes))
    return ceil(comb(entrants, 2) / meetings)


def rounds_to_one(entrants: int, table: int) -> int:
    """The rounds after which only one can have won them all."""
    return next(rounds for rounds in range(1, entrants + 1) if table**rounds >= entrants)


def league(
    entrants: int, staying: Sequence[int], sizes: Collection[int], history: History
) -> Pairing:
    if max(sizes) == 2:
        return _round_robin(entrants, set(staying), history.rounds)
    tables = table_sizes(len(staying), sizes)
    playing, byes = _sit_out(staying, sum(tables), history)
    start = by_design(playing, tables, history.rounds) or in_order(playing, tables)
    return Pairing([*map(history.seated, without_repeats(start, history))], byes)


def _round_robin(entrants: int, staying: set[int], number: int) -> Pairing:
    """The circle method. The last entrant, or the bye, stands still while the others turn."""
    circle = full_league(entrants, [2])
    lap, turn = divmod(number, circle)
    pairs = [(turn, circle)[:: -1 if turn % 2 else 1]] + [
        ((turn + step) % circle, (turn - step) % circle)[:: 1 if step % 2 else -1]
        for step in range(1, circle // 2 + 1)
    ]
    tables = [pair[:: -1 if lap % 2 else 1] for pair in pairs if staying.issuperset(pair)]
    byes = [turn] if circle == entrants and turn in staying else []
    return Pairing(tables, byes, sorted(staying.difference(byes, *tables)))


def swiss(ranked: Sequence[int], sizes: Collection[int], history: History) -> Pairing:
    """For tables of more than two. `ranked` has those who play on, best first."""
    tables = table_sizes(len(ranked), sizes)
    playing, byes = _sit_out(ranked, sum(tables), history)
    start = in_order(playing, tables) if history.rounds else _dealt(playing, tables)
    return Pairing([*map(history.seated, without_repeats(start, history))], byes)


def knockout(alive: Sequence[int], sizes: Collection[int], history: History) -> Pairing:
    """`alive` is in order of seeding. Too few for any table share one, which bots fill up."""
    tables = table_sizes(len(alive), sizes) or [len(alive)]
    if max(sizes) == 2:  # All byes come now, and leave a power of two.
        tables = [2] * (len(alive) - 2 ** (rounds_to_one(len(alive), 2) - 1))
    playing, byes = _sit_out(alive[::-1], sum(tables), history)
    dealt = _dealt(playing[::-1], tables)
    return Pairing([history.seated(t[:: -1 if n % 2 else 1]) for n, t in enumerate(dealt)], byes)


def _sit_out(players: Sequence[int], seats: int, history: History) -> tuple[list[int], list[int]]:
    """Those who play, and the byes: the last of those who have had the fewest."""
    last_first = players[::-1]
    byes = sorted(last_first, key=lambda index: history.byes[index])[: len(players) - seats]
    return [index for index in players if index not in byes], byes


def _dealt(players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Dealt to and fro, so that the best are kept apart and the tables are equally strong."""
    tables: list[list[int]] = [[] for _ in sizes]
    waiting = iter(players)
    for seat in range(max(sizes)):
        for number in range(len(sizes))[:: -1 if seat % 2 else 1]:
            if seat < sizes[number]:
                tables[number].append(next(waiting))
    return tables
