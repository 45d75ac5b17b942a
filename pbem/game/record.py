"""Everything that a game file holds. docs/game-file.md describes each key."""

import hashlib
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from pbem.rules import Event
from pbem.text import names, times
from pbem.text.yaml_read import checked_by

FORMAT = 1
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
Address = Annotated[str, checked_by(names.address)]
Count = Annotated[int, Meta(ge=0)]
Policy = Literal["bot", "forfeit", "wait"]
PlayedBy = Literal["player", "queue", "gm", "bot", "forced", "timeout"]


def sha256(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Seat(Struct, omit_defaults=True):
    name: Annotated[str, checked_by(names.player_name)]
    address: Address | None = None
    bot: bool = False
    missed: Count = 0  # Deadlines missed in a row.
    away: bool = False  # The bot stands in until the player writes.
    resigned: Count | None = None  # After this turn.
    queue: list[list[str]] = []  # Coming turns, each a ranked list of alternatives.

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat."""
        return not self.bot and not self.away and self.resigned is None


class Entry(Struct, frozen=True, omit_defaults=True):
    """One turn."""

    turn: int
    seat: int
    orders: str
    at: str
    by: PlayedBy = "player"
    salt: str = ""  # The hash of the mail that was mixed into the dice.
    chance: bool = False  # The turn drew dice or showed something hidden.
    events: tuple[Event, ...] = ()


class Act(Struct, Generic[StateT], frozen=True, omit_defaults=True):
    """Something other than a turn that the players are told of."""

    turn: Count  # It came after this turn.
    at: str
    text: str
    state: StateT | None = None  # After an edit by hand: where a replay goes on from.


class LaterSeed(Struct, frozen=True):
    """A finished game's seed is public, so play after a rewind needs another."""

    turn: Count
    seed: str
    seed_hash: str


class Undo(Struct):
    seat: int
    to: Count
    agreed: list[int]


class Timing(Struct, frozen=True):
    deadline: Annotated[str, checked_by(times.time_limit)]
    grace: Annotated[str, checked_by(times.seconds)]
    on_timeout: Policy

    @property
    def consequence(self) -> str:
        """What follows the grace period, as a player is told."""
        return {
            "bot": "the bot plays the turn for you",
            "forfeit": "you forfeit the game",
            "wait": "the GM is told",
        }[self.on_timeout]


class Game(Struct, Generic[SetupT, StateT], kw_only=True, omit_defaults=True):
    format: int
    name: Annotated[str, checked_by(names.game_name)]
    ruleset: Annotated[str, checked_by(str.lower)]
    rules_version: int
    revision: Count
    seats: list[Seat]
    watchers: list[Address] = []
    timing: Timing
    paused: bool = False
    ended: Literal["gm", "resignation"] | None = None
    undo: Undo | None = None
    options: dict[str, str]
    seed: str
    seed_hash: str
    later_seeds: list[LaterSeed] = []
    setup: SetupT
    state: StateT
    acts: list[Act[StateT]]
    log: list[Entry]


AnyGame = Game[object, object]
