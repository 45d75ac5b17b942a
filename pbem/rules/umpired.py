"""The ruleset of games in which a person, or their program, reads the orders and reports."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct

from pbem.rules.api import Event, Illegal, Lateness, Outcome, ReadFile, Unreadable
from pbem.rules.dice import Dice
from pbem.rules.reports import ROLL, Section, Throw, result_of, sections
from pbem.rules.result import Result
from pbem.rules.sealed import SealedRules
from pbem.text.messages import msg

NAME = "umpired"
UMPIRE = 0  # The seat of a report's line in the log.
LONGEST_TEXT = 200_000  # Characters, in one seat's orders and in one report.


class Setup(Struct, frozen=True):
    players: int


class Hand(Struct, frozen=True):
    """A seat's latest private part, and the round that its report opened."""

    round: int = 0
    text: str = ""


class Table(Struct, frozen=True):
    round: int  # 0 until the first report.
    is_open: bool
    public: str

    def score_in_words(self, score: int) -> str:
        return msg("(place {n})", n=-score)


class State(Struct, frozen=True, omit_defaults=True):
    hands: tuple[Hand, ...]
    round: int = 0
    is_open: bool = False
    public: str = ""
    result: Result | None = None


def rolled(report: str, dice: Dice) -> tuple[list[Section], list[Event]]:
    """The report's sections with a total in place of each roll, and an event for each roll."""
    events: list[Event] = []

    def roll(section: Section, found: re.Match[str]) -> str:
        faces = (throw := Throw.read(found[1])).roll(dice)
        only = section.readers if isinstance(section.readers, tuple) else ()
        text = msg("Rolled: {roll}.", roll=throw.shown(faces))
        facts = {f"roll {len(events) + 1}": faces}
        events.append(Event(text, None if section.readers == "all" else only, {**facts}))
        return str(throw.total(faces))

    parts = [s._replace(text=ROLL.sub(partial(roll, s), s.text)) for s in sections(report)]
    return parts, events


class Umpired(SealedRules[Setup, State, Table, Hand]):
    """A report opens a round. Once that has closed, no seat acts until the next report."""

    title = msg("Umpired game")
    players = range(2, 51)
    setup_type, state_type = Setup, State
    keeps_score = False
    orders_keep_case = True

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return Setup(players)

    @classmethod
    def parse(cls, line: str) -> list[str]:
        """Read nothing. Orders are a whole text, which is never taken apart."""
        raise Unreadable

    def start(self, dice: Dice) -> Outcome[State]:
        return Outcome(State((Hand(),) * self.setup.players))

    def acting(self, state: State) -> Sequence[int]:
        return range(1, self.setup.players + 1) if state.is_open else ()

    def check_orders(self, table: Table, hand: Hand, orders: Sequence[str]) -> None:
        if len(orders[0]) > LONGEST_TEXT:
            raise Illegal(msg("Orders can have {n} characters.", n=f"{LONGEST_TEXT:,}"))

    def resolve(
        self, state: State, orders: Mapping[int, Sequence[str]], dice: Dice
    ) -> Outcome[State]:
        return Outcome(State(state.hands, state.round, False, state.public))

    def report(self, state: State, report: str, dice: Dice) -> Outcome[State]:
        """Open the next round, or end the game. In an open round, the report replaces the last."""
        (parts, events), number = rolled(report, dice), state.round + (not state.is_open)
        hands = tuple(
            Hand(number, text) if (text := _joined(parts, seat)) else hand
            for seat, hand in enumerate(state.hands, 1)
        )
        ends = (result_of(part.text, len(hands)) for part in parts if part.readers == "result")
        result, public = next(ends, None), _joined(parts, None)
        public = public or (state.public if state.is_open else "")
        return Outcome(State(hands, number, result is None, public, result), events, revealed=True)

    def scores(self, state: State) -> Sequence[int]:
        return [-place for place in state.result.places] if state.result else [0] * len(state.hands)

    def final_result(self, state: State) -> Result:
        return state.result or Result((1,) * len(state.hands), "none")

    def table(self, state: State) -> Table:
        return Table(state.round, state.is_open, state.public)

    def hand(self, state: State, seat: int) -> Hand:
        return state.hands[seat - 1]

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        """No orders, which is all that a bot or a late player gives."""
        return ""

    def orders_as_shown(self, table: Table, hand: Hand, orders: Sequence[str]) -> str:
        return "sealed"

    def when_late(self, state: State, seat: int) -> Lateness:
        return "is_played_for"

    def must_be_seen(self, state: State) -> bool:
        return True

    def check(self, state: State) -> None:
        if state.result and (state.is_open or len(state.result.places) != len(state.hands)):
            raise ValueError("a result gives each seat a place, and leaves no round open")


def _joined(parts: Sequence[Section], seat: int | None) -> str:
    """The public text, or else this seat's private one."""
    own = (p for p in parts if (p.readers == "all") == (seat is None) and p.is_for([seat or 0]))
    return "\n\n".join(part.text for part in own if part.text)
