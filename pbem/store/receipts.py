"""A file that notes each mail as it leaves, until the database has recorded that.

Mail leaves while a transaction holds the database, and a crash must not make it all leave again.
"""

import os
from hashlib import sha256
from pathlib import Path

from pbem.disk import flush_to_drive, sync
from pbem.store.outbox import Outbox, Outgoing


class Receipts:
    """Only the holder of the mail lock may use it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "sent.log"

    def add(self, mail: Outgoing, raw: bytes) -> None:
        is_new = not self._path.exists()
        descriptor = os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, b"\n" + _line(mail, raw))  # The line before may be torn.
            flush_to_drive(descriptor)
        finally:
            os.close(descriptor)
        if is_new:
            sync(self._path.parent)

    def unrecorded(self, outbox: Outbox) -> list[Outgoing]:
        """The mails that have left, though the outbox still has them queued."""
        lines = set(self._path.read_bytes().split()) if self._path.exists() else set()
        numbers = {line.partition(b":")[0] for line in lines}
        return [
            mail
            for mail in (outbox.in_state("queued") if lines else ())
            if b"%d" % mail.id in numbers and _line(mail, outbox.raw(mail.id) or b"") in lines
        ]

    def clear(self) -> None:
        if self._path.exists():
            os.truncate(self._path, 0)


def _line(mail: Outgoing, raw: bytes) -> bytes:
    """The number alone would not do: a restored database gives it to another mail."""
    return f"{mail.id}:{mail.bounces}:{sha256(raw).hexdigest()[:16]}".encode()
