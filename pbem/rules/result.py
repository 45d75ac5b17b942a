"""How a game came out, and what is known of a game apart from its position."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct


class Result(Struct, frozen=True):
    """The end of a game. In a draw those in first place share it, and nobody has won."""

    places: tuple[int, ...]  # Each seat's, in seat order, from 1. Equals have the same.
    kind: Literal["win", "draw", "none"] = "win"
    teams: tuple[tuple[int, ...], ...] = ()  # Seats that played together, and share a place.
    reason: str = ""  # A sentence, such as "Stalemate."

    @classmethod
    def by_score(cls, scores: Sequence[int]) -> "Result":
        """The highest score wins, and those who tie for it win together."""
        return cls(tuple(1 + sum(other > own for other in scores) for own in scores))


class SeenTurn(NamedTuple):
    """A past turn, as far as one seat may know it."""

    seat: int
    orders: str
    facts: Mapping[str, int | str | list[int]]  # Of the events that the seat heard.


class Scoresheet(NamedTuple):
    """What everyone may know of a game, for `export_as`."""

    name: str
    players: Sequence[str]
    began: str  # An ISO 8601 moment.
    turns: Sequence[SeenTurn]
    table: object
    result: Result | None  # With resignations and agreed draws. None while the game runs.
