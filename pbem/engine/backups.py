"""What is known of the daily backup, and when the next is due."""

from msgspec import Struct

from pbem.engine.app import App
from pbem.text.times import DAY, HOUR


class Record(Struct, frozen=True):
    made: float | None = None  # When the last good one was begun.
    path: str = ""
    tried: float | None = None
    attempts: int = 0  # Since the last good one.


def record_of(app: App) -> Record:
    return app.store.meta.get("backup", Record) or Record()


def is_due(app: App) -> bool:
    """A day after the last good backup, and an hour after one that failed or was cut off."""
    record, now = record_of(app), app.clock()
    since, pause = (record.tried, HOUR) if record.attempts else (record.made, DAY)
    return bool(app.settings.backups.keep) and (since is None or not 0 <= now - since < pause)
