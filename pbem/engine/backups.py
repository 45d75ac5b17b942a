"""What is known of the daily backup, and when the next is due."""

from pathlib import Path

from msgspec import Struct

from pbem.engine.app import App
from pbem.text.times import DAY, HOUR


class Record(Struct, frozen=True):
    made: float | None = None  # When the last good one was begun.
    name: str = ""
    size: int = 0
    tried: float | None = None  # The latest attempt since then.
    cut_off: int = 0  # Attempts in a row that never came to an end.


def record_of(app: App) -> Record:
    return app.store.meta.get("backup", Record) or Record()


def is_there(app: App, record: Record) -> bool:
    """Whether the last good backup is in its folder, and has kept its size."""
    try:
        return Path(app.settings.backups.dir, record.name).stat().st_size == record.size > 0
    except OSError:
        return False


def is_due(app: App) -> bool:
    """A day after the last good backup or once that is gone, and an hour after a failure."""
    if not app.settings.backups.keep:
        return False
    record, now = record_of(app), app.clock()
    made = record.made if is_there(app, record) else None
    since, pause = (made, DAY) if record.tried is None else (record.tried, HOUR)
    return since is None or not 0 <= now - since < pause
