"""Carrying out each game's plan in the restored database, and telling its players.

A game's seed is mailed when it ends, and a backup cannot know whether that has happened since. So a
running game keeps its seed only if the live database shows that it has been running all along.
"""

from collections.abc import Callable

from pbem.engine import holds
from pbem.engine.changes import record
from pbem.engine.events import Announced, Event, FileEdited, PositionReplaced
from pbem.engine.games import is_seed_owed, open_unless_held, owe_seed
from pbem.engine.transaction import Transaction
from pbem.match import replay
from pbem.match.match import Match
from pbem.members.membership import enrol
from pbem.server.restore.plans import Plan, Treatment
from pbem.store.store import Store
from pbem.text.messages import joined, msg

_INTACT = msg(
    "The GM restored the server from a backup. This game has lost no turn. If you have sent "
    "one that is not shown here, send it again, in reply to this mail."
)


def settle(tx: Transaction, live: Store, plan: Plan) -> str:
    """Carry out one game's plan, and return a line for the GM."""
    return f"{plan.name}: {_SETTLERS[plan.treatment](tx, live, plan)}"


def _unchanged(tx: Transaction, live: Store, plan: Plan) -> str:
    if is_seed_owed(live, plan.name):  # An earlier restore could not finish with it.
        return _recovered(tx, live, plan._replace(saved=None))
    listing = tx.listing(plan.name)
    if plan.is_tracked or listing.status == "over":
        return f"unchanged, at turn {listing.turn}."
    assert plan.saved
    _replace(tx, _reseeded(tx, plan.saved), _INTACT)  # The lost database may have held a turn.
    return f"unchanged, at turn {listing.turn}, with a new seed. Its players are told."


def _kept(tx: Transaction, live: Store, plan: Plan) -> str:
    match = plan.present
    assert match
    for seat in match.game.seats:
        enrol(tx, seat)
    was = f"The backup has turn {plan.saved.turn}" if plan.saved else "It began after the backup"
    has_run_here = plan.is_tracked and not (plan.saved and plan.saved.over)
    if reseeds := not (match.over or has_run_here):
        match = _reseeded(tx, match)
    _replace(tx, match, _INTACT, _settle_tokens(tx, live, plan, match))
    seed = ", with a new seed" if reseeds else ""
    return f"kept at turn {match.turn}{seed}. {was}. Its players are told."


def _set_back(tx: Transaction, live: Store, plan: Plan) -> str:
    match, present = plan.saved, plan.present
    assert match and present
    has_gone_on = present.over or present.game.log != match.game.log
    is_revealed = has_gone_on and any(seat.sealed is not None for seat in match.game.seats)
    match = match.unsealed() if is_revealed else match
    text = joined(
        [
            msg("The GM restored the game from a backup, at turn {turn}.", turn=match.turn),
            msg("Later turns must be sent again.") if present.turn > match.turn else None,
            msg("Sealed orders were revealed since, so all are void.") if is_revealed else None,
            msg("Its result is taken back.") if present.over and not match.over else None,
        ]
    )
    gone = msg("The GM restored {game} from a backup, which leaves you out.", game=plan.name)
    for address in _followers(present) - _followers(match):
        tx.tell(address, None, gone, msg("Restored from a backup"))
    match = match.changed(revision=max(match.game.revision, present.game.revision))
    if reseeds := not match.over:
        match = _reseeded(tx, match, present if present.over else None)
    _replace(tx, match, text, _settle_tokens(tx, live, plan, match))
    seed = ", with a new seed" if reseeds else ""
    return f"set from turn {present.turn} to turn {match.turn}{seed}. Its players are told."


def _reseeded(tx: Transaction, match: Match, finished: Match | None = None) -> Match:
    return replay.with_fresh_secrets(match, finished, tx.occasion.at)


def _settle_tokens(tx: Transaction, live: Store, plan: Plan, match: Match) -> bool:
    """Let a mail that was sent for this very position still play. False if there is none."""
    if not plan.is_tracked:
        return _same_position(plan.saved, plan.present)
    if is_same := _same_position(match, plan.present):
        tx.store.seats.set_tokens(plan.name, live.seats.tokens(plan.name))
    return is_same


def _replace(tx: Transaction, match: Match, text: str, tokens_hold: bool = True) -> None:
    """Make this the game, mail everyone, and start the movers' time afresh."""
    if listing := tx.store.games.find(match.name):
        holds.release(tx, listing)
    events: list[Event] = [FileEdited(), Announced(text)]
    record(tx, match, *events, *([] if tokens_hold else [PositionReplaced()]))


def _same_position(one: Match | None, other: Match | None) -> bool:
    """Whether the players see the same in both. A new seed may deal what is hidden afresh."""

    def position(match: Match) -> object:
        holders = [(seat.address, seat.former) for seat in match.game.seats]
        hands = [match.rules.hand(match.game.state, seat) for seat in match.seats]
        return match.game.log, match.table, hands, holders

    return one is not None and other is not None and position(one) == position(other)


def _followers(match: Match) -> set[str]:
    return {*match.onlookers, *(seat.address for seat in match.game.seats if seat.address)}


def _recovered(tx: Transaction, live: Store, plan: Plan) -> str:
    """Restore a game that only the backup has. Its tokens stay live, so old mails still play."""
    listing, match = tx.listing(plan.name), plan.saved
    if listing.status == "over":
        return f"restored, finished at turn {listing.turn}."
    text = msg(
        "The GM restored the game from a backup, at turn {turn}. Any later turn must be sent "
        "again, in reply to this mail.",
        turn=listing.turn,
    )
    reseeded = f"restored at turn {listing.turn}, with a new seed. Its players are told."
    if match:
        _replace(tx, _reseeded(tx, match), text)
        return reseeded
    owe_seed(tx, plan.name, text)
    if open_unless_held(tx, plan.name):
        return reseeded
    return (
        f"restored at turn {listing.turn}, and on hold. Once its ruleset can load it, it gets a "
        "new seed and its players are told."
    )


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
    tx.store.files.path(plan.name).touch()  # So that no tournament starts a game in its place.
    return (
        "not in the backup, and its file cannot be read. No pass runs until you mend the file and "
        f'run "pbem adopt {plan.name}", or move it away.'
    )


_SETTLERS: dict[Treatment, Callable[[Transaction, Store, Plan], str]] = {
    Treatment.UNCHANGED: _unchanged,
    Treatment.KEPT: _kept,
    Treatment.SET_BACK: _set_back,
    Treatment.RECOVERED: _recovered,
    Treatment.REMOVED: _removed,
    Treatment.LEFT: _left,
}
