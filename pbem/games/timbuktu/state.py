"""The records of a game: what its file stores, and what players may see of that."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from pbem.rules import BadValue

Card = Literal["tent", "helmet", "machete", "jeep", "canoe"]
Count = Annotated[int, Meta(ge=0)]

CARDS: tuple[Card, ...] = get_args(Card)
COPIES = 6
LONGEST_MOVE = 10
ROLL_BONUS = 10
CAMEL_DICE = 6  # Rolled for a player's first camels.
CHANCES = {pips: (6 - abs(pips - 7)) / 36 for pips in range(2, 13)}
ADVENTURES: dict[str, Card] = {"snake": "machete", "sun": "helmet", "oasis": "tent"}
ROUTES: dict[str, Card] = {"road": "jeep", "river": "canoe"}


class Leg(NamedTuple):
    """A ride from one stop of a route to the next."""

    card: Card
    to: int


class Track(Struct, frozen=True, dict=True, kw_only=True):
    mask: Annotated[int, Meta(ge=10, le=99)]
    snake: tuple[int, ...] = ()
    sun: tuple[int, ...] = ()
    oasis: tuple[int, ...] = ()
    road: tuple[tuple[int, ...], ...] = ()
    river: tuple[tuple[int, ...], ...] = ()
    forward: tuple[Count, ...]
    back: tuple[Annotated[int, Meta(ge=1)], ...]

    def __post_init__(self) -> None:
        for key in ("forward", "back"):
            if len(getattr(self, key)) != LONGEST_MOVE:
                raise BadValue(f"give {LONGEST_MOVE} numbers, for 1 to {LONGEST_MOVE} fields", key)
        adventures = [(kind, field) for kind in ADVENTURES for field in getattr(self, kind)]
        self._check([], adventures)
        for kind, stops in self.routes:
            if len(stops) < 2:
                raise BadValue("a route needs at least 2 stops", kind)
            self._check([field for _, field in adventures], [(kind, stop) for stop in stops])

    def _check(self, taken: list[int], listed: list[tuple[str, int]]) -> None:
        for kind, field in listed:
            if not 0 < field < self.mask:
                raise BadValue(f"field {field} is not between the start and the mask", kind)
            if field in taken:
                raise BadValue(f"field {field} is listed twice", kind)
            taken.append(field)

    @property
    def routes(self) -> list[tuple[str, list[int]]]:
        """Each route's kind, and its stops in the order of the track."""
        return [(kind, sorted(stops)) for kind in ROUTES for stops in getattr(self, kind)]

    @cached_property
    def kinds(self) -> list[str]:
        """The kind of each field, from the start to the mask. Road and river meet on "change"."""
        listed = {field: kind for kind in ADVENTURES for field in getattr(self, kind)}
        for kind, stops in self.routes:
            listed |= {stop: kind if listed.get(stop, kind) == kind else "change" for stop in stops}
        listed |= {0: "start", self.mask: "mask"}
        return [listed.get(field, "brown") for field in range(self.mask + 1)]

    @cached_property
    def legs(self) -> list[list[Leg]]:
        """The rides from each field, the farthest forward first."""
        found: list[set[Leg]] = [set() for _ in self.kinds]
        for kind, stops in self.routes:
            for one, other in pairwise(stops):
                found[one].add(Leg(ROUTES[kind], other))
                found[other].add(Leg(ROUTES[kind], one))
        return [sorted(legs, key=lambda leg: (-leg.to, leg.card)) for legs in found]

    @cached_property
    def has_junctions(self) -> bool:
        """Whether any stop offers more than one ride."""
        return any(len(legs) > 1 for legs in self.legs)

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
    empty_pile: Literal["wait", "free"] = "wait"
    edition: Literal[1, 2] = 2  # The log of edition 1 has no facts about the cards played.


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
