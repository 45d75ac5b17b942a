"""Rules in which several seats order at once, unseen by each other."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from pbem.rules.api import HandT, Outcome, Rules, SetupT, StateT, TableT
from pbem.rules.dice import Dice


class SealedRules(Rules[SetupT, StateT, TableT, HandT]):
    """The server keeps each seat's orders secret until the round is resolved.

    A method that takes a table and a hand serves the seat whose hand it is.
    """

    @abstractmethod
    def acting(self, state: StateT) -> Sequence[int]:
        """The seats that order in this round. Empty once the game is over."""

    @abstractmethod
    def check_orders(self, table: TableT, hand: HandT, orders: Sequence[str]) -> None:
        """Raise `Illegal` or `Incomplete` unless this seat may give these orders."""

    @abstractmethod
    def resolve(
        self, state: StateT, orders: Mapping[int, Sequence[str]], dice: Dice
    ) -> Outcome[StateT]:
        """Play a round from every acting seat's checked orders. It may not refuse."""

    def default_orders(self, table: TableT, hand: HandT, dice: Dice) -> str:
        """The orders of a seat whose time ran out."""
        return self.bot(table, hand, dice)

    def to_move(self, state: StateT) -> int | None:
        return next(iter(self.acting(state)), None)

    def apply(self, state: StateT, orders: Sequence[str], dice: Dice) -> Outcome[StateT]:
        raise TypeError("Sealed orders are played a round at a time, by resolve.")
