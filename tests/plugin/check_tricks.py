"""The plug-in's own test: `pytest check_tricks.py`, once the package is installed."""

import pytest
from pbem_tricks import State

from pbem.testing import check_contract


def pieces(state):
    return sorted(sum(state.hands, state.played))


def disguise(state, seat, dice):
    """Deal every other seat new cards from those that `seat` has not seen."""
    seen = state.played + (state.hands[seat - 1] if seat else ())
    unseen = dice.shuffled(card for card in range(1, 21) if card not in seen)
    hands = [
        hand if number == seat else tuple(unseen.pop() for _ in hand)
        for number, hand in enumerate(state.hands, 1)
    ]
    return State(tuple(hands), state.played)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_contract(players):
    check_contract("tricks", players, pieces=pieces, disguise=disguise)
