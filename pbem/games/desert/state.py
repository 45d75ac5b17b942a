"""The records of a game: what its file stores, and what players may see of that."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from pbem.games.desert.maps import Hex, Map

Colour = Literal["red", "green", "blue", "yellow", "purple"]
Module = Literal["bazaars", "specials", "djinns", "nomads"]
Nomad = Literal[
    "oases", "river", "mountain", "rim", "palms", "water", "area", "enclosures", "long", "even"
]
Djinn = Literal[
    "red", "green", "blue", "yellow", "purple",
    "no red", "no green", "no blue", "no yellow", "no purple",
    "three", "one",
]  # fmt: skip
Count = Annotated[int, Meta(ge=0, le=9999)]

COLOURS: tuple[Colour, ...] = get_args(Colour)
MODULES: tuple[Module, ...] = get_args(Module)
SUPPLY = {2: 22, 3: 26, 4: 30, 5: 30}
BAZAAR_STACK = (5, 10, 15)  # From the bottom up.
OASIS = RIVER = 5


class Setup(Struct, frozen=True, omit_defaults=True):
    players: Annotated[int, Meta(ge=2, le=5)]
    short_opening: Annotated[int, Meta(ge=1, le=2)]
    map: Map
    modules: tuple[Module, ...] = ()
    open_scores: bool = False
    djinn_deck: tuple[Djinn, ...] = ()
    nomad_deck: tuple[Nomad, ...] = ()
    edition: Annotated[int, Meta(ge=1, le=2)] = 2  # Of the rules. A game keeps its own.
    auto_leaders: bool = False

    @property
    def demand_lapses(self) -> bool:
        """Whether a turn that the last camel cuts short is let off a djinn's demand."""
        return self.edition == 1

    @property
    def zero_ties(self) -> bool:
        """Whether a nomad pays when every count is zero."""
        return self.edition > 1

    def colours_of(self, seat: int) -> tuple[Colour, ...]:
        """With five players, seat n lacks the n-th colour."""
        return COLOURS[: seat - 1] + COLOURS[seat:] if self.players == 5 else COLOURS

    @property
    def leader_count(self) -> int:
        return sum(len(self.colours_of(seat)) for seat in self.seats)

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)


class Enclosure(Struct, frozen=True):
    seat: int
    colour: Colour
    hexes: tuple[Hex, ...]


class Player(Struct, frozen=True, omit_defaults=True):
    water: tuple[Count, ...] = ()
    oases: Count = 0
    rivers: Count = 0
    bazaars: tuple[Count, ...] = ()
    goods: Count = 0
    extras: Count = 0
    extras_spent: Count = 0
    last: tuple[Hex, ...] = ()


class State(Struct, frozen=True, omit_defaults=True):
    """`board` has two characters for each hex, which position.py explains."""

    to_move: int | None
    board: tuple[str, ...]
    supply: dict[Colour, Count]
    players: tuple[Player, ...]
    camel_turns: Count = 0  # Skipped turns included.
    enclosures: tuple[Enclosure, ...] = ()
    nomads: tuple[Nomad, ...] = ()
    djinn: Djinn | None = None
    djinn_deck: tuple[Djinn, ...] = ()


class Rival(Struct, frozen=True):
    """What everyone sees of a player."""

    seat: int
    chips: int
    oases: int
    water_tokens: int
    goods: int
    extras: int
    last: tuple[str, ...]
    score: int | None = None  # From chips, and only with open scores.


class Hand(Struct, frozen=True):
    score: int
    points: dict[str, int]
    water: tuple[int, ...]
    leaders: tuple[Colour, ...]
