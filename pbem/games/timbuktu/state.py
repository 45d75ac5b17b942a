"""The records of a game: what its file stores, and what players may see of that."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from pbem.rules import BadValue

Card = Literal["tent", "helmet", "machete", "jeep", "canoe"]
Count = Annotated[int, Meta(ge=0)]

CARDS: tuple[Card, ...] = get_args(Card)
COPIES = 6
LONGEST_MOVE = 10
ROLL_BONUS = 10
ADVENTURES: dict[str, Card] = {"snake": "machete", "sun": "helmet", "oasis": "tent"}
ROUTES: dict[str, Card] = {"road": "jeep", "river": "canoe"}


class Track(Struct, frozen=True, dict=True, kw_only=True):
    mask: Annotated[int, Meta(ge=10, le=99)]
    snake: tuple[int, ...] = ()
    sun: tuple[int, ...] = ()
    oasis: tuple[int, ...] = ()
    road: tuple[tuple[int, int], ...] = ()
    river: tuple[tuple[int, int], ...] = ()
    forward: tuple[Count, ...]
    back: tuple[Annotated[int, Meta(ge=1)], ...]

    def __post_init__(self) -> None:
        for key in ("forward", "back"):
            if len(getattr(self, key)) != LONGEST_MOVE:
                raise BadValue(f"give {LONGEST_MOVE} numbers, for 1 to {LONGEST_MOVE} fields", key)
        seen = set()
        for field, kind in self._listed():
            if not 0 < field < self.mask:
                raise BadValue(f"field {field} is not between the start and the mask", kind)
            if field in seen:
                raise BadValue(f"field {field} is listed twice", kind)
            seen.add(field)

    def _listed(self) -> list[tuple[int, str]]:
        ends = [(end, kind) for kind in ROUTES for route in getattr(self, kind) for end in route]
        return [(field, kind) for kind in ADVENTURES for field in getattr(self, kind)] + ends

    @cached_property
    def kinds(self) -> list[str]:
        """The kind of each field, from the start to the mask."""
        listed = {0: "start", self.mask: "mask", **dict(self._listed())}
        return [listed.get(field, "brown") for field in range(self.mask + 1)]

    @cached_property
    def other_end(self) -> dict[int, int]:
        routes = self.road + self.river
        return dict(routes) | {end: start for start, end in routes}

    def cost(self, fields: int) -> int:
        return self.forward[min(fields, LONGEST_MOVE) - 1]

    def refuge(self, field: int) -> int:
        """Where a player who is kicked from this field lands."""
        return next((f for f in range(field - 1, 0, -1) if self.kinds[f] in ADVENTURES), 0)


class Setup(Struct, frozen=True, omit_defaults=True):
    players: Annotated[int, Meta(ge=2, le=6)]
    track: Track
    open_hands: bool = False
    discards: Literal["top", "bottom"] = "top"


class Player(Struct, frozen=True, omit_defaults=True):
    field: Count
    camels: Count
    cards: tuple[Card, ...]
    paid: bool = False  # Free to leave the adventure field that the player stands on.


class State(Struct, frozen=True, omit_defaults=True):
    to_move: int | None
    players: tuple[Player, ...]
    pile: tuple[Card, ...]  # Top first.
    asked: bool = False  # The seat to move has rolled, and must answer ride or stay.


class Rival(Struct, frozen=True):
    """What everyone sees of a player."""

    seat: int
    field: int
    camels: int
    cards: int
    paid: bool


class Hand(Struct, frozen=True):
    field: int
    camels: int
    cards: tuple[Card, ...]
