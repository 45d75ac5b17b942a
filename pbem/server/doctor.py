"""Checking a set-up, and naming the fix for each failure."""

import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pbem.disk import locked
from pbem.engine.full_disk import try_writing
from pbem.gm.health import broken_parts
from pbem.server.daily_backup import FAULTS, TRIAL, cause_of, write_daily
from pbem.server.mailbox import cutoff
from pbem.server.probe import Finding, check_mail
from pbem.server.server import Server
from pbem.settings import Settings
from pbem.shell import CRON_PATH, run_alert_command, with_full_path


def examine(server: Server, config: Path, patience: float) -> Iterator[Finding]:
    settings = server.settings
    yield Finding("ok", "settings", str(config))
    has_password = any(a and a.password for a in (settings.imap, settings.smtp))
    if has_password and config.stat().st_mode & 0o077:
        yield Finding("FAIL", "settings", f"Others can read the password. Run: chmod 600 {config}")
    if not settings.gms:
        yield Finding("note", "settings", "gms is empty, so nobody is mailed about problems.")
    faults = broken_parts(server)
    yield from (Finding("FAIL", "templates and rulesets", fault) for fault in faults)
    if not faults:
        yield Finding("ok", "templates and rulesets", "all load")
    for key in ("games_dir", "data_dir"):
        try:
            tempfile.TemporaryFile(dir=getattr(settings, key)).close()
            yield Finding("ok", key, getattr(settings, key))
        except OSError as error:
            yield Finding("FAIL", key, f"{error}. Let this user write there, or change {key}.")
    yield from (_database(server), _backup(server), *_commands(settings))
    # The lock keeps a running server from moving the probes away before they are seen.
    with server.store.mail_lock(None):
        yield from check_mail(settings, server.inbox, cutoff(server), patience)


def _database(server: Server) -> Finding:
    try:
        with server.store.work():
            server.store.meta.put("examined", server.clock())
    except sqlite3.Error as error:
        return Finding("FAIL", "database", f"{error}. Let this user write {server.store.path}.")
    if problem := try_writing(server.settings, was_full=False) or server.store.flush_fault:
        return Finding("FAIL", "database", problem)
    return Finding("ok", "database", "can be written")


def _backup(server: Server) -> Finding:
    if not (backups := server.settings.backups).keep:
        return Finding("note", "backups", "keep is 0, so no daily backup is made.")
    try:
        with locked(server.store.folder / "backup.lock"):
            write_daily(server, TRIAL).unlink()
    except FAULTS as error:
        return Finding("FAIL", "backups", f"{cause_of(error)} Mend that, or change backups.dir.")
    return Finding("ok", "backups", f"one could be written and read in {backups.dir}")


def _commands(settings: Settings) -> Iterator[Finding]:
    commands = {"alert_command": settings.alert_command} | {
        f"{side}.{key}": getattr(getattr(settings, side), key, None)
        for side in ("imap", "smtp")
        for key in ("password_command", "token_command")
    }
    for key, command in commands.items():
        if command and (full := with_full_path(command, unless_on=CRON_PATH)) != command:
            # The rest of the command may hold a secret.
            program = next(a for a, b in zip(full.split(), command.split(), strict=False) if a != b)
            text = f"Cron searches only {CRON_PATH}. Give the program's full path: {program}"
            yield Finding("FAIL", key, text)
    if not settings.alert_command:
        text = "not set, so only `pbem status` can tell you when mail itself is broken."
        yield Finding("note", "alert_command", text)
    elif failure := run_alert_command(settings.alert_command, "pbem doctor: this is a test.\n"):
        yield Finding("FAIL", "alert_command", failure)
    else:
        yield Finding("ok", "alert_command", "ran. Check that its test alert has reached you.")
