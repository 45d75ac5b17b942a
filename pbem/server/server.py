"""The application together with its mailbox."""

import os
from collections.abc import Callable
from pathlib import Path

from pbem.engine.app import App
from pbem.engine.full_disk import LEAST_ROOM
from pbem.mail.transport.choice import open_inbox
from pbem.text.times import DAY, HOUR, seconds


class Server(App):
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

    def chores_due(self) -> list[str]:
        """Which of the regular chores are due. Each notes its time in `meta`, under this name."""
        pauses = {"pruned": min(HOUR, seconds(self.settings.retention) / 4), "cleared": DAY}
        ages = {chore: self.clock() - (self.store.meta.get(chore, float) or 0) for chore in pauses}
        return [chore for chore, pause in pauses.items() if not 0 <= ages[chore] < pause]

    def may_be_full(self) -> bool:
        """Whether the disk was full lately, or looks it. Only writing to it can tell for sure."""
        try:
            disks = [*map(os.statvfs, (self.settings.data_dir, self.settings.games_dir))]
        except OSError:
            return True
        return bool(self.disk_note.read()) or any(
            d.f_bavail * d.f_frsize < LEAST_ROOM for d in disks
        )
