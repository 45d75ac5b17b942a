"""The events that can happen to a game. Clocks, tokens and recipients are derived from them."""

from dataclasses import dataclass

from pbem.match.record import PlayedBy
from pbem.text.messages import msg

_NEWS = msg("News of the game")


@dataclass(frozen=True)
class Began:
    """The game is new on this server."""


@dataclass(frozen=True)
class Announced:
    """Something that goes into the game's acts, and that every player is told."""

    text: str
    state: object = None  # After an edit by hand: where a replay goes on from.
    topic: str | None = _NEWS  # For the subject. None leaves that to the position.


@dataclass(frozen=True)
class PositionReplaced:
    """A rewind, an edit or a backup replaced the position, so no earlier mail may play a turn."""


@dataclass(frozen=True)
class FileEdited:
    """The game comes from its file, so any part of it may differ."""


@dataclass(frozen=True)
class SeatHandedOver:
    seat: int


@dataclass(frozen=True)
class TurnPlayed:
    """A line was added to the log. `record` adds this event itself."""

    seat: int
    by: PlayedBy


@dataclass(frozen=True)
class OrdersSealed:
    """A seat's orders wait for the rest of their round. `record` adds this event itself."""

    seat: int


@dataclass(frozen=True)
class ClockStarted:
    """A seat's time begins afresh. `record` adds this event itself."""

    seat: int


Event = (
    Began
    | Announced
    | PositionReplaced
    | FileEdited
    | SeatHandedOver
    | TurnPlayed
    | OrdersSealed
    | ClockStarted
)
