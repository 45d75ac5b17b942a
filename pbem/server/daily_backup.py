"""The backup that the server makes by itself each day, beside its passes."""

import copy
import hashlib
import logging
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pbem.disk import locked, private_folder
from pbem.engine.alerts import alert, alert_while
from pbem.engine.app import App
from pbem.engine.backups import Record, is_due, record_of
from pbem.errors import PbemError, Refusal
from pbem.server.backup import SCRATCH, write_backup
from pbem.server.transact import attempt
from pbem.store.store import Store
from pbem.store.wiping import size_of
from pbem.text.messages import joined, msg
from pbem.text.times import MINUTE

log = logging.getLogger(__name__)
FAULTS = (PbemError, OSError, sqlite3.Error)
_LEFT_FOR_PLAY = 20 * 2**20  # Bytes.
_MOST_CUT_OFF = 3
_WAIT_WHEN_STOPPING = 10  # Seconds.


def back_up(app: App) -> bool:
    """Make the backup if it is due and nobody else is making it. False if that failed."""
    with locked(app.store.folder / "backup.lock", 0) as is_alone:
        if not (is_alone and is_due(app)):
            return True
        record, now, fault = record_of(app), app.clock(), None
        with app.store.work():
            record = replace(record, tried=now, attempts=record.attempts + 1)
            app.store.meta.put("backup", record)
            if record.attempts > _MOST_CUT_OFF:
                text = _failed(msg("Its process keeps being ended."))
                attempt(app, partial(alert, key="backup", text=text))
        try:
            path = write_daily(app, _label(now))
            record = Record(now, str(path))
            _age_out(app, path)
        except FAULTS as error:
            fault = _failed(cause_of(error))
        with app.store.work():
            app.store.meta.put("backup", record)
            attempt(app, partial(alert_while, key="backup", text=fault))
    return fault is None


def _failed(cause: str) -> str:
    return joined([msg("The daily backup failed. Play goes on, and it is tried each hour."), cause])


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return error.message if isinstance(error, PbemError) else f"{error}."


def _prefix(app: App) -> str:
    """Clubs that share a folder must not delete each other's backups."""
    return f"daily-{hashlib.sha256(app.settings.address.encode()).hexdigest()[:6]}-"


def write_daily(app: App, label: str) -> Path:
    """Write a backup in the backups' folder, if that leaves room for play. Hold `backup.lock`."""
    folder = private_folder(Path(app.settings.backups.dir))
    for unfinished in folder.glob(f"{SCRATCH}{_prefix(app)}*"):
        shutil.rmtree(unfinished)
    needed, free = 2 * size_of(app.store.db) + _LEFT_FOR_PLAY, shutil.disk_usage(folder).free
    if free < needed:
        text = msg(
            "The disk of {folder} has {free} MB free, and a backup needs {needed} MB.",
            folder=str(folder),
            free=free // 2**20,
            needed=needed // 2**20 + 1,
        )
        raise Refusal(text)
    write_backup(app, path := folder / f"{_prefix(app)}{label}.tar.gz", app.store.work_lock)
    return path


def _age_out(app: App, newest: Path) -> None:
    """Keep the latest backups. A copy from before a restore goes once they are all newer."""
    keep, pattern = app.settings.backups.keep, f"{_prefix(app)}????-??-??-????.tar.gz"
    others = sorted({*newest.parent.glob(pattern)} - {newest}, reverse=True)
    for old in others[keep - 1 :]:
        old.unlink()
    if len(kept := [newest, *others[: keep - 1]]) == keep:
        oldest = min(path.name for path in kept).removeprefix(_prefix(app))
        with app.store.work_lock():  # An erasure may be rewriting one.
            for path in app.store.files.kept.glob("before-restore-*-*.tar.gz"):
                made = path.name.split("-")[2]
                if made.isdecimal() and _label(int(made) + MINUTE) < oldest:
                    path.unlink()


def _label(moment: float) -> str:
    return time.strftime("%Y-%m-%d-%H%M", time.gmtime(moment))


class Background:
    """Makes the backup in a thread, so that the daemon goes on answering mail."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._thread: threading.Thread | None = None

    def step(self) -> None:
        if not (self._thread and self._thread.is_alive()) and is_due(self._app):
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Give a backup a moment to end. The next one clears away what this one leaves."""
        if self._thread:
            self._thread.join(_WAIT_WHEN_STOPPING)

    def _run(self) -> None:
        own = copy.copy(self._app)
        try:
            own.store = Store(own.settings)
            with closing(own.store):
                back_up(own)
        except FAULTS as error:  # The passes meet the same fault, and tell the GMs.
            log.warning("No backup could be begun: %s", error)
