"""The backup that the server makes by itself each day, beside its passes."""

import copy
import hashlib
import re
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

FAULTS = (PbemError, OSError, sqlite3.Error)
TRIAL = "trial"  # The label of the backup that `doctor` makes and deletes.
_BEFORE_RESTORE = re.compile(r"before-restore-([0-9]{10})-[0-9a-f]{4}\.tar\.gz")
_LEFT_FOR_PLAY = 20 * 2**20  # Bytes.
_MOST_CUT_OFF = 3
_WAIT_WHEN_STOPPING = 10  # Seconds.


def back_up(app: App) -> bool:
    """Make the backup if it is due and nobody else is making it. False if that failed."""
    try:
        with locked(app.store.folder / "backup.lock", 0) as is_alone:
            return _make(app) if is_alone and is_due(app) else True
    except Exception as error:
        _note_failure(app, error)
        return False


def _make(app: App) -> bool:
    record, now, fault = record_of(app), app.clock(), None
    with app.store.work():
        app.store.meta.put("backup", replace(record, tried=now, cut_off=record.cut_off + 1))
        if record.cut_off >= _MOST_CUT_OFF:
            text = _failed(msg("Its process keeps being ended."))
            attempt(app, partial(alert, key="backup", text=text))
    path = write_daily(app, _label(now))
    try:
        _age_out(app, now)
    except OSError as error:
        fault = joined([msg("An old backup could not be deleted."), cause_of(error)])
    with app.store.work():
        app.store.meta.put("backup", Record(now, path.name, path.stat().st_size))
        attempt(app, partial(alert_while, key="backup", text=fault))
    return fault is None


def _note_failure(app: App, error: Exception) -> None:
    with app.store.work():
        app.store.meta.put("backup", replace(record_of(app), tried=app.clock(), cut_off=0))
        attempt(app, partial(alert, key="backup", text=_failed(cause_of(error))))


def _failed(cause: str) -> str:
    return joined([msg("The daily backup failed. Play goes on, and it is tried each hour."), cause])


def cause_of(error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return msg("{path} is a file, and not a folder.", path=str(error.filename))
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return error.message if isinstance(error, PbemError) else f"{error}."


def _prefix(app: App) -> str:
    """A database deletes only its own backups: not another club's, nor a lost one's."""
    identity = f"{app.settings.address} {app.store.meta.get('opened', float)}"
    return f"daily-{hashlib.sha256(identity.encode()).hexdigest()[:6]}-"


def write_daily(app: App, label: str) -> Path:
    """Write a backup in the backups' folder, if that leaves room for play. Hold `backup.lock`."""
    folder = private_folder(Path(app.settings.backups.dir))
    for unfinished in folder.glob(f"{SCRATCH}{_prefix(app)}*"):
        shutil.rmtree(unfinished)
    (folder / f"{_prefix(app)}{TRIAL}.tar.gz").unlink(missing_ok=True)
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


def _age_out(app: App, now: float) -> None:
    """Keep the backups of the last `keep` days that have one, and any that the clock puts ahead.

    A copy from before a restore goes once all of those are newer.
    """
    settings, prefix = app.settings.backups, _prefix(app)
    found = Path(settings.dir).glob(f"{prefix}????-??-??-????.tar.gz")
    labels = {path: path.name.removeprefix(prefix).removesuffix(".tar.gz") for path in found}
    days = sorted({label[:10] for label in labels.values() if label <= _label(now)})
    if len(days) < settings.keep:
        return
    oldest = min(label for label in labels.values() if label >= days[-settings.keep])
    for path in (path for path, label in labels.items() if label < oldest):
        path.unlink()
    with app.store.work_lock():  # An erasure may be rewriting one.
        for path in app.store.files.kept.glob("*"):
            if (made := _BEFORE_RESTORE.fullmatch(path.name)) and _label(int(made[1])) < oldest:
                path.unlink()


def _label(moment: float) -> str:
    return time.strftime("%Y-%m-%d-%H%M", time.gmtime(moment))


class Background:
    """Makes the backup in a thread, so that the daemon goes on answering mail."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._thread: threading.Thread | None = None
        self._fault: Exception | None = None  # One that the thread could not record.

    def step(self) -> None:
        if (self._thread and self._thread.is_alive()) or self._app.store.loss():
            return
        if fault := self._fault:
            self._fault = None
            _note_failure(self._app, fault)
        if is_due(self._app):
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
                if not self._app.store.loss():  # Or `own` has just made an empty one.
                    back_up(own)
        except Exception as error:
            self._fault = error
