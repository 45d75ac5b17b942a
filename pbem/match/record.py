"""Everything that a game file holds. docs/game-file.md describes each key."""

import hashlib
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from pbem.rules import Event, umpired
from pbem.rules.api import Fact
from pbem.text import names, times
from pbem.text.messages import Message, joined, msg, pack, unpack
from pbem.text.yaml_read import checked_by

FORMAT = 3
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
Address = Annotated[str, checked_by(names.address)]
PlayerName = Annotated[str, checked_by(names.player_name)]
Count = Annotated[int, Meta(ge=0)]
Ending = Literal["gm", "resignation", "draw", "ruling"]
Policy = Literal["auto", "bot", "forfeit", "wait"]
# "excused" is a timeout that the rules do not hold against its seat.
PlayedBy = Literal["player", "queue", "gm", "bot", "forced", "timeout", "excused"]
Words = str | dict[str, Any]  # Plain text, or a message's `id` with its arguments.


def sha256(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def as_words(text: str) -> Words:
    packed = pack(text)
    return packed if isinstance(packed, dict) else text


class Former(Struct, frozen=True, omit_defaults=True):
    """Someone who held a seat before a substitute took it."""

    name: PlayerName
    until: Count  # The game's last turn before the seat changed hands.
    bot: bool = False


class Sealed(Struct, frozen=True, omit_defaults=True):
    """A seat's orders for a round that is not yet resolved."""

    orders: str
    at: str
    by: PlayedBy = "player"
    salt: str = ""


class Seat(Struct, frozen=True, omit_defaults=True):
    name: PlayerName
    address: Address | None = None
    bot: bool = False
    level: str | None = None  # Of a bot that is not the quick one.
    missed: Count = 0  # Deadlines missed in a row.
    away: bool = False  # The bot stands in until the player writes.
    resigned: Count | None = None  # After this turn.
    forfeit: Literal["time", "absence"] | None = None  # Why the seat comes last, if not by choice.
    queue: tuple[tuple[str, ...], ...] = ()  # Coming turns, each as ranked alternatives.
    conditions: tuple[
        tuple[str, ...], ...
    ] = ()  # Lines of play: the rival's turn, a reply, and on.
    sealed: Sealed | None = None
    waits: bool = False  # Sealed orders do not end its turn before the deadline.
    bank: int | None = None  # Seconds, before any turn now running. None until it is first used.
    former: tuple[Former, ...] = ()  # Earliest first.

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat."""
        return not self.bot and not self.away and self.resigned is None

    @property
    def comes_last(self) -> bool:
        return self.resigned is not None or self.forfeit is not None

    def without_plans(self) -> "Seat":
        """The seat less all that its player has prepared in secret."""
        return replace(self, queue=(), conditions=(), sealed=None, waits=False)

    def holder_at(self, turn: int) -> "Seat | Former":
        return next((held for held in self.former if turn <= held.until), self)


class LoggedEvent(Struct, frozen=True, omit_defaults=True):
    """An `Event` of the rules, as the log stores it."""

    text: Words
    only: tuple[int, ...] | None = None
    facts: dict[str, Fact] | None = None

    @classmethod
    def of(cls, event: Event) -> "LoggedEvent":
        only = None if event.only is None else tuple(event.only)
        return cls(as_words(event.text), only, event.facts)

    @property
    def message(self) -> str:
        return unpack(self.text)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One turn."""

    turn: int
    seat: int
    orders: str
    at: str
    by: PlayedBy = "player"
    shown: str | None = None  # What other seats see in place of orders that are secret.
    salt: str = ""  # The hash of the mail that was mixed into the dice.
    chance: bool = False  # The turn drew dice or showed something hidden.
    events: tuple[LoggedEvent, ...] = ()
    proposal: str | None = None  # What the rules suggested to the players after it.


class Act(Struct, Generic[StateT], frozen=True, omit_defaults=True):
    """Something other than a turn that the players are told of."""

    turn: Count  # It came after this turn.
    at: str
    text: Words
    state: StateT | None = None  # After an edit by hand: where a replay goes on from.
    redealt: Count = 0  # Which of the later seeds, from 1, shuffled the unseen cards here.

    @property
    def message(self) -> str:
        return unpack(self.text)


class Roll(Struct, frozen=True, omit_defaults=True):
    """Dice that a player of an umpired game has asked for. No rewind takes them back."""

    seat: int
    round: int
    dice: str
    faces: tuple[int, ...]
    salt: str
    why: str = ""
    seed: Count = 0  # Which of the later seeds rolled them, from 1.


class LaterSeed(Struct, frozen=True):
    """The seed from a turn on, since the one before it may have been published."""

    turn: Count
    seed: str
    seed_hash: str


class EarlierRules(Struct, frozen=True):
    """The version of the ruleset that judged the turns up to this one."""

    version: int
    until: Count


class Undo(Struct, frozen=True):
    """A seat's request to keep only the first `to` turns."""

    seat: int
    to: Count
    agreed: tuple[int, ...]


class DrawOffer(Struct, frozen=True):
    turn: Count  # It was made after this turn.
    agreed: tuple[int, ...]  # The first made it.


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The result that the GM has given a game. Its reason is among the acts."""

    places: tuple[Annotated[int, Meta(ge=1)], ...]
    is_draw: bool = False


class Timing(Struct, frozen=True, omit_defaults=True):
    deadline: Annotated[str, checked_by(times.time_limit)]
    grace: Annotated[str, checked_by(times.seconds)]
    on_timeout: Policy
    bank: Annotated[str, checked_by(times.time_limit)] | None = None  # For all of a player's turns.
    increment: Annotated[str, checked_by(times.seconds)] | None = None

    @property
    def full_bank(self) -> int | None:
        return times.time_limit(self.bank or "none")

    @property
    def terms(self) -> Message:
        """The pace of the game, as its players are told."""
        limit, bank = times.time_limit(self.deadline), self.full_bank
        if not bank:
            return self._turns(times.span(limit)) if limit else msg("Turns have no deadline.")
        has = msg("Each player has a time bank of {time}.", time=times.span(bank))
        if gain := times.seconds(self.increment or "0"):
            has = joined([has, msg("It gains {time} with each turn.", time=times.span(gain))])
        rest = msg("what is left in your bank")
        if limit:
            rest = msg("{time}, unless less is left in your bank", time=times.span(limit))
        return joined([has, self._turns(rest), msg("Grace that you use comes out of the bank.")])

    def _turns(self, limit: str) -> Message:
        spans = {"limit": limit, "grace": times.span(times.seconds(self.grace))}
        return {
            "auto": msg(
                "Each turn has {limit}. After {grace} of grace, you lose a game between two "
                "people on time. In any other game, the bot plays the turn for you.",
                **spans,
            ),
            "bot": msg(
                "Each turn has {limit}. After {grace} of grace, the bot plays the turn for you.",
                **spans,
            ),
            "forfeit": msg(
                "Each turn has {limit}. After {grace} of grace, you lose on time.", **spans
            ),
            "wait": msg("Each turn has {limit}. After {grace} of grace, the GM is told.", **spans),
        }[self.on_timeout]


class UmpiredTiming(Timing, frozen=True):
    """The timing of a game in which nobody can play for someone who is late."""

    def _turns(self, limit: str) -> Message:
        if self.on_timeout == "wait":
            return super()._turns(limit)
        return msg(
            "Each round has {limit}. After {grace} of grace, it closes without your orders.",
            limit=limit,
            grace=times.span(times.seconds(self.grace)),
        )


def timing_in(ruleset: str, timing: Timing) -> Timing:
    """The timing as it works, and is worded, under this ruleset."""
    if ruleset != umpired.NAME:
        return timing
    policy: Policy = "wait" if timing.on_timeout == "wait" else "bot"
    return UmpiredTiming(*astuple(replace(timing, on_timeout=policy)))


class Game(Struct, Generic[SetupT, StateT], frozen=True, kw_only=True, omit_defaults=True):
    format: int
    name: Annotated[str, checked_by(names.game_name)]
    ruleset: Annotated[str, checked_by(str.lower)]
    rules_version: int
    earlier_rules: tuple[EarlierRules, ...] = ()  # Earliest first.
    revision: Count
    seats: tuple[Seat, ...]
    watchers: tuple[Address, ...] = ()
    umpire: Address | None = None  # Of an umpired game, unless that is the GM.
    timing: Timing
    rated: bool = True
    paused: bool = False
    ended: Ending | None = None
    teams: tuple[tuple[int, ...], ...] = ()  # Of a game that has `ended` early.
    ruling: Ruling | None = None
    undos: tuple[Undo, ...] = ()
    draw_offer: DrawOffer | None = None
    options: dict[str, str]
    seed: str
    seed_hash: str
    salt: str = ""  # The hash of the mail that a bot has yet to answer. It salts that bot's dice.
    later_seeds: tuple[LaterSeed, ...] = ()
    rolls: tuple[Roll, ...] = ()
    setup: SetupT
    state: StateT
    acts: tuple[Act[StateT], ...]
    log: tuple[Entry, ...]


AnyGame = Game[object, object]
