"""Checking and accepting game files that were edited by hand."""

from pathlib import Path

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced, FileEdited, PositionReplaced
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match import file, replay
from pbem.match.match import Match
from pbem.match.record import sha256
from pbem.text.messages import msg
from pbem.text.yaml_read import read_bytes


def read_game_file(tx: Transaction, name: str) -> Match:
    return read_game(tx.store.files.path(name))


def read_game(path: Path) -> Match:
    """Load a game file, and refuse it if the game cannot be played from it."""
    match = file.load(read_bytes(path, file.LARGEST), str(path))
    if match.name != path.stem:
        raise Refusal(f'{path}: name: this file holds the game "{match.name}".')
    if sha256(match.game.seed) != match.game.seed_hash:
        raise Refusal(f"{path}: seed: it does not have the published hash.")
    for seat in match.game.seats:
        if not seat.bot and not seat.address:
            raise Refusal(f"{path}: seats: {seat.name} needs an address, or bot: true.")
    return match


def check_is_edit_of(committed: Match, edited: Match) -> None:
    """Refuse a file that is an old copy or another game, which only `adopt` accepts."""
    old, new = committed.game, edited.game
    if new.revision != old.revision:
        revisions = {"found": new.revision, "wanted": old.revision}
        raise Refusal(
            msg("Its file has revision {found}, but the game is at {wanted}.", **revisions)
        )
    if (new.ruleset, new.seed) != (old.ruleset, old.seed):
        raise Refusal(msg("Its file has another ruleset or seed."))
    if [(e.seat, e.orders) for e in new.log] != [(e.seat, e.orders) for e in old.log]:
        raise Refusal(msg("The turns in its file's log were changed."))


def take_over(tx: Transaction, old: Match, edited: Match) -> Match:
    """Make the file's game the committed one. Flushing keeps a copy of what the GM wrote."""
    if edited.game == old.game:  # Only comments or layout differ.
        tx.store.files.mark_unflushed(old.name)
        return old
    edited = edited.changed(revision=max(edited.game.revision, old.game.revision))
    edited = replay.with_fresh_secrets(edited, old, tx.occasion.at)
    try:
        replay.verify(edited)
        state = None
    except replay.Mismatch:
        state = edited.game.state
    if (edited.game.state, edited.turn) == (old.game.state, old.turn):
        text = msg("The GM edited the game file, which changed the game's details.")
        return record(tx, edited, FileEdited(), Announced(text, state))
    text = msg("The GM edited the game file, which changed the position.")
    seats = tuple(
        replace(seat, sealed=None, waits=False, conditions=()) for seat in edited.game.seats
    )
    return record(
        tx, edited.changed(seats=seats), FileEdited(), PositionReplaced(), Announced(text, state)
    )
