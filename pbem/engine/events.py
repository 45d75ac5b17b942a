"""What can happen to a game. Clocks, tokens and recipients are derived from these alone."""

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
    """By a rewind, an edit or a backup. No earlier mail may play a turn now."""


@dataclass(frozen=True)
class FileEdited:
    """The game comes from its file, so any part of it may differ."""


@dataclass(frozen=True)
class SeatHandedOver:
    seat: int


@dataclass(frozen=True)
class TurnPlayed:
    """`record` reports one for each new line of the log."""

    seat: int
    by: PlayedBy


@dataclass(frozen=True)
class OrdersSealed:
    """`record` reports this for orders that wait for the rest of their round."""

    seat: int


@dataclass(frozen=True)
class ClockStarted:
    """`record` reports this when a seat's time begins afresh."""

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
