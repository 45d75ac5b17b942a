"""What a game must provide.

Seats count from 1. In the text of an event or an error, `{2}` stands for the name of seat 2.
Words for players are messages, made with `msg`; plain text works too, and is never translated.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pbem.errors import Refusal
from pbem.rules.dice import Dice
from pbem.rules.result import Result, Scoresheet, SeenTurn
from pbem.rules.steps import Plate, Progress
from pbem.rules.vocabulary import Vocabulary
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T")
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
TableT = TypeVar("TableT")
HandT = TypeVar("HandT")
Fact = int | str | list[int]
Lateness = Literal["loses", "draws", "is_played_for"]


class BadOptions(Refusal):
    """No game can be set up with these options."""


class UnknownBoard(BadOptions):
    """`read` was given a name that the club's `boards_dir` lacks. `known` would have fitted."""

    def __init__(self, name: str, known: Sequence[str]) -> None:
        super().__init__(not_one_of("board", name, known))
        self.known = known


class Unreadable(Refusal):
    """The line is no order. It is a near miss if there is a suggestion, and prose if not."""

    def __init__(self, suggestion: str | None = None) -> None:
        super().__init__(suggestion or "")
        self.suggestion = suggestion


class Illegal(Refusal):
    """The orders break a rule. The message names it, and what would be legal."""


class Ambiguous(Illegal):
    """The orders fit several legal turns, or one only by a guess. The player is asked."""

    def __init__(self, turns: Sequence[str]) -> None:
        quoted = [msg('"{orders}"', orders=turn) for turn in turns]
        several = msg("That fits several moves. Which do you mean: {turns}?", turns=quoted)
        super().__init__(several if turns[1:] else msg('Did you mean "{orders}"?', orders=turns[0]))
        self.turns = tuple(turns)


class Incomplete(Refusal):
    """The orders are legal so far, but are not a whole turn."""


class Option(NamedTuple):
    name: str
    help: str
    choices: tuple[str, ...] = ()  # Empty if `configure` checks the value itself.


class Event(Struct, frozen=True, omit_defaults=True):
    """One sentence of news, and the same facts for `show --json`."""

    text: str
    only: tuple[int, ...] | None = None  # The seats that may know; None for everyone.
    facts: dict[str, Fact] | None = None


class Outcome(Struct, Generic[StateT], frozen=True):
    state: StateT
    events: Sequence[Event] = ()
    revealed: bool = False  # Something hidden was shown, so no player may preview or undo this.


class ReadFile(Protocol):
    def __call__(self, path: str | Path, kind: type[T], /) -> T:
        """Read a YAML file as a record. A `Path` is the plug-in's own.

        A `str` is a user's path, or the name of one of the club's boards.
        """


