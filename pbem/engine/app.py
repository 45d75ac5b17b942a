"""What lasts from one transaction to the next: settings, store, templates and the clock."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.engine.loss import explain_orphans, sound_alarm
from pbem.game.clock import Heartbeat
from pbem.settings import Settings, load_settings
from pbem.store.store import DatabaseLost, Store
from pbem.text.times import seconds

if TYPE_CHECKING:
    from pbem.render.templates import Templates


class App:
    def __init__(
        self, config: Path, clock: Callable[[], float] | None = None, *, repairing: bool = False
    ) -> None:
        """Raises `DatabaseLost` if games are missing from the database, unless `repairing`."""
        self.config = config.absolute()
        self.settings: Settings = load_settings(config)
        self.settings_stamp = config.stat().st_mtime_ns
        self.clock = clock or time.time
        self.store = Store(self.settings)
        if self.store.orphans and not repairing:
            self.store.close()
            loss = explain_orphans(self.settings, self.store.orphans)
            sound_alarm(self.settings, loss, self.clock())
            raise DatabaseLost(loss)
        self.longest_gap = seconds(self.settings.outage)
        if self.store.meta.get("opened", float) is None:
            with self.store.work():
                self.store.meta.put("opened", self.clock())
                self.store.meta.put("heartbeat", Heartbeat(self.clock()))

    def close(self) -> None:
        self.store.close()
        if loss := self.store.loss():
            sound_alarm(self.settings, loss, self.clock())

    @cached_property
    def templates(self) -> Templates:
        from pbem.render.templates import Templates  # An idle pass needs no Jinja.

        return Templates(self.settings.templates_dir, self.store.folder / "cache")

    @property
    def heartbeat(self) -> Heartbeat:
        return self.store.meta.get("heartbeat", Heartbeat) or Heartbeat(self.clock())

    def play_time(self, now: float) -> float:
        return self.heartbeat.play_time(now, self.longest_gap)
