"""What lasts from one transaction to the next: settings, store, templates and the clock."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbem import shell
from pbem.engine.full_disk import reporting_full_disk
from pbem.match.clock import Heartbeat
from pbem.rules.trial import keep_marks_in
from pbem.settings import Settings, load_settings
from pbem.store.disk_note import DiskNote
from pbem.store.receipts import Receipts
from pbem.store.store import DatabaseLost, Store
from pbem.text.times import HOUR, seconds

if TYPE_CHECKING:
    from pbem.render.templates import Templates


class App:
    def __init__(
        self, config: Path, clock: Callable[[], float] | None = None, *, repairing: bool = False
    ) -> None:
        """Open the club. Raises `DatabaseLost` if the database lacks games, unless `repairing`."""
        self.config = config.absolute()
        self.settings: Settings = load_settings(config)
        self.settings_stamp = config.stat().st_mtime_ns
        self.clock = clock or time.time
        self.longest_gap = seconds(self.settings.outage)
        with self.watching_disk():
            self._open(repairing)

    def _open(self, repairing: bool) -> None:
        self.store = Store(self.settings)
        self.receipts = Receipts(self.store.folder)
        keep_marks_in(self.store.folder)
        if self.store.orphans and not repairing:
            self.store.close()
            loss = explain_orphans(self.settings, self.store.orphans)
            _report_loss(self.settings, loss, self.clock())
            raise DatabaseLost(loss)
        if self.store.meta.get("opened", float) is None:
            with self.store.work():
                self.store.meta.put("opened", self.clock())
                self.store.meta.put("heartbeat", Heartbeat(self.clock()))

    def close(self) -> None:
        self.store.close()
        if loss := self.store.loss():
            _report_loss(self.settings, loss, self.clock())

    def watching_disk(self) -> AbstractContextManager[None]:
        """If the block fails for a full disk, stop all clocks, tell the GMs, raise `TryLater`."""
        return reporting_full_disk(self.settings, self.disk_note, self.clock)

    @cached_property
    def disk_note(self) -> DiskNote:
        return DiskNote(Path(self.settings.data_dir))

    @cached_property
    def templates(self) -> Templates:
        from pbem.render.templates import Templates  # An idle pass needs no Jinja.

        return Templates(self.settings.templates_dir, self.store.folder / "cache")

    @property
    def heartbeat(self) -> Heartbeat:
        """When mail was last fetched. It fails while the disk is full, which no row can record."""
        beat = self.store.meta.get("heartbeat", Heartbeat) or Heartbeat(self.clock())
        return replace(beat, failing=True) if self.disk_note.read() else beat

    def play_time(self, now: float) -> float:
        return self.heartbeat.play_time(now, self.longest_gap)


log = logging.getLogger(__name__)
_MOST_NAMED = 20


def explain_orphans(settings: Settings, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return (
        f"The database in {settings.data_dir} is missing, empty or not this server's: it lacks "
        f"games that were played here ({', '.join(names[:_MOST_NAMED])}{more}). No pass runs, and "
        'mail stays in the mailbox. Run "pbem restore BACKUP", which keeps newer game files. '
        f'Without a backup, run "pbem adopt {names[0]}", and so for each game, or move its file '
        f"out of {settings.games_dir}."
    )


def _report_loss(settings: Settings, text: str, now: float) -> None:
    """Run `alert_command`, at most once an hour. A file holds the time, as the database cannot."""
    if not settings.alert_command:
        return
    stamp = Path(settings.data_dir, "loss-alerted")
    with suppress(OSError, ValueError):
        if 0 <= now - float(stamp.read_text()) < HOUR:
            return
    if failure := shell.run_alert_command(settings.alert_command, f"{text}\n"):
        log.warning("%s", failure)
        return
    with suppress(OSError):
        stamp.write_text(str(now))
