"""Which game is meant by a reply to a mail that is about several, such as a digest.

This is only a guess. Such a reply proves no seat, so its turn is asked about, with the game's name.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.commands.command import Takes
from pbem.commands.grammar import exact_orders, named_command
from pbem.engine.todo import games_waiting_for
from pbem.engine.transaction import Transaction
from pbem.lobbies.table import Lobbies
from pbem.mail.read.lines import normalise
from pbem.reading.scene import split_label
from pbem.rules.registry import working_rulesets
from pbem.store.games import Listing

_MOST_LINES = 200
_LONGEST_LINE = 200


def labelled_games(tx: Transaction, address: str, typed: Sequence[str]) -> list[str]:
    """The sender's games whose names begin a line, as in "dunes: red f7", above any message."""
    above = takewhile(lambda line: not opens_a_message(line), _first(typed))
    labels = {label for label, _ in map(split_label, above) if label}
    if not labels:
        return []
    games = tx.store.games.of(address) + tx.store.games.of(address, playing=False)
    lobbies = filter(None, map(Lobbies(tx.store).find, labels))
    return [
        *(game.name for game in games if game.name.lower() in labels),
        *(lobby.name for lobby in lobbies if any(seat.address == address for seat in lobby.seats)),
    ]


def opens_a_message(line: str) -> bool:
    """Whether all below is its text. Not so for players' chat, which must show no other game."""
    label, rest = split_label(line)
    command = None if label else named_command(normalise(rest))
    return bool(command and command.takes is Takes.MESSAGE and command.name not in ("say", "tell"))


def _first(typed: Sequence[str]) -> list[str]:
    return [line[:_LONGEST_LINE] for line in typed[:_MOST_LINES]]


def game_meant(
    tx: Transaction, address: str, typed: Sequence[str], by_subject: str | None
) -> str | None:
    """The game that the text names, or that alone can read its orders, or that alone waits."""
    lines = _first(typed)
    if any(named_command(normalise(line)) for line in lines):
        return by_subject
    words = set(re.findall(r"[\w-]+", " ".join(lines).lower()))
    running = tx.store.games.unfinished_of(address)
    if named := [game for game in running if game.name.lower() in words]:
        return _only(named)
    waiting = games_waiting_for(tx, address)
    for candidates in (waiting, running):
        if readers := [game for game in candidates if _reads_any(game, lines)]:
            return _only(readers)
    return by_subject or (None if address in tx.settings.gms else _only(waiting))


def _only(games: Sequence[Listing]) -> str | None:
    return games[0].name if len(games) == 1 else None


def _reads_any(game: Listing, lines: Sequence[str]) -> bool:
    rules = working_rulesets().get(game.ruleset)
    return any(exact_orders(rules, line) for line in lines)