class Rules(ABC, Generic[SetupT, StateT, TableT, HandT]):
    """One game's rules, bound to its public set-up.

    Set-up and state are frozen msgspec records, which the game file stores. Secrets leave the
    state only through `table`, `hand` and events.
    """

    title: ClassVar[str]
    players: ClassVar[range]
    setup_type: ClassVar[type]
    state_type: ClassVar[type]
    aim: ClassVar[tuple[str, ...]] = ()  # At most five short lines, for a player's first mail.
    version: ClassVar[int] = 1
    options: ClassVar[tuple[Option, ...]] = ()
    templates: ClassVar[Path | None] = None
    catalogues: ClassVar[Path | None] = None  # A folder of LANGUAGE.po files.
    vocabulary: ClassVar[Vocabulary | None] = None  # Without one, only `parse` reads orders.
    order_words: ClassVar[str] = ""  # A message that lists the words of orders, to translate them.
    orders_keep_case: ClassVar[bool] = False  # Otherwise `parse` gets its line in lower case.
    draw_by_agreement: ClassVar[bool] = False  # Whether the players may `offer draw`.
    bot_levels: ClassVar[tuple[str, ...]] = ()  # Those of `bot_at_level`, such as ("hard",).
    export_formats: ClassVar[tuple[str, ...]] = ()  # The first is attached to the last mail.
    keeps_score: ClassVar[bool] = True  # False if `scores` says nothing before the end.
    has_sides: ClassVar[bool] = False  # Whether each seat sees the board from its own side.
    numbers_moves: ClassVar[bool] = False  # Whether mails go by the numbers in `notated`.

    def __init__(self, setup: SetupT) -> None:
        self.setup = setup

    @classmethod
    @abstractmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> SetupT:
        """The set-up for these options, with the content of every file that they name."""

    @classmethod
    @abstractmethod
    def parse(cls, line: str) -> list[str]:
        """The orders on one line, each in its one spelling. Raises `Unreadable`."""

    @classmethod
    def upgrade_setup(cls, version: int, setup: dict[str, Any]) -> dict[str, Any]:
        """Turn a set-up that `version` stored, as plain data, into that of `version + 1`."""
        return setup

    @classmethod
    def upgrade_state(cls, version: int, state: dict[str, Any]) -> dict[str, Any]:
        """Turn a state that `version` stored, as plain data, into that of `version + 1`."""
        return state

    @abstractmethod
    def start(self, dice: Dice) -> Outcome[StateT]:
        """The opening position. Its events must be public."""

    @abstractmethod
    def to_move(self, state: StateT) -> int | None:
        """The seat to move, or None once the game is over."""

    @abstractmethod
    def apply(self, state: StateT, orders: Sequence[str], dice: Dice) -> Outcome[StateT]:
        """Play one turn. Raises `Illegal` or `Incomplete`, but never after using `dice`."""

    @abstractmethod
    def scores(self, state: StateT) -> Sequence[int]:
        """Each seat's standing, in seat order. At the end the highest wins."""

    @abstractmethod
    def table(self, state: StateT) -> TableT:
        """What everyone may know."""

    @abstractmethod
    def hand(self, state: StateT, seat: int) -> HandT:
        """What this seat alone may know, as a record that `show --json` prints."""

    @abstractmethod
    def any_turn(self, table: TableT, hand: HandT, dice: Dice) -> str:
        """A random legal turn for the seat to move, whose hand this is."""

    def bot(self, table: TableT, hand: HandT, dice: Dice) -> str:
        """A good legal turn. It also stands in for people, so it may use no outside engine."""
        return self.any_turn(table, hand, dice)

    def bot_at_level(
        self, level: str, table: TableT, hand: HandT, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        """The turn of a bot at one of `bot_levels`. It runs under no lock, and may take seconds."""
        return self.bot(table, hand, dice)

    def parse_in_position(self, table: TableT, hand: HandT, orders: Sequence[str]) -> list[str]:
        """The mover's orders from `parse`, as `apply` gets them and the log spells them.

        Raises `Illegal` or `Ambiguous`. Its own result must come back unchanged.
        """
        return list(orders)

    def own_turn(
        self, table: TableT, hand: HandT, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        """The orders from `parse`, less the earlier turns that a player repeats before their own.

        Raises `Illegal` if those differ from `past`. `parse_in_position` gets the result.
        """
        return list(orders)

    def notated(self, table: TableT, past: Sequence[SeenTurn]) -> Sequence[str]:
        """Each turn as the news shows it, such as `12. Qxd8`. `table` is the one after them all."""
        return [turn.orders for turn in past]

    def apply_earlier(
        self, version: int, state: StateT, orders: Sequence[str], dice: Dice
    ) -> Outcome[StateT]:
        """Play a logged turn again that this earlier version of the rules judged.

        After the last such turn, the state must be the one that `upgrade_state` gave.
        """
        return self.apply(state, orders, dice)

    def propose(self, state: StateT) -> str | None:
        """A suggestion to the players after a turn, which an outside engine may make.

        It is asked for once, and logged. So it need not be pure, but must not take long.
        """
        return None

    def with_proposal(self, state: StateT, proposal: str) -> StateT:
        """The state that holds what `propose` returned. Raises `Illegal` if that cannot be."""
        return state

    def when_late(self, state: StateT, seat: int) -> Lateness:
        """What comes of it if the seat's time runs out here, in a game that can be lost on time."""
        return "loses"

    def must_be_seen(self, state: StateT) -> bool:
        """Whether the mover's turn answers something here, such as a double.

        It then cannot come from a queue, or from a reply to an earlier mail.
        """
        return False

    def before_resigning(self, table: TableT, seat: int) -> str | None:
        """A sentence for a player who is asked to confirm `resign`, if they may mean less by it."""
        return None

    def has_chance(self) -> bool:
        """Whether the game ever uses its dice. If not, mails say nothing of the seed."""
        return True

    def orders_as_shown(self, table: TableT, hand: HandT, orders: Sequence[str]) -> str | None:
        """What the other seats see until the game is over, if these orders must stay secret.

        None shows them the orders. Table and hand are the mover's, from before the turn.
        """
        return None

    def final_result(self, state: StateT) -> Result:
        """How the game came out, once `to_move` is None."""
        return Result.by_score(self.scores(state))

    def teams(self, state: StateT) -> Sequence[Sequence[int]]:
        """The seats that play together, for a game that is cut short here.

        By default these are the teams of `final_result`, if that can be asked before the end.
        """
        with suppress(Exception):
            return self.final_result(state).teams
        return ()

    def export_as(self, format: str, sheet: Scoresheet) -> str:
        """The game as a file in one of `export_formats`."""
        raise NotImplementedError(f"{self.title} names the format {format}, but cannot write it.")

    def example(self, table: TableT, hand: HandT, dice: Dice) -> str:
        """A legal turn that shows the mover the form of orders. It must be no advice."""
        return self.any_turn(table, hand, dice)

    def forced(self, state: StateT) -> str | None:
        """The turn that the server makes itself, if the seat to move has no choice."""
        return None

    def open_hands(self) -> bool:
        """Whether everyone may see every hand."""
        return False

    def open_turns(self) -> bool:
        """Whether anyone can tell from the table which turns are legal for the seat to move."""
        return self.open_hands()

    def is_same_turn(self, one: Sequence[str], other: Sequence[str]) -> bool:
        """Whether a player who expected one of these turns has got it in the other."""
        return list(one) == list(other)

    def open_scores(self) -> bool:
        """Whether everyone may know `scores` before the end."""
        return self.open_hands()

    def preview(self, state: StateT, orders: Sequence[str]) -> Outcome[StateT]:
        """What the orders would do, without any roll or hidden card. Raises `Illegal`."""
        dice = Dice("preview")
        outcome = self.apply(state, orders, dice)
        if dice.draws or outcome.revealed:
            raise Illegal(msg("That turn depends on dice or a hidden card, so it has no preview."))
        if self.to_move(outcome.state) is None:
            return Outcome(state, [Event(msg("That turn would end the game."))])
        return outcome

    def redeal(self, state: StateT, past: Sequence[SeenTurn], dice: Dice) -> StateT | None:
        """The state with the cards that nobody has seen shuffled afresh, or None if it has none.

        It is asked for when a game goes on whose secrets may have been published. Table and hands
        must stay as they are. `past` has the turns as a spectator saw them.
        """
        return None

    def check(self, state: StateT) -> None:
        """Raise `ValueError`, saying why, if an edited state could not be played on."""

    def steps(self, table: TableT, hand: HandT, orders: Sequence[str]) -> Progress | None:
        """What may follow these steps of the mover's turn. With None, the web shows `choices`.

        Each of `orders` is one that the call for those before it offered.
        """
        return None

    def plate(self, table: TableT, seat: int) -> Plate | None:
        """The seat's bar on the web page. With None, it has the score if that is public."""
        return None

    def legend(self, table: TableT, seat: int | None) -> Sequence[tuple[Image, str]]:
        """The signs of the picture with their meanings, for the web page's key."""
        return ()

    def choices(self, table: TableT, hand: HandT) -> Sequence[tuple[str, str]]:
        """Each legal turn and what it does, for buttons. Empty if there are too many."""
        return ()

    def picture(self, table: TableT) -> Image | None:
        """The board as a picture 1,000 to 1,440 pixels wide. Mode P keeps a mail small."""
        return None

    def picture_for(self, table: TableT, hand: HandT, seat: int) -> Image | None:
        """The board drawn for this seat, whose hand this is, in the layout of `picture`.

        None gives the seat the `picture` that spectators get.
        """
        return self.picture_from(table, seat)

    def picture_from(self, table: TableT, seat: int) -> Image | None:
        """With `has_sides`: what anyone may see from this seat's side, or None for `picture`."""
        return None


AnyRules = Rules[Any, Any, Any, Any]
