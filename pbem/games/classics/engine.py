"""The one door to OpenSpiel: positions, reached by moves that have our names.

The engine may abort the process on an action that is not legal. So a name is never passed on: it
is only looked up among the actions that the engine itself has just offered.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm
from typing import Any

from pbem.rules import Dice, Illegal

Native = Any  # A pyspiel.State, for which there are no type stubs.
Parameters = Mapping[str, int | float | str]
Speller = Callable[[Native, int, int], str]

AT_ONCE = " & "  # Between the seats' parts of a simultaneous move.
_MOST_KEPT = 64  # Positions.
_LOOK_BACK = 8  # Moves by which a kept position may be behind the wanted one.


class Unplayable(Illegal, ValueError):
    """A list of moves is no game, as after an edit of its file."""


class Engine:
    """One of OpenSpiel's games with its parameters, and the positions lately asked for.

    `spell(native, player, action)` names an action; the player is negative for chance. With
    `fixed_names`, an action has the same name in every position, so each is spelled only once.
    """

    def __init__(
        self,
        game: str,
        parameters: Parameters,
        spell: Speller,
        fixed_names: bool = False,
    ) -> None:
        import pyspiel

        self.game = pyspiel.load_game(game, dict(parameters))
        self._spell, self._is_fixed = spell, fixed_names
        self._names: dict[int, str] = {}
        self._actions: dict[str, int] = {}
        self._kept: dict[tuple[str, ...], Position] = {}
        self.start = Position(self, self.game.new_initial_state(), ())

    def position(self, moves: Sequence[str]) -> Position:
        """The position after these moves. Raises `Unplayable`."""
        moves = tuple(moves)
        earlier = (moves[:end] for end in range(len(moves), max(0, len(moves) - _LOOK_BACK), -1))
        known = next(filter(None, map(self._kept.get, earlier)), self.start)
        if len(self._kept) >= _MOST_KEPT:
            self._kept = {}
        found = self._kept[moves] = known.after(*moves[len(known.moves) :])
        return found

    def name(self, native: Native, player: int, action: int) -> str:
        if player < 0 or not self._is_fixed:
            return self._spell(native, player, action)
        if (name := self._names.get(action)) is None:
            name = self._spell(native, player, action)
            self._actions[name], self._names[action] = action, name
        return name

    def play(self, native: Native, move: str) -> bool:
        """Make the move on a state that nobody else holds, if the engine offers it."""
        if native.is_terminal():
            return False
        if not native.is_simultaneous_node():
            if (action := self._offered(native, native.current_player(), move)) is not None:
                native.apply_action(action)
            return action is not None
        parts = move.split(AT_ONCE)
        if len(parts) != native.num_players():
            return False
        actions = [self._offered(native, player, part) for player, part in enumerate(parts)]
        if None not in actions:
            native.apply_actions(actions)
        return None not in actions

    def _offered(self, native: Native, player: int, move: str) -> int | None:
        legal: list[int] = native.legal_actions(player) if player >= 0 else native.legal_actions()
        if player >= 0 and (action := self._actions.get(move)) is not None:
            return action if action in legal else None
        return next((each for each in legal if self.name(native, player, each) == move), None)


class Position:
    """Never changes. Its `native` state is shared, so it is only to be read."""

    def __init__(self, engine: Engine, native: Native, moves: tuple[str, ...]) -> None:
        self.engine, self.native, self.moves = engine, native, moves

    @property
    def is_over(self) -> bool:
        return bool(self.native.is_terminal())

    @property
    def is_chance(self) -> bool:
        return bool(self.native.is_chance_node())

    @cached_property
    def acting(self) -> tuple[int, ...]:
        """The seats that choose here: one, all at once, or none."""
        if self.is_over or self.is_chance:
            return ()
        if self.native.is_simultaneous_node():
            return tuple(range(1, self.native.num_players() + 1))
        return (self.native.current_player() + 1,)

    @property
    def seat(self) -> int | None:
        return self.acting[0] if self.acting else None

    @cached_property
    def legal(self) -> tuple[str, ...]:
        """The moves of the seat to move."""
        return self.legal_for(self.seat or 0)

    def legal_for(self, seat: int) -> tuple[str, ...]:
        """Sorted, so that nothing depends on how the engine numbers its actions."""
        actions = self.native.legal_actions(seat - 1) if seat in self.acting else ()
        return tuple(sorted({self.engine.name(self.native, seat - 1, each) for each in actions}))

    @property
    def returns(self) -> tuple[float, ...]:
        """What the game is worth to each seat, once it is over."""
        return tuple(self.native.returns())

    def after(self, *moves: str) -> Position:
        """The position that these moves lead to. Raises `Unplayable`."""
        if not moves:
            return self
        native = self.native.clone()
        for number, move in enumerate(moves, len(self.moves) + 1):
            if not self.engine.play(native, move):
                fault = "comes after the end" if native.is_terminal() else "is not legal there"
                raise Unplayable(f"move {number}, {move[:40]!r}, {fault}")
        return Position(self.engine, native, self.moves + moves)

    def after_chance(self, dice: Dice) -> Position:
        """The position once all that is due has been rolled or dealt."""
        position = self
        while position.is_chance:
            position = position.after(position._drawn(dice))
        return position

    def _drawn(self, dice: Dice) -> str:
        """One draw among the outcomes in the order of their names, each as often as it weighs."""
        outcomes = self.native.chance_outcomes()
        exact = {odds: Fraction(odds).limit_denominator(10**6) for odds in {p for _, p in outcomes}}
        whole = lcm(*(odds.denominator for odds in exact.values()))
        shares = {odds: int(fraction * whole) for odds, fraction in exact.items()}
        weights, chance = Counter[str](), self.native.current_player()
        for action, odds in outcomes:
            weights[self.engine.name(self.native, chance, action)] += shares[odds]
        names = sorted(weights)
        number = dice.below(weights.total()) if len(names) > 1 else 0
        bounds = accumulate(weights[name] for name in names)
        return next(name for name, bound in zip(names, bounds, strict=True) if number < bound)
