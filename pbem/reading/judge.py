"""What terms mean in a position, and which of those meanings the rules would take."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.commands.grammar import exact_orders
from pbem.errors import Refusal
from pbem.reading.scene import Scene
from pbem.rules import Ambiguous, Dice, Rules, SealedRules
from pbem.rules.api import AnyRules

Orders = tuple[str, ...]
_MOST_TERMS = 24
_MOST_MEANINGS = 16


class _Accepted(Exception):
    """The rules asked for dice, which they do only after accepting a turn."""


class _NoDice(Dice):
    def below(self, limit: int) -> int:
        raise _Accepted


class Sense(NamedTuple):
    """The turns that some terms may stand for."""

    stated: Orders = ()  # The one turn that they say outright, legal or not.
    legal: tuple[Orders, ...] = ()  # The legal turns that they may mean.
    guessed: tuple[Orders, ...] = ()  # All that they may mean, legal or not, if nothing is stated.

    @property
    def likely(self) -> Orders:
        """The one legal turn to go by, if there is one."""
        if self.stated in self.legal:
            return self.stated
        return self.legal[0] if len(self.legal) == 1 else ()


class Judge:
    """Turns terms into orders, and asks the rules whether those are legal.

    Without a position, every turn that can be read counts as legal.
    """

    def __init__(self, rules: AnyRules, scene: Scene) -> None:
        self._rules, self._state, self._seat = rules, scene.state, scene.seat
        self._past = scene.past
        self._senses: dict[tuple[str, ...], Sense] = {}
        self._verdicts: dict[Orders, bool] = {}
        self._view: tuple[object, object] | None = None

    @property
    def has_position(self) -> bool:
        return self._state is not None

    @property
    def takes_sheets(self) -> bool:
        return type(self._rules).own_turn is not Rules.own_turn

    def _table_and_hand(self) -> tuple[object, object]:
        if self._view is None:
            rules, state = self._rules, self._state
            seat = None if state is None else self._seat or rules.to_move(state)
            self._view = (rules.table(state), rules.hand(state, seat)) if seat else (None, None)
        return self._view

    def is_legal(self, orders: Orders) -> bool:
        if self._state is not None and orders not in self._verdicts:
            try:
                self._try(orders)
            except Refusal:
                self._verdicts[orders] = False
            except _Accepted:
                pass
        return self._verdicts.setdefault(orders, True)

    def guess_for(self, orders: Orders) -> Orders:
        """The one turn that the rules suppose illegal orders to mean, if they do."""
        try:
            if self._state is not None:
                self._settled(orders)
        except Refusal as error:
            if isinstance(error, Ambiguous) and len(error.turns) == 1:
                return self.orders(error.turns[0])
        return ()

    def _settled(self, orders: Sequence[str]) -> list[str]:
        rules, view = self._rules, self._table_and_hand()
        if self.takes_sheets:
            orders = rules.own_turn(*view, self._past(), orders)
        return rules.parse_in_position(*view, orders)

    def _try(self, orders: Orders) -> None:
        rules, view, settled = self._rules, self._table_and_hand(), self._settled(orders)
        if isinstance(rules, SealedRules):
            rules.check_orders(*view, settled)
        else:
            rules.apply(self._state, settled, _NoDice(""))

    def sense(self, terms: Sequence[str]) -> Sense:
        key = tuple(" ".join(terms).split())
        if key not in self._senses:
            self._senses[key] = self._work_out(key)
        return self._senses[key]

    def _work_out(self, terms: tuple[str, ...]) -> Sense:
        vocabulary = self._rules.vocabulary
        if vocabulary is None or not 0 < len(terms) <= _MOST_TERMS:
            return Sense()
        meanings = zip(
            vocabulary.meanings(terms, *self._table_and_hand()), range(_MOST_MEANINGS), strict=False
        )
        read = [(self.orders(meaning.turn), meaning.is_guess) for meaning, _ in meanings]
        stated = {orders for orders, is_guess in read if orders and not is_guess}
        turns = tuple(dict.fromkeys(orders for orders, _ in read if orders))
        if len(stated) != 1:
            return Sense((), tuple(filter(self.is_legal, turns)), turns)
        [only] = stated
        # A guess never stands against what was said and can be done.
        return Sense(only, (only,) if self.is_legal(only) else tuple(filter(self.is_legal, turns)))

    def orders(self, text: str) -> Orders:
        return tuple(exact_orders(type(self._rules), text))
