"""OpenSpiel's games as rulesets. The engine judges; a subclass gives names, views and words.

A *move* is one action of the engine, a roll or a dealt card too, under the name that `spell` gives
it.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from pbem.games.classics import search
from pbem.games.classics.engine import AT_ONCE, Engine, Native, Parameters, Position
from pbem.rules import (
    Dice,
    Event,
    Illegal,
    Outcome,
    Result,
    Rules,
    SealedRules,
    SeenTurn,
    joined,
    msg,
)

_MOST_LISTED = 16  # Legal turns in a refusal.


class State(Struct, frozen=True):
    """Every move so far. It may hold secrets, which must stay out of table and hand."""

    moves: tuple[str, ...] = ()


class Seated(Protocol):
    @property
    def seat(self) -> int: ...


SetupT = TypeVar("SetupT")
TableT = TypeVar("TableT")
HandT = TypeVar("HandT", bound=Seated)


@lru_cache(maxsize=32)
def _engine(kind: type[OnEngine[Any, Any, Any]], setup: object) -> Engine:
    rules = kind(setup)
    return Engine(kind.game, rules.parameters(), rules.spell, kind.fixed_names)


class OnEngine(Rules[SetupT, State, TableT, HandT], Generic[SetupT, TableT, HandT]):
    """What games with turns and games with sealed rounds share.

    The set-up must refuse, in its `__post_init__`, every value that the engine is not fit for.
    """

    game: ClassVar[str]  # OpenSpiel's name.
    fixed_names: ClassVar[bool] = False  # A player's action has one name in all positions.
    simulations: ClassVar[tuple[int, int]]  # For a turn of the plain bot, and of the hard one.
    worlds: ClassVar[tuple[int, int]] = (1, 1)  # How often each of them calls `imagine`.
    state_type = State
    bot_levels = ("hard",)

    def parameters(self) -> Parameters:
        """The engine's parameters. Give all that matter, as its defaults may change."""
        return {}

    def spell(self, native: Native, player: int, action: int) -> str:
        """An action as players write it, which is how games store it. Chance is a player below 0.

        Two actions may share a name only if they come to the same.
        """
        return str(native.action_to_string(player, action)).lower()

    @abstractmethod
    def imagine(self, table: TableT, hand: HandT, past: Sequence[SeenTurn], dice: Dice) -> Position:
        """A position that fits all this seat knows, with what is hidden filled in from the dice.

        The seat must have the same legal moves in it as in the real one. `past` may be empty.
        """

    def events(self, before: Position, played: Position, after: Position) -> Sequence[Event]:
        """The news of a turn: its moves lead to `played`, and chance from there to `after`."""
        return ()

    def reveals(self, before: Position, after: Position) -> bool:
        """Whether the turn showed anyone something hidden, so that it has no preview or undo."""
        return False

    def ending(self, position: Position) -> str:
        """A sentence on why the game is over."""
        return ""

    @cached_property
    def engine(self) -> Engine:
        return _engine(type(self), self.setup)

    def position(self, state: State) -> Position:
        return self.engine.position(state.moves)

    def start(self, dice: Dice) -> Outcome[State]:
        """`events` gets the blank position as both `before` and `played`, if chance moves first."""
        blank = self.engine.start
        return self._outcome(blank, blank, dice) if blank.is_chance else Outcome(State())

    def _outcome(self, before: Position, played: Position, dice: Dice) -> Outcome[State]:
        after = played.after_chance(dice)
        events = self.events(before, played, after)
        return Outcome(State(after.moves), events, self.reveals(before, after))

    def check(self, state: State) -> None:
        if self.position(state).is_chance:
            raise ValueError("moves stops where a roll or a card is due")

    def scores(self, state: State) -> Sequence[int]:
        position = self.position(state)
        return [max(0, round(worth)) * position.is_over for worth in position.returns]

    def final_result(self, state: State) -> Result:
        position = self.position(state)
        worths = position.returns
        places = tuple(1 + sum(other > own for other in worths) for own in worths)
        return Result(places, "win" if max(places) > 1 else "draw", reason=self.ending(position))

    def bot(self, table: TableT, hand: HandT, dice: Dice) -> str:
        return self._thought(False, table, hand, (), dice)

    def bot_at_level(
        self, level: str, table: TableT, hand: HandT, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        return self._thought(True, table, hand, past, dice)

    def _thought(
        self, is_hard: bool, table: TableT, hand: HandT, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        worlds = [self.imagine(table, hand, past, dice) for _ in range(self.worlds[is_hard])]
        return self.think(worlds, hand.seat, self.simulations[is_hard], dice)

    @abstractmethod
    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        """The seat's best turn, in positions that `imagine` gave."""


class Classic(OnEngine[SetupT, TableT, HandT]):
    """A game in which one seat moves at a time. Its one order is the name of its move."""

    def fault(self, position: Position, move: str) -> str:
        """The rule that is broken by a move which the engine does not offer."""
        return ""

    def advice(self, position: Position) -> str:
        """What would be legal, for a refusal."""
        if len(position.legal) > _MOST_LISTED:
            return ""
        quoted = [msg('"{orders}"', orders=move) for move in position.legal]
        return msg("You can play: {turns}.", turns=quoted)

    def to_move(self, state: State) -> int | None:
        return self.position(state).seat

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        before = self.position(state)
        return self._outcome(before, self.played(before, orders), dice)

    def played(self, before: Position, orders: Sequence[str]) -> Position:
        """The position after the turn, and before any chance. Raises `Illegal`."""
        if before.seat is None:
            raise Illegal(msg("The game is over."))
        if (move := orders[0]) not in before.legal:
            said = ", ".join(orders)
            fault = self.fault(before, move) or msg('"{orders}" is not legal.', orders=said)
            raise Illegal(joined([fault, self.advice(before)]))
        if orders[1:]:
            raise Illegal(
                msg('That is more than one turn: yours ends with "{orders}".', orders=move)
            )
        return before.after(move)

    def forced(self, state: State) -> str | None:
        """A game with hidden hands may want None, as a forced turn tells of its player's hand."""
        legal = self.position(state).legal
        return legal[0] if len(legal) == 1 else None

    def any_turn(self, table: TableT, hand: HandT, dice: Dice) -> str:
        return dice.choice(self.imagine(table, hand, (), dice).legal)

    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        return search.best_move(worlds, simulations, dice)


class SealedClassic(SealedRules[SetupT, State, TableT, HandT], OnEngine[SetupT, TableT, HandT]):
    """A game in which all seats move at once. Each seat's one order is the name of its move."""

    def fault(self, table: TableT, hand: HandT, move: str) -> str:
        """The rule that is broken by a move which the engine does not offer, and what is legal."""
        return ""

    def legal(self, table: TableT, hand: HandT) -> Sequence[str]:
        return self.imagine(table, hand, (), Dice("legal")).legal_for(hand.seat)

    def acting(self, state: State) -> Sequence[int]:
        return self.position(state).acting

    def check_orders(self, table: TableT, hand: HandT, orders: Sequence[str]) -> None:
        if len(orders) != 1:
            raise Illegal(msg("A turn is one order, and your mail has {sent}.", sent=len(orders)))
        if orders[0] not in self.legal(table, hand):
            fault = self.fault(table, hand, orders[0])
            raise Illegal(fault or msg('"{orders}" is not legal.', orders=orders[0]))

    def resolve(
        self, state: State, orders: Mapping[int, Sequence[str]], dice: Dice
    ) -> Outcome[State]:
        before = self.position(state)
        move = AT_ONCE.join(orders[seat][0] for seat in before.acting)
        return self._outcome(before, before.after(move), dice)

    def any_turn(self, table: TableT, hand: HandT, dice: Dice) -> str:
        return dice.choice(self.legal(table, hand))

    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        return search.best_at_once(worlds, seat, simulations, dice)
