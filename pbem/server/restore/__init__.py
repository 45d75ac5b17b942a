"""Going back to a backup, so that nothing is lost without its owner being told.

The restored server is built in a scratch database, with its notices already in the outbox. One
commit then puts it in place, so a kill leaves either the old server or the new one.
"""

import dataclasses
import hashlib
import os
import tempfile
from collections.abc import Callable, Collection
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from pbem.disk import private_folder, refuse_database, replace_file, sync
from pbem.engine.app import App
from pbem.engine.backups import Record
from pbem.engine.edits import read_game
from pbem.engine.transaction import RestoreJob, Transaction
from pbem.errors import Refusal
from pbem.features import FEATURES
from pbem.mail.transport.junk import forget_bookmarks
from pbem.server.backup import differing, stage, unpack, write_backup
from pbem.server.restore import carry
from pbem.server.restore.games import settle
from pbem.server.restore.losses import Loss, NewerPlay, listed, losses_of, note_revisions
from pbem.server.restore.plans import Plan, Treatment, decide, undone_by
from pbem.server.transact import attempt
from pbem.store.store import Store

T = TypeVar("T")


def restore(
    app: App, source: Path, keep_newer: bool | None, agreed: list[Loss] | None = None
) -> tuple[list[str], Path | None]:
    """Restore a backup. Returns a line on each game, and where the earlier server is kept.

    Without `keep_newer` it raises `NewerPlay` rather than lose any, unless that is just what the
    GM has `agreed` to lose.
    """
    refuse_database(source)
    live = app.store
    with (
        live.mail_lock(None),
        live.work_lock(),
        tempfile.TemporaryDirectory(dir=live.folder, prefix=".restore-") as scratch,
    ):
        live.flush()
        files = unpack(source, Path(scratch))
        with source.open("rb") as archive:
            key = f"kept on restoring {hashlib.file_digest(archive, 'sha256').hexdigest()[:16]}"
        staged = stage(app, Path(scratch))
        with closing(staged.store) as store:
            # A second run, as after a kill, must not discard what the first one kept.
            kept_before = live.meta.get(key, list[str]) or []
            plan_for = partial(decide, live, store, kept_before=kept_before, archived=files)
            plans = _allowed(plan_for, partial(losses_of, live, store), keep_newer, agreed)
            before = _keep_present(app)
            edited, retired = differing(store, files), live.archive.names()
            with store.committing():
                store.meta.put(
                    key, [plan.name for plan in plans if plan.treatment is Treatment.KEPT]
                )
                lines = _build(staged, live, plans)
                note_revisions(store, plans)
            _put_in_place(app, store, plans)
            lines += _bring_back(live, edited, plans, retired & live.archive.names())
    return [*lines, *filter(None, [live.flush_fault])], before


def _allowed(
    plan_for: Callable[[bool | None], list[Plan]],
    lost_by: Callable[[list[Plan]], list[Loss]],
    keep_newer: bool | None,
    agreed: list[Loss] | None,
) -> list[Plan]:
    """Return plans that lose no play, or only play that the GM has given up."""
    plans = plan_for(keep_newer)
    if keep_newer is False or not (losses := lost_by(plans)):
        return plans
    if keep_newer:
        raise Refusal(
            f"This play cannot be kept beside the backup's games:\n{listed(losses)}\n"
            "Nothing changed. Restore into an empty folder, or give --discard-newer."
        )
    plans = plan_for(False)  # It also discards the files that a lost database has left.
    if (losses := lost_by(plans)) != agreed:
        raise NewerPlay(losses)
    return plans


def _keep_present(app: App) -> Path | None:
    store = app.store
    has_more = any(feature.names(store) for feature in FEATURES)
    if not (store.games.names() or store.files.stems() or has_more):
        return None
    name = f"before-restore-{int(app.clock())}-{os.urandom(2).hex()}.tar.gz"
    write_backup(app, before := private_folder(store.files.kept) / name)
    return before


def _build(staged: App, live: Store, plans: list[Plan]) -> list[str]:
    # The time since the backup's last pass counts against nobody.
    staged.store.meta.put("heartbeat", replace(staged.heartbeat, failing=True))
    staged.store.meta.put("backup", live.meta.get("backup", Record) or Record())
    undone = undone_by(plans)
    jobs = [job for feature in FEATURES if (job := feature.restore(staged.store))]
    mail = attempt(staged, partial(carry.carry_over, live=live, undone=undone))
    to_repeat = attempt(staged, partial(carry.not_carried, live=live))
    games = [_urgently(staged, partial(settle, live=live, plan=plan)) for plan in plans]
    for job in jobs:
        games += _urgently(staged, partial(_run_job, job, live, undone))
    staged.store.meta.put("restored", staged.clock())
    attempt(staged, partial(carry.archive, live=live))
    return [*games, *mail, *attempt(staged, partial(carry.keep_out, live=live)), *to_repeat]


def _run_job(job: RestoreJob, live: Store, undone: Collection[str], tx: Transaction) -> list[str]:
    return job(tx, live, undone)


def _urgently(staged: App, job: Callable[[Transaction], T]) -> T:
    """Run a job whose notices wait for no digest."""

    def run(tx: Transaction) -> T:
        result = job(tx)
        tx.notices = [dataclasses.replace(notice, is_urgent=True) for notice in tx.notices]
        return result

    return attempt(staged, run)


def _put_in_place(app: App, staged: Store, plans: list[Plan]) -> None:
    live = app.store
    removed = [plan.name for plan in plans if plan.treatment is Treatment.REMOVED]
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
    """Write the backup's edited files, where that overwrites nothing and takes no game back.

    `retired` were archived here before the restore. Their files may have been moved away since.
    """
    lines, games = [], {plan.name: plan for plan in plans if live.games.find(plan.name)}
    for name, path in edited.items():
        data, present = path.read_bytes(), live.files.read(name)
        if data == present or (present is None and name in retired):
            continue
        if plan := games.get(name):
            fits = not (plan.is_rewritten or _is_damaged(path))
        else:
            fits = present is None
        if fits:
            replace_file(live.files.path(name), data)
        else:
            copied = live.files.keep_copy(name, data)
            lines.append(f"{name}: the backup also held an edited file, which is now {copied}.")
    live.roster.update()
    sync(live.files.folder)
    return lines


def _is_damaged(path: Path) -> bool:
    try:
        read_game(path)
    except Refusal:
        return True
    return False
