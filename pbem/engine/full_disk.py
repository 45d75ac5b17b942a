"""Finding that the disk is full, and telling the GMs without the database or the outbox."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pbem import shell
from pbem.disk import UNWRITABLE, lack_of_room
from pbem.errors import PbemError, TryLater
from pbem.mail.transport.choice import open_outbox
from pbem.render.catalogue import translate
from pbem.settings import Settings
from pbem.store.disk_note import DiskNote, Spell
from pbem.text.messages import msg
from pbem.text.times import MINUTE

log = logging.getLogger(__name__)
# A full disk must regain more than the least, or one that hovers there would alert each pass.
LEAST_ROOM, _ROOM_TO_GO_ON = 64 * 2**10, 512 * 2**10
_TRY_AGAIN_AFTER = 15 * MINUTE


@contextmanager
def reporting_full_disk(
    settings: Settings, note: DiskNote, clock: Callable[[], float]
) -> Iterator[None]:
    """If the block fails because the disk is full, tell the GMs and raise `TryLater`."""
    try:
        yield
    except (TryLater, OSError, sqlite3.OperationalError) as error:
        problem = try_writing(settings, was_full=note.read() is not None)
        if not problem and _is_failed_write(error):
            problem = _explain(settings.data_dir, error)
        if not problem:
            raise
        _report(settings, note, problem, int(clock()))
        raise TryLater(problem) from error


def try_writing(settings: Settings, was_full: bool) -> str | None:
    """Describe the fault if the data folder or the games folder has no room, or return None."""
    for folder in (settings.data_dir, settings.games_dir):
        if error := lack_of_room(Path(folder), _ROOM_TO_GO_ON if was_full else LEAST_ROOM):
            return _explain(folder, error)
    return None


def _is_failed_write(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_sqlites = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return is_sqlites or getattr(error, "errno", 0) in UNWRITABLE


def _explain(folder: str, error: Exception) -> str:
    return msg(
        "The disk of {folder} is full or failing ({cause}). Nothing is lost: mail waits, and all "
        "clocks stand still. Free some space, and the server goes on by itself.",
        folder=folder,
        cause=getattr(error, "strerror", None) or str(error),
    )


def _report(settings: Settings, note: DiskNote, problem: str, now: int) -> None:
    """Tell the GMs once by `alert_command` and once by mail. A way that fails is retried later."""
    before = note.read()
    if before and 0 <= now - before.tried_at < _TRY_AGAIN_AFTER:
        return
    note.write(spell := before._replace(tried_at=now) if before else Spell(now, now))
    for way, tell in (("command", _run_command), ("mail", _mail_gms)):
        if way not in spell.told_by and tell(settings, problem, now):
            note.write(spell := spell._replace(told_by=(*spell.told_by, way)))


def _run_command(settings: Settings, problem: str, _now: int) -> bool:
    if not settings.alert_command:
        return False
    text = f"pbem at {settings.address} needs its GM.\n{problem}\n"
    if failure := shell.run_alert_command(settings.alert_command, text):
        log.warning("%s", failure)
    return not failure


def _mail_gms(settings: Settings, problem: str, now: int) -> bool:
    """Mail the GMs directly, and return whether the mail left for any of them."""
    has_left = False
    with closing(open_outbox(settings)) as outbox:
        for gm in settings.gms:
            try:
                outbox.send(gm, _letter(settings, gm, problem, now))
                has_left = True
            except PbemError as error:
                log.warning("%s could not be told of the disk: %s", gm, error)
                if isinstance(error, TryLater):
                    break
    return has_left


def _letter(settings: Settings, gm: str, problem: str, now: int) -> bytes:
    from pbem.mail.compose import plain_mail

    subject = translate(msg("The server's disk is full"), settings.language)
    text, tag = translate(problem, settings.language), f"disk.{os.urandom(6).hex()}"
    return plain_mail(settings, gm, f"[pbem] {subject}", text, tag, now)
