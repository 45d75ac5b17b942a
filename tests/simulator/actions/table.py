"""The table of actions."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple


class Action(NamedTuple):
    run: Callable
    weight: float
    always: bool  # The others are each left out of some runs, so that rare states last.


ACTIONS = {}


def action(weight, always=False):
    def register(function):
        ACTIONS[function.__name__] = Action(function, weight, always)
        return function

    return register


def pick(rng, choices):
    """One of the choices, or None. Taking others away seldom changes it, which helps shrinking."""
    salt = rng.getrandbits(32)
    return min(choices, key=lambda each: _rank(salt, each), default=None)


def _rank(salt, choice):
    name = choice.position.name if hasattr(choice, "position") else str(choice)
    return blake2b(f"{salt}{name}".encode(), digest_size=4).digest()
