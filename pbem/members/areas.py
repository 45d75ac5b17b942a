"""Every part of the club that holds a person, and what it does when they move or go.

`readdress`, `set address`, `ban` and `forget` each run one column of `AREAS`, from the top. A new
table that holds an address or a name needs a row here. As a last step, `forget` also takes the
address out of every cell of the database: see `store/erasures.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.lobbies import lifecycle
from pbem.members import seats, unsent
from pbem.notify import digest_queue
from pbem.store.erasures import Erasure
from pbem.text.messages import msg
from pbem.tournaments import people as entrants


def _nothing(*_: object) -> None:
    """For an area that has nothing to do in a column."""


class Area(NamedTuple):
    check_move: Callable[[Transaction, str, str], None] = _nothing  # Refuses to merge old into new.
    move: Callable[[Transaction, str, str], None] = _nothing  # New may be someone here already.
    leave: Callable[[Transaction, str], None] = _nothing  # Nothing may wait for them afterwards.
    forget: Callable[[Transaction, Erasure], None] = _nothing  # They have left by then.


def _check_lobbies(tx: Transaction, old: str, new: str) -> None:
    for lobby in tx.store.lobbies.all():
        if {old, new} <= {seat.address for seat in lobby.seats}:
            raise Refusal(
                msg(
                    "Both addresses wait for the game {game}. One of them must leave it first.",
                    game=lobby.name,
                )
            )


def _leave_lobbies(tx: Transaction, address: str) -> None:
    for lobby in tx.store.lobbies.all():
        if any(seat.address == address for seat in lobby.seats):
            lifecycle.leave(tx, lobby, address)


def _move_results(tx: Transaction, old: str, new: str) -> None:
    tx.store.results.rename(old, new)


def _forget_results(tx: Transaction, erasure: Erasure) -> None:
    """The results stay, so that no opponent's rating changes."""
    for address in erasure.addresses:
        tx.store.results.rename(address, erasure.stand_in)


AREAS = (
    Area(move=_move_results, forget=_forget_results),
    Area(_check_lobbies, lifecycle.readdress, _leave_lobbies),
    # Before the seats, so that an entrant resigns, and no bot puts their opponent out.
    Area(entrants.check_move, entrants.move, entrants.leave, entrants.forget),
    Area(move=digest_queue.move, leave=digest_queue.erase),
    Area(move=unsent.move),  # Before the seats, whose new mail must come after what waits.
    Area(seats.check_move, seats.move, seats.leave, seats.forget),
    Area(leave=unsent.leave),  # Last, as it drops what the others have written to them.
)
