"""Whether a game on a track can end."""

from collections.abc import Iterator
from math import inf

from pbem.games.timbuktu.state import CAMEL_DICE, CHANCES, LONGEST_MOVE, ROLL_BONUS, Track
from pbem.rules import BadOptions, msg


def _moves(track: Track, field: int) -> Iterator[tuple[int, int]]:
    """Where each move or lucky roll lands, and the camels that it gains."""
    for fields in range(1, LONGEST_MOVE + 1):
        yield field + fields, -track.cost(fields)
        yield field - fields, track.back[fields - 1]
    for pips in CHANCES:
        yield field + pips, ROLL_BONUS - track.cost(pips)


def check_reachable(track: Track) -> None:
    """Refuse a track on which the poorest start cannot win, even with every card and lucky dice.

    This is Bellman-Ford for the most camels on each field. A gain that comes after more moves
    than there are fields was made on a loop, which can be repeated without end.
    """
    most: dict[int, float] = {0: CAMEL_DICE}
    richer, turn = dict(most), 0
    while richer and track.mask not in most:
        before, richer, turn = richer, {}, turn + 1
        for field, camels in before.items():
            for to, gain in _moves(track, field):
                if 0 <= to <= track.mask and camels + gain >= 0:
                    for end in (to, *(leg.to for leg in track.legs[to])):
                        if camels + gain > most.get(end, -1):
                            most[end] = richer[end] = inf if turn > track.mask else camels + gain
    if track.mask not in most:
        raise BadOptions(
            msg(
                "track: The mask on field {mask} cannot be reached. A player who starts with "
                "{camels} camels cannot pay to get beyond field {field}, whatever the dice show. "
                "Lower the prices under forward, or raise those under back.",
                mask=track.mask,
                camels=CAMEL_DICE,
                field=max(most),
            )
        )
