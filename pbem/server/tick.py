"""One pass: fetch, answer, enforce deadlines, send. Game code is imported only if it is needed."""

import logging
from contextlib import closing
from functools import partial

from pbem.errors import TryLater
from pbem.server.fetch import fetch_mail
from pbem.server.send import Sender
from pbem.server.server import Server
from pbem.text.times import HOUR, seconds

log = logging.getLogger(__name__)
_PATIENCE = 120  # How long a pass waits for another to end.
_DEADLINES_A_ROUND = 100


def tick(server: Server) -> None:
    """Make one pass. Safe to kill at any point, and to run beside another. Raises `TryLater`."""
    with server.store.mail_lock(_PATIENCE) as is_alone, closing(Sender(server)) as sender:
        if not is_alone:
            log.info("Another pass is still running, so this one is left out.")
            return
        started = server.clock()
        recheck_held_games(server)
        caught_up = fetch_mail(server, started)
        answer_mail(server, sender)
        if caught_up:  # A move may be waiting in a mailbox that we could not read.
            enforce_deadlines(server, server.play_time(started))
            tidy(server)
        sender.send_mail()
    faults = (server.store.meta.get("fetch error", str), sender.fault, server.store.flush_fault)
    if any(faults):
        raise TryLater(" ".join(str(fault) for fault in faults if fault))


def recheck_held_games(server: Server) -> None:
    for game in server.store.games.held():
        from pbem.engine.games import open_game
        from pbem.server.work import work_game

        work_game(server, game.name, partial(open_game, name=game.name))


def answer_mail(server: Server, sender: Sender) -> None:
    """Batch by batch, so that the first receipts leave while a backlog is still being worked."""
    while not server.stopping and server.store.inbox.in_state("new", 1):
        from pbem.server.work import work_batch

        work_batch(server)
        sender.send_mail()


def enforce_deadlines(server: Server, as_of: float) -> None:
    done: set[str] = set()  # Once a pass for each game, so that timeouts never fire in a row.
    while not server.stopping:
        due = server.store.games.due(as_of, len(done) + _DEADLINES_A_ROUND)
        if not (names := [game.name for game in due if game.name not in done]):
            return
        from pbem.engine.deadlines import enforce
        from pbem.server.work import work_game

        for name in names:
            work_game(server, name, partial(enforce, name=name, as_of=as_of))
        done.update(names)


def tidy(server: Server) -> None:
    """Once an hour, forget what is old and close the games that never filled."""
    store, now, retention = server.store, server.clock(), seconds(server.settings.retention)
    if 0 <= now - (store.meta.get("pruned", float) or 0) < min(HOUR, retention / 4):
        return
    with store.work():
        store.prune(now, retention)
        store.meta.put("pruned", now)
    if store.lobbies.all():
        from pbem.club.lobbies import close_stale
        from pbem.server.transact import transact

        transact(server, close_stale)
