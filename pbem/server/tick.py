"""One pass: fetch, answer, enforce deadlines, send."""

import logging
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from pbem.engine.app import Office
from pbem.errors import TryLater
from pbem.mail.read.key import mail_key
from pbem.mail.transport.base import Fetched
from pbem.mail.transport.choice import open_inbox
from pbem.server.send import Sender
from pbem.text.times import HOUR, seconds

log = logging.getLogger(__name__)
_PATIENCE = 120  # How long a pass waits for another to end.
_DEADLINES_A_ROUND = 100


class Server(Office):
    def __init__(self, config: Path, clock: Callable[[], float] | None = None) -> None:
        super().__init__(config, clock)
        for account in (self.settings.imap, self.settings.smtp):
            if account and account.password_env:
                account.secret()  # No retry would set the variable, so refuse at once.
        self.inbox = open_inbox(self.settings)
        self.stopping = False

    def close(self) -> None:
        self.inbox.close()
        super().close()


def tick(server: Server) -> None:
    """Make one pass. Safe to kill at any point, and to run beside another. Raises `TryLater`."""
    with server.store.mail_lock(_PATIENCE) as held:
        if not held:
            log.info("Another pass is still running, so this one is left out.")
            return
        with closing(Sender(server, lambda: server.stopping)) as sender:
            started = server.clock()
            _recheck_held_games(server)
            fault = _fetch_and_answer(server, sender)
            caught_up = fault is None and not server.stopping
            _beat(server, started, fault)
            if caught_up:  # A move may be waiting in a mailbox that we could not read.
                _enforce_deadlines(server, server.play_time(started))
                _tidy(server)
            sender.send_due()
    if faults := [str(error) for error in (fault, sender.fault) if error]:
        raise TryLater(" ".join(faults))


def _fetch_and_answer(server: Server, sender: Sender) -> TryLater | None:
    """Batch by batch, so that the first receipts leave while a backlog is still being read."""
    _answer(server, sender)
    try:
        for batch in server.inbox.batches():
            _spool(server, batch)
            _answer(server, sender)
            if server.stopping:
                break
    except TryLater as error:
        return error
    return None


def _spool(server: Server, batch: list[Fetched]) -> None:
    with server.store.work():
        now = server.clock()
        for mail in batch:
            key = mail_key(mail.raw)
            if not server.store.inbox.add(key, mail.raw, min(mail.arrived, now), mail.too_big):
                log.info("in  %s: a duplicate, ignored", key.hex()[:12])


def _answer(server: Server, sender: Sender) -> None:
    while not server.stopping and server.store.inbox.in_state("new", 1):
        from pbem.server.work import work_batch  # An idle pass loads no game code.

        work_batch(server)
        sender.send_due()


def _beat(server: Server, started: float, fault: TryLater | None) -> None:
    with server.store.work():
        beat = server.heartbeat.next(started, server.longest_gap, fetched=fault is None)
        server.store.remember("heartbeat", beat)
        server.store.remember("fetch error", str(fault or ""))


def _recheck_held_games(server: Server) -> None:
    for game in server.store.games.held():
        from pbem.engine.edits import open_game
        from pbem.server.work import work_game

        work_game(server, game.name, partial(open_game, name=game.name))


def _enforce_deadlines(server: Server, as_of: float) -> None:
    rung: set[str] = set()  # Once a pass for each game, so that timeouts never fire in a row.
    while not server.stopping:
        due = server.store.games.due(as_of, len(rung) + _DEADLINES_A_ROUND)
        if not (names := [game.name for game in due if game.name not in rung]):
            return
        from pbem.engine.deadlines import ring
        from pbem.server.work import work_game

        for name in names:
            work_game(server, name, partial(ring, name=name, as_of=as_of))
        rung.update(names)


def _tidy(server: Server) -> None:
    now, retention = server.clock(), seconds(server.settings.retention)
    if 0 <= now - (server.store.recall("pruned", float) or 0) < min(HOUR, retention / 4):
        return
    with server.store.work():
        server.store.prune(now, retention)
        server.store.remember("pruned", now)
    if server.store.lobbies.all():
        from pbem.commands.player.lobbies import close_stale_lobbies
        from pbem.engine.commit import run_unit

        run_unit(server, close_stale_lobbies)
