"""Carrying out each game's fate in the restored database, and telling its players."""

from collections.abc import Callable

from pbem.club.members import enrol
from pbem.engine import clocks, holds
from pbem.engine.changes import record
from pbem.engine.events import Announced, ClockStarted, Event, FileEdited, PositionReplaced
from pbem.engine.notes import Note
from pbem.engine.transaction import Transaction
from pbem.game import replay
from pbem.game.match import Match
from pbem.server.restore.fates import Fate, Plan
from pbem.store.store import Store
from pbem.text.messages import joined, msg

_INTACT = msg(
    "The GM restored the server from a backup. This game has lost no turn. If you have sent "
    "one that is not shown here, send it again, in reply to this mail."
)


def settle(tx: Transaction, live: Store, plan: Plan) -> str:
    """Returns what was done, as a line for the GM."""
    return f"{plan.name}: {_SETTLERS[plan.fate](tx, live, plan)}"


def _unchanged(tx: Transaction, live: Store, plan: Plan) -> str:
    listing = tx.listing(plan.name)
    if live.games.find(plan.name) or listing.status == "over":
        return f"unchanged, at turn {listing.turn}."
    _tell_afresh(tx, plan, _INTACT)  # The lost database may have held a turn or a question.
    return f"unchanged, at turn {listing.turn}. Its players are told."


def _tell_afresh(tx: Transaction, plan: Plan, text: str) -> None:
    """Mail everyone and restart the clock, with no change to the game or its tokens."""
    if plan.saved:
        owed = clocks.wound(tx, plan.saved, [ClockStarted(seat) for seat in plan.saved.movers])
        tx.store.games.put(tx.listing(plan.name)._replace(owed=owed))
    for address in tx.store.seats.tokens(plan.name):
        tx.notes.append(Note(address, plan.name, text, holds_clock=True))


def _kept(tx: Transaction, live: Store, plan: Plan) -> str:
    match = plan.present
    assert match
    for seat in match.game.seats:
        enrol(tx, seat)
    tx.store.lobbies.remove(plan.name)
    _replace(tx, live, plan, match, _INTACT, plan.is_tracked)
    was = f"The backup has turn {plan.saved.turn}" if plan.saved else "It began after the backup"
    return f"kept at turn {match.turn}. {was}. Its players are told."


def _set_back(tx: Transaction, live: Store, plan: Plan) -> str:
    match, present = plan.saved, plan.present
    assert match and present
    was_published = present.over or present.game.later_seeds != match.game.later_seeds
    if reseeds := was_published and not match.over:
        match = replay.reseed(match)
    text = joined(
        [
            msg("The GM restored the game from a backup, at turn {turn}.", turn=match.turn),
            msg("Later turns must be sent again.") if present.turn > match.turn else None,
            msg("Its result is taken back, and its dice have a new seed.") if reseeds else None,
        ]
    )
    gone = msg("The GM restored {game} from a backup, which leaves you out.", game=plan.name)
    for address in _followers(present) - _followers(match):
        tx.tell(address, None, gone, msg("Restored from a backup"))
    match = match.changed(revision=max(match.game.revision, present.game.revision))
    _replace(tx, live, plan, match, text, plan.is_tracked and _same_position(match, present))
    seed = ", with a new seed" if reseeds else ""
    return f"set from turn {present.turn} to turn {match.turn}{seed}. Its players are told."


def _replace(
    tx: Transaction, live: Store, plan: Plan, match: Match, text: str, tokens_hold: bool
) -> None:
    """Make this the game. A mail that was sent for this very position still plays its turn."""
    if listing := tx.store.games.find(plan.name):
        holds.release(tx, listing)
    events: list[Event] = [FileEdited(), Announced(text)]
    if tokens_hold:
        tx.store.seats.set_tokens(plan.name, live.seats.tokens(plan.name))
    elif plan.is_tracked or not _same_position(plan.saved, plan.present):
        events.append(PositionReplaced())
    record(tx, match, *events)


def _same_position(one: Match | None, other: Match | None) -> bool:
    def position(match: Match) -> object:
        holders = [(seat.address, seat.former) for seat in match.game.seats]
        return match.game.log, match.game.state, holders

    return one is not None and other is not None and position(one) == position(other)


def _followers(match: Match) -> set[str]:
    return {*match.game.watchers, *(seat.address for seat in match.game.seats if seat.address)}


def _recovered(tx: Transaction, live: Store, plan: Plan) -> str:
    """The game and its tokens stay as the backup has them, which is right for a move of house."""
    listing, match = tx.listing(plan.name), plan.saved
    if listing.status == "over":
        return f"restored, finished at turn {listing.turn}."
    text = msg(
        "The GM restored the game from a backup, at turn {turn}. Any later turn must be sent "
        "again, in reply to this mail.",
        turn=listing.turn,
    )
    # Behind a damaged file, or before a restore removed it, the game may have shown its seed.
    has_a_past = live.files.path(plan.name).exists() or any(
        live.files.kept.glob("before-restore-*")
    )
    if match and has_a_past:
        told = joined([text, msg("Its dice have a new seed.")])
        _replace(tx, live, plan, replay.reseed(match), told, tokens_hold=False)
        return f"restored at turn {listing.turn}, with a new seed. Its players are told."
    _tell_afresh(tx, plan, text)
    return f"restored at turn {listing.turn}. Its players are told."


def _removed(tx: Transaction, live: Store, plan: Plan) -> str:
    text = msg(
        "The GM restored the server from a backup that was made before the game {game} began. "
        "That game is gone.",
        game=plan.name,
    )
    for address in _followers(plan.present) if plan.present else live.seats.tokens(plan.name):
        tx.tell(address, None, text, msg("Restored from a backup"))
    return "removed, as it began after the backup. Its players are told."


def _left(tx: Transaction, live: Store, plan: Plan) -> str:
    return (
        "not in the backup, and its file cannot be read. No pass runs until you mend the file and "
        f'run "pbem adopt {plan.name}", or move it away.'
    )


_SETTLERS: dict[Fate, Callable[[Transaction, Store, Plan], str]] = {
    Fate.UNCHANGED: _unchanged,
    Fate.KEPT: _kept,
    Fate.SET_BACK: _set_back,
    Fate.RECOVERED: _recovered,
    Fate.REMOVED: _removed,
    Fate.LEFT: _left,
}
