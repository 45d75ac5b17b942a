"""Listing the turns that wait for one person, without opening any game."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from pbem.engine.clocks import deadline_for
from pbem.engine.transaction import Transaction
from pbem.store.games import Listing
from pbem.text.messages import msg


class Task(NamedTuple):
    due: float | None
    text: str


def soonest_first(tasks: Iterable[Task]) -> list[str]:
    return [task.text for task in sorted(tasks, key=lambda task: task.due or inf)]


def games_waiting_for(tx: Transaction, address: str) -> list[Listing]:
    """The games in which this person can play now."""
    games = (g for g in tx.store.games.of(address) if g.status == "running" and not g.held)
    return [g for g in games if (owed := g.owed_by(address)) and not owed.is_given]


def turns_of(tx: Transaction, address: str) -> list[Task]:
    return [_turn(tx, game, address) for game in games_waiting_for(tx, address)]


def _turn(tx: Transaction, game: Listing, address: str) -> Task:
    if (due := deadline_for(tx, game, address)) is None:
        return Task(None, msg("Your turn in {game}, with no deadline.", game=game.name))
    facts = {"game": game.name, "when": tx.when(due, address)}
    if due < tx.now:
        return Task(due, msg("Your turn in {game}, overdue since {when}.", **facts))
    return Task(due, msg("Your turn in {game}, due {when}.", **facts))
