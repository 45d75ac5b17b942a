"""A file that notes each mail as it leaves, until the database has recorded that.

Mail leaves while a transaction holds the database, and a crash must not make it all leave again.
"""

import os
from functools import partial
from hashlib import sha256
from pathlib import Path

from pbem.disk import flush_to_drive, sync
from pbem.store.outbox import Outbox, Outgoing


class Receipts:
    """The receipts in `sent.log`. Only the holder of the mail lock may use them."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "sent.log"
        self._room = 0  # Where in the file the next receipt goes.
        self._unwritten: set[bytes] = set()

    def reserve(self, mail: Outgoing, raw: bytes) -> None:
        """Write blanks in the receipt's place. If that raises `OSError`, do not send the mail."""
        is_new = not self._path.exists()
        with open(self._path, "ab", opener=partial(os.open, mode=0o600)) as file:
            self._room = file.tell() + 1  # The line before may be torn.
            file.write(b"\n" + b" " * len(_line(mail, raw)))
        if is_new:
            sync(self._path.parent)

    def add(self, mail: Outgoing, raw: bytes) -> None:
        """Fill the reserved place. If that raises `OSError`, this object still knows the mail."""
        self._unwritten.add(line := _line(mail, raw))
        with self._path.open("r+b") as file:
            file.seek(self._room)
            file.write(line)
            file.flush()
            flush_to_drive(file.fileno())
        self._unwritten.remove(line)

    def unrecorded(self, outbox: Outbox) -> list[Outgoing]:
        """The mails that have left, though the outbox still has them queued."""
        lines = set(self._path.read_bytes().split()) if self._path.exists() else set()
        lines |= self._unwritten
        numbers = {line.partition(b":")[0] for line in lines}
        return [
            mail
            for mail in (outbox.in_state("queued") if lines else ())
            if b"%d" % mail.id in numbers and _line(mail, outbox.raw(mail.id) or b"") in lines
        ]

    def clear(self) -> None:
        self._unwritten.clear()
        if self._path.exists():
            os.truncate(self._path, 0)


def _line(mail: Outgoing, raw: bytes) -> bytes:
    """A mail's receipt. It has a hash, since a restored database reuses the mails' ids."""
    return f"{mail.id}:{mail.bounces}:{sha256(raw).hexdigest()[:16]}".encode()
