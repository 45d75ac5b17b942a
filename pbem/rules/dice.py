"""Dice that anyone can check from the seed, on any Python. docs/game-file.md has the method."""

import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The stream of draws that one seed gives for one label."""

    def __init__(self, seed: str, label: str = "") -> None:
        self._key = seed.encode()
        self._label = label
        self.draws = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`, each equally likely."""
        fair = 2**64 - 2**64 % limit
        while True:
            digest = hmac.digest(self._key, f"{self._label}:{self.draws}".encode(), "sha256")
            self.draws += 1
            if (number := int.from_bytes(digest[:8])) < fair:
                return number % limit

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A Fisher-Yates shuffle, from the last item down."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed
