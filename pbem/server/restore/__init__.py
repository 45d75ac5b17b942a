"""Going back to a backup, so that nothing is lost without its owner being told.

The restored server is built in a scratch database, with its notices already in the outbox. One
commit then puts it in place, so a kill leaves either the old server or the new one.
"""

import copy
import dataclasses
import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from pbem.disk import private_folder, refuse_database, replace_file, sync
from pbem.engine.app import App
from pbem.engine.edits import read_game
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.mail.transport.junk import forget_bookmarks
from pbem.server.backup import unpack, write_backup
from pbem.server.restore import carry, gone, tournaments
from pbem.server.restore.fates import Fate, Plan, decide
from pbem.server.restore.games import settle
from pbem.server.transact import attempt
from pbem.store import migrations
from pbem.store.store import DATABASE, Store

T = TypeVar("T")


def restore(app: App, source: Path, keep_newer: bool | None) -> tuple[list[str], Path | None]:
    """Returns a line on each game, and where the server as it was is kept, if anywhere."""
    refuse_database(source)
    live = app.store
    with tempfile.TemporaryDirectory(dir=live.folder, prefix=".restore-") as scratch:
        files = unpack(source, Path(scratch))
        with source.open("rb") as archive:
            key = f"kept on restoring {hashlib.file_digest(archive, 'sha256').hexdigest()[:16]}"
        staged = _staged(app, Path(scratch))
        with closing(staged.store) as store, live.mail_lock(None), live.work_lock():
            before = _keep_present(app)
            edited, retired = _edited(store, files), live.archive.names()
            # A second run, as after a kill, must not discard what the first one kept.
            plans = decide(live, store, keep_newer, live.meta.get(key, list[str]) or [], files)
            with store.committing():
                store.meta.put(key, [plan.name for plan in plans if plan.fate is Fate.KEPT])
                lines = _build(staged, live, plans)
            _put_in_place(app, store, plans)
            lines += _bring_back(live, edited, plans, retired & live.archive.names())
    return [*lines, *filter(None, [live.flush_fault])], before


def _staged(app: App, scratch: Path) -> App:
    """The application on the backup's database. Its games count as unflushed, and have no files."""
    with closing(sqlite3.connect(scratch / DATABASE, isolation_level=None)) as db:
        migrations.migrate(db)
        db.execute("INSERT OR IGNORE INTO unflushed SELECT name FROM files")
    staged = copy.copy(app)
    staged.templates = app.templates
    folders = {"data_dir": str(scratch), "games_dir": str(scratch / "games")}
    staged.store = Store(replace(app.settings, **folders))
    return staged


def _keep_present(app: App) -> Path | None:
    store = app.store
    if not (
        store.games.names()
        or store.lobbies.all()
        or store.tournaments.names()
        or store.files.stems()
    ):
        return None
    name = f"before-restore-{int(app.clock())}-{os.urandom(2).hex()}.tar.gz"
    write_backup(app, before := private_folder(store.files.kept) / name)
    return before


def _edited(store: Store, files: dict[str, Path]) -> dict[str, Path]:
    """The backup's files that its database would not write: edited, archived or never adopted."""
    known = set(store.files.names()) - store.archive.names()
    return {
        name: path
        for name, path in files.items()
        if name not in known or path.read_bytes() != store.files.committed(name).text.encode()
    }


def _build(staged: App, live: Store, plans: list[Plan]) -> list[str]:
    # The time since the backup's last pass counts against nobody.
    staged.store.meta.put("heartbeat", replace(staged.heartbeat, failing=True))
    undone = {plan.name.lower() for plan in plans if plan.fate in (Fate.SET_BACK, Fate.REMOVED)}
    cups = tournaments.lift(staged.store)
    mail = attempt(staged, partial(carry.carry_over, live=live, undone=undone))
    games = [_urgently(staged, partial(settle, live=live, plan=plan)) for plan in plans]
    games += _urgently(staged, partial(tournaments.put_back, live=live, saved=cups, undone=undone))
    attempt(staged, partial(carry.archive, live=live))
    lobbies = _urgently(staged, partial(carry.lobbies, live=live))
    return [*games, *lobbies, *mail, *attempt(staged, partial(gone.keep_out, live=live))]


def _urgently(staged: App, job: Callable[[Transaction], T]) -> T:
    """Run a job whose notices wait for no digest."""

    def run(tx: Transaction) -> T:
        result = job(tx)
        tx.notes = [dataclasses.replace(note, is_urgent=True) for note in tx.notes]
        return result

    return attempt(staged, run)


def _put_in_place(app: App, staged: Store, plans: list[Plan]) -> None:
    live = app.store
    removed = [plan.name for plan in plans if plan.fate is Fate.REMOVED]
    # What the old database knows, it writes again if this is killed before the commit.
    known = set(removed).intersection(live.files.names())
    for name in known:
        live.files.mark_unflushed(name)
        live.files.path(name).unlink(missing_ok=True)
    live.roster.strike(known)
    sync(live.files.folder)
    forget_bookmarks(app.settings)
    staged.db.backup(live.db)
    for name in removed:
        live.files.path(name).unlink(missing_ok=True)
    live.flush()


def _bring_back(
    live: Store, edited: dict[str, Path], plans: list[Plan], retired: set[str]
) -> list[str]:
    """Write the backup's edited files, but no damaged one, and none over a game that has changed.

    `retired` were archived here before the restore. Their files may have been moved away since.
    """
    lines, fates = [], {plan.name: plan.fate for plan in plans}
    for name, path in edited.items():
        data, present = path.read_bytes(), live.files.read(name)
        if data == present or (present is None and name in retired):
            continue
        if fates.get(name) in (Fate.KEPT, Fate.SET_BACK) or (name in fates and _is_damaged(path)):
            copied = live.files.keep_copy(name, data)
            lines.append(f"{name}: the backup also held an edited file, which is now {copied}.")
        else:
            replace_file(live.files.path(name), data)
    live.roster.update()
    sync(live.files.folder)
    return lines


def _is_damaged(path: Path) -> bool:
    try:
        read_game(path)
    except Refusal:
        return True
    return False
