"""Games that version 1 of the rules stored: one game, which was a draw after its 501st turn."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from pbem.games.classics.backgammon.notation import hops_of, is_play, paths_in, written
from pbem.games.classics.backgammon.position import Setup, State, after, course

_MOST_TURNS = 501


def state_of(moves: Sequence[str]) -> State:
    """That version stored only the moves, with a double as two of them."""
    whole = [
        written(hops_of(paths_in(" ".join(parts)))) if is_turn else "".join(parts)
        for is_turn, parts in groupby(moves, is_play)
    ]
    *_, (_, _, state) = course(Setup(), whole)
    return state if state.dice else _stopped(state)


def last_turn(state: State, play: str) -> State | None:
    """The end of the game, if this turn was its last allowed. Half of a double then sufficed."""
    if sum(map(is_play, state.moves)) != _MOST_TURNS - 1:
        return None
    return _stopped(after(Setup(), state, written(hops_of(paths_in(play)))))


def _stopped(state: State) -> State:
    return replace(state, turn=0)
