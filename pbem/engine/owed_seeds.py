"""New seeds for games that were restored while their ruleset could not load them."""

from pbem.engine.changes import record
from pbem.engine.events import Announced, ClockStarted, FileEdited
from pbem.engine.transaction import Transaction
from pbem.match import replay
from pbem.match.match import Match
from pbem.match.record import Words, as_words
from pbem.store.store import Store
from pbem.text.messages import unpack

_KEY = "owed seeds"  # For each such game, the notice that its players have yet to get.


def _owed(store: Store) -> dict[str, Words]:
    return store.meta.get(_KEY, dict[str, Words]) or {}


def owe_seed(tx: Transaction, name: str, notice: str) -> None:
    tx.store.meta.put(_KEY, _owed(tx.store) | {name: as_words(notice)})


def is_seed_owed(store: Store, name: str) -> bool:
    return name in _owed(store)


def with_owed_seed(tx: Transaction, match: Match) -> Match:
    """Give a game that has just been opened its new seed, if it is owed one."""
    if (notice := (owed := _owed(tx.store)).pop(match.name, None)) is None:
        return match
    tx.store.meta.put(_KEY, owed)
    if match.over:
        return match
    clocks = map(ClockStarted, match.movers)
    match = replay.with_fresh_secrets(match, None, tx.occasion.at)
    return record(tx, match, FileEdited(), Announced(unpack(notice)), *clocks)
