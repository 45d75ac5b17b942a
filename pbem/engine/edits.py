"""Opening a game, and what happens when its file was changed from outside."""

import msgspec

from pbem.engine.transaction import Desk, Sitting
from pbem.errors import PbemError, Refusal
from pbem.game import file, replay
from pbem.game.match import Match
from pbem.game.record import AnyGame, sha256
from pbem.rules.registry import Unavailable
from pbem.text.yaml_read import read_bytes


class Held(PbemError):
    """A game cannot go on until a person mends something. Its mail waits and its clock stops."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"The game {name} is on hold. {reason}")
        self.name = name


def open_committed(desk: Desk, name: str) -> Sitting:
    """The game as it was last committed, whatever its file now says."""
    listing = desk.listing(name)
    record, text, _ = desk.store.games.committed(listing.name)
    try:
        match = Match(msgspec.json.decode(record, type=file.game_type(listing.ruleset)))
    except (Unavailable, msgspec.ValidationError) as error:
        reason = f"Its ruleset cannot load it. {error} It goes on once that package is mended."
        raise Held(listing.name, reason) from None
    sitting = desk.sittings[name.lower()] = Sitting(match, listing.clock, text, match.turn)
    if listing.held:
        desk.listings[name.lower()] = listing._replace(held=None)
        desk.store.inbox.release("held", listing.name)
        desk.store.alerts.clear(f"held:{listing.name}")
    return sitting


def open_game(desk: Desk, name: str) -> Sitting:
    """The game, with any valid edit of its current revision adopted. Raises `Held`."""
    if name.lower() in desk.sittings:
        return desk.sittings[name.lower()]
    sitting = open_committed(desk, name)
    if desk.store.games.changed_outside(sitting.name):
        try:
            edited = read_game_file(desk, sitting.name)
            _check_edit(sitting.match.game, edited.game)
        except Refusal as error:
            fix = (
                f'Mend the file, or run "pbem adopt {sitting.name}" to accept it, or '
                f'"pbem revert {sitting.name}" to put back the server\'s version.'
            )
            raise Held(sitting.name, f"{error} {fix}") from None
        take_over(desk, sitting, edited)
    return sitting


def read_game_file(desk: Desk, name: str) -> Match:
    path = desk.store.games.path(name)
    match = file.load(read_bytes(path), str(path))
    if match.game.name != name:
        raise Refusal(f'{path}: name: this file holds the game "{match.game.name}".')
    if sha256(match.game.seed) != match.game.seed_hash:
        raise Refusal(f"{path}: seed: it does not have the published hash.")
    for seat in match.game.seats:
        if not seat.bot and not seat.address:
            raise Refusal(f"{path}: seats: {seat.name} needs an address, or bot: true.")
    return match


def _check_edit(old: AnyGame, new: AnyGame) -> None:
    if new.revision != old.revision:
        raise Refusal(f"Its file has revision {new.revision}, but the game is at {old.revision}.")
    if (new.ruleset, new.seed) != (old.ruleset, old.seed):
        raise Refusal("Its file has another ruleset or seed.")
    if [(e.seat, e.orders) for e in new.log] != [(e.seat, e.orders) for e in old.log]:
        raise Refusal("The turns in its file's log were changed.")


def take_over(desk: Desk, sitting: Sitting, edited: Match) -> None:
    """Make the file's game the committed one. Flushing keeps a copy of what the GM wrote."""
    old, new = sitting.match, edited.game
    if new == old.game:  # Only comments or layout differ.
        desk.store.games.mark_unflushed(sitting.name)
        return
    new.revision = max(new.revision, old.game.revision)
    sitting.match, sitting.text, sitting.kept = edited, None, edited.turn
    if (new.state, edited.turn) != (old.game.state, old.turn):
        sitting.start_afresh()
    sitting.restart_clock |= new.timing != old.game.timing or edited.over != old.over
    if old.over and not edited.over:
        replay.reseed(edited)
    try:
        replay.verify(edited)
        state = None
    except replay.Mismatch:
        state = new.state
    what = "the position" if sitting.new_tokens else "the game's details"
    desk.announce(sitting, f"The GM edited the game file, which changed {what}.", state)
    desk.play_on(sitting)


def hold(desk: Desk, held: Held) -> None:
    listing = desk.listing(held.name)
    desk.listings[held.name.lower()] = listing._replace(held=str(held))
    listing.clock.run_if(False, desk.play_time)
    desk.alert(f"held:{held.name}", str(held))
