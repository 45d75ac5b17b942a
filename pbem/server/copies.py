"""Taking someone who is forgotten out of the copies of games, databases and backups.

A copy may be the only one of other people's play. So it is rewritten, and never deleted.
"""

import errno
import gzip
import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from pbem.disk import replace_file, sync
from pbem.engine.app import App
from pbem.errors import PbemError, Refusal
from pbem.features import FEATURES
from pbem.mail.read.incoming import read_mail
from pbem.members import leaving
from pbem.server.backup import differing, is_backup, stage, unpack, write_backup
from pbem.server.transact import attempt
from pbem.store import migrations
from pbem.store.erasures import Erasure
from pbem.store.store import DATABASE, Store
from pbem.text.messages import msg
from pbem.text.traces import NOBODY, Traces

EraseRows = Callable[[Store, Erasure], None]
_CHUNK, _OVERLAP = 1 << 22, 300  # Bytes. No address is longer than the overlap.
_KEPT_DATABASE = "pbem.format-*.sqlite"
_KEY = re.compile(r"(\w+):")
_OF_THE_RULES = {"name", "ruleset", "timing", "options", "seed", "setup", "state", "log"}


def erase_from_copies(app: App, erasure: Erasure, erase_rows: EraseRows) -> dict[Path, str]:
    """Erase the person from every copy. Returns the files that may still hold them, and why.

    The caller holds the work lock. `erase_rows` finishes an erasure in one database. A full disk
    raises `OSError`.
    """
    store, left = app.store, {}
    _remove_scratch(store)
    for path in _candidates(store):
        try:
            if ".yaml" in path.name:
                _reword_file(store, path, erasure)
            elif _holds(path, erasure.addresses):
                _rewrite(app, path, erasure, erase_rows)
        except (PbemError, OSError, sqlite3.Error) as error:
            if _is_disk_full(error):
                raise OSError(errno.ENOSPC, "The disk is full", str(path)) from error
            left[path] = error.message if isinstance(error, PbemError) else f"{error}."
    return left


def _is_disk_full(error: Exception) -> bool:
    is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return is_full or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)


def _remove_scratch(store: Store) -> None:
    """Remove what a killed restore, backup, upgrade or erasure had only half made."""
    for scratch in [*store.folder.glob(".restore-*"), *store.files.kept.glob(".pbem-*")]:
        shutil.rmtree(scratch)
    (store.files.kept / ".database.tmp").unlink(missing_ok=True)


def _candidates(store: Store) -> Iterator[Path]:
    files = store.files
    played = {files.path(name) for name in files.names()}
    paths = {*files.kept.rglob("*"), *files.folder.rglob("*.yaml*"), *store.brackets.orphans()}
    return filter(Path.is_file, sorted(paths - played))


def _not_ours() -> Refusal:
    return Refusal(msg("pbem did not make it."))


def _reword_file(store: Store, path: Path, erasure: Erasure) -> None:
    old, is_kept = path.read_bytes(), path.parent == store.files.kept
    is_theirs = is_kept and path.name.partition(".")[0] in erasure.games
    if (new := _reworded(store, old, erasure, is_theirs)) != old:
        if path.is_symlink() or not (is_theirs or b"rules_version" in old):
            raise _not_ours()
        replace_file(path, new)
        sync(path.parent)


def _reworded(store: Store, data: bytes, erasure: Erasure, is_theirs: bool) -> bytes:
    """A game's file, which may not even be valid YAML, without the person.

    Orders and state hold no name, so a word there that is spelled like theirs stays.
    """
    text = data.decode(errors="surrogateescape")
    others = leaving.names_in_use(store, FEATURES).difference(erasure.names)
    nobody = NOBODY
    if (taken := text.count(f"name: {NOBODY}") + text.count(f'name: "{NOBODY}')) > 0:
        nobody = f"{NOBODY}{taken + 1}"  # No two seats may have one name.
    traces = Traces(erasure.addresses, erasure.names, erasure.stand_in, others, nobody)
    if not (is_theirs or traces.has_address(text)):
        return data
    lines, key = [], ""
    for line in text.splitlines(keepends=True):
        key = found[1].lower() if (found := _KEY.match(line)) else key
        value, mark, comment = line.partition("#") if key in _OF_THE_RULES else ("", "", line)
        lines += [traces.without_addresses(value), mark, traces.removed(comment)]
    return "".join(lines).encode(errors="surrogateescape")


def _holds(path: Path, addresses: Sequence[str]) -> bool:
    """Whether an address is among the file's bytes, or nobody can tell."""
    data = b""
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        try:
            while chunk := file.read(_CHUNK):
                data = data[-_OVERLAP:] + chunk.lower()
                if any(address.encode() in data for address in addresses):
                    return True
        except (gzip.BadGzipFile, EOFError, zlib.error):
            return True
    return False


def _rewrite(app: App, path: Path, erasure: Erasure, erase_rows: EraseRows) -> None:
    """Open a backup or a database as a server of its own, forget them there, and put it back."""
    is_database = path.match(_KEPT_DATABASE)
    if path.is_symlink() or not (is_database or path.match("before-restore-*") or is_backup(path)):
        raise _not_ours()
    with tempfile.TemporaryDirectory(dir=app.store.files.kept, prefix=".pbem-") as folder:
        scratch = Path(folder)
        files = _copy_database(path, scratch) if is_database else unpack(path, scratch)
        staged = stage(app, scratch)
        with closing(staged.store) as store:
            extras = {name: file.read_bytes() for name, file in differing(store, files).items()}
            with store.work():
                theirs = attempt(staged, partial(leaving.begin_erasure, erasure=erasure))
                _erase_unread_mail(staged, theirs)
                for each in store.erasures.pending():
                    erase_rows(store, each)
            for name, data in extras.items():
                data = _reworded(store, data, theirs, name in theirs.games)
                replace_file(store.files.path(name), data)
            if is_database:
                (draft := scratch / "draft").touch(0o600)
                store.copy_to(draft)
                sync(draft)
                draft.replace(path)
                sync(path.parent)
            else:
                write_backup(staged, path)


def _copy_database(path: Path, scratch: Path) -> dict[str, Path]:
    """Like `unpack`, for a database that has no game files beside it."""
    with closing(sqlite3.connect(path)) as db, closing(sqlite3.connect(scratch / DATABASE)) as copy:
        if not migrations.version_of(db):
            raise _not_ours()
        db.backup(copy)
    return {}


def _erase_unread_mail(staged: App, erasure: Erasure) -> None:
    """Drop their own waiting mail and reword other people's, since no pass works it in a copy."""
    store, settings = staged.store, staged.settings
    traces = leaving.traces_of(store, FEATURES, erasure)
    for mail, raw in store.erasures.unworked_mail():
        is_theirs = (
            read_mail(raw, settings.address, settings.authserv_id).sender in erasure.addresses
        )
        text = traces.removed(raw.decode(errors="surrogateescape"))
        store.erasures.replace_mail(
            mail, None if is_theirs else text.encode(errors="surrogateescape")
        )
