"""Checking the disk at the end of a pass, and telling the GMs when it has room again."""

from __future__ import annotations

from functools import partial

from pbem.engine.full_disk import try_writing
from pbem.engine.transaction import Transaction
from pbem.errors import TryLater
from pbem.server.send import Sender
from pbem.server.server import Server
from pbem.server.transact import transact
from pbem.text.messages import msg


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


def _tell_of_room(tx: Transaction, since: float) -> None:
    for gm in tx.settings.gms:
        text = msg(
            "The server's disk was full or failing from {since} until {until}. Nothing was lost, "
            "and that time counts against nobody's clock.",
            since=tx.when(since, gm),
            until=tx.when(tx.now, gm),
        )
        tx.tell(gm, None, text, msg("The server's disk has room again"))
