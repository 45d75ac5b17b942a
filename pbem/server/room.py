"""Checking the disk at the end of a pass, and telling the GMs how much room it has."""

from __future__ import annotations

import shutil
from functools import partial

from pbem.engine.alerts import alert_while
from pbem.engine.full_disk import try_writing
from pbem.engine.transaction import Transaction
from pbem.errors import TryLater
from pbem.server.send import Sender
from pbem.server.server import Server
from pbem.server.transact import transact
from pbem.store.wiping import size_of
from pbem.text.messages import msg

_LITTLE_ROOM = 100 * 2**20  # Bytes.


def check_room(server: Server) -> None:
    """Raise `TryLater` if the disk is full. If it no longer is, let the clocks run and say so.

    A pass can succeed on a full disk, as SQLite writes over its old log. Hold the mail lock.
    """
    spell = server.disk_note.read()
    if server.may_be_full() and (
        problem := try_writing(server.settings, was_full=spell is not None)
    ):
        raise TryLater(problem)
    if spell is None:
        server.disk_note.clear()
        return
    transact(server, partial(_tell_of_room, since=spell.since))
    server.disk_note.clear()
    with Sender(server) as sender:
        sender.send_mail()


def warn_of_little_room(tx: Transaction) -> None:
    """Alert while the disk is nearly full. The alert ends only well above that, lest it recur."""
    least = max(_LITTLE_ROOM, 3 * size_of(tx.store.db)) * (
        1.5 if tx.store.alerts.get("room") else 1
    )
    folders = tx.settings.data_dir, tx.settings.games_dir
    free, folder = min((shutil.disk_usage(folder).free, folder) for folder in folders)
    text = msg(
        "The disk of {folder} is nearly full, with {free} MB left. Play goes on, but stops when it "
        "is full.",
        folder=folder,
        free=free // 2**20,
    )
    alert_while(tx, "room", text if free < least else None)


def _tell_of_room(tx: Transaction, since: float) -> None:
    for gm in tx.settings.gms:
        text = msg(
            "The server's disk was full or failing from {since} until {until}. Nothing was lost, "
            "and that time counts against nobody's clock.",
            since=tx.when(since, gm),
            until=tx.when(tx.now, gm),
        )
        tx.tell(gm, None, text, msg("The server's disk has room again"))
