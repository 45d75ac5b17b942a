"""The whole server in one file: a gzipped tar of the database and the game files."""

import copy
import gzip
import io
import json
import logging
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path

from msgspec.structs import replace

from pbem.disk import refuse_database, sync
from pbem.engine.app import App
from pbem.errors import BadInput, Refusal
from pbem.store import migrations
from pbem.store.store import DATABASE, Store
from pbem.text.names import GAME_NAME

log = logging.getLogger(__name__)
FORMAT = 1  # Of the archive. The database and the games inside it have formats of their own.
_MANIFEST = "pbem-backup.json"
SCRATCH = ".pbem-"  # How the folder of an unfinished backup begins, before the backup's name.
_DAMAGED = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)

Lock = Callable[[], AbstractContextManager[None]]


def backup(app: App, target: Path) -> None:
    refuse_database(target)
    if not target.absolute().parent.is_dir() or target.is_dir():
        raise BadInput(f"{target}: give a file's name, in a folder that exists.")
    if target.exists() and not (target.is_file() and (_is_empty(target) or is_backup(target))):
        raise BadInput(f"{target} exists and is no pbem backup. Move it, or name another file.")
    with app.store.work_lock():
        app.store.flush()
    write_backup(app, target, app.store.work_lock)


def _is_empty(path: Path) -> bool:
    return path.stat().st_size == 0


def is_backup(path: Path) -> bool:
    """Whether the file begins as a backup does. It may still be damaged further on."""
    with suppress(*_DAMAGED), tarfile.open(path, "r:gz") as archive:
        return (first := archive.next()) is not None and first.name == _MANIFEST
    return False


def write_backup(app: App, target: Path, lock: Lock = nullcontext) -> None:
    """Write the backup, and put it in place once it has been opened as `restore` would open it.

    Give the work lock as `lock`, unless it is held. It is taken only for moments, so play goes on.
    """
    folder, prefix = target.absolute().parent, SCRATCH + target.name[:40]
    with tempfile.TemporaryDirectory(dir=folder, prefix=prefix) as scratch:
        database, draft = Path(scratch, DATABASE), Path(scratch, "backup")
        app.store.copy_to(database)
        draft.touch(0o600)
        with tarfile.open(draft, "w:gz", compresslevel=3) as archive:
            _add(archive, _MANIFEST, json.dumps({"format": FORMAT}).encode())
            archive.add(database, DATABASE, filter=lambda entry: _entry(entry.name, entry.size))
            with closing(Store(app.settings, sqlite3.connect(database))) as snapshot:
                for name, data in _game_files(app.store, snapshot, lock):
                    _add(archive, f"games/{name}.yaml", data)
        sync(draft)
        database.unlink()
        unpack(draft, Path(scratch))
        draft.replace(target)
    sync(folder)


def _game_files(live: Store, snapshot: Store, lock: Lock) -> Iterator[tuple[str, bytes]]:
    """Each game as the snapshot has it, unless its file is not the server's own work."""
    known = set(snapshot.files.names()) - snapshot.archive.names()
    for name in sorted({*known, *live.files.stems()}):
        text = snapshot.files.committed(name).text.encode() if name in known else None
        try:
            data = live.files.read(name)
            if data != text and name not in snapshot.archive:
                with lock():  # The game may have gone on, or begun, since the snapshot.
                    is_ours = live.games.find(name) and not live.files.changed_outside(name)
                    data = None if is_ours else live.files.read(name)
        except OSError as error:  # The database has every game that is played here.
            log.warning("The backup leaves out %s: %s.", live.files.path(name), error.strerror)
            data = None
        if found := data or text:
            yield name, found


def _entry(name: str, size: int) -> tarfile.TarInfo:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mode = size, 0o600
    return entry


def _add(archive: tarfile.TarFile, name: str, data: bytes) -> None:
    archive.addfile(_entry(name, len(data)), io.BytesIO(data))


def unpack(source: Path, scratch: Path) -> dict[str, Path]:
    """Unpack and check a backup in `scratch`, and return its game files by name."""
    files = {}
    try:
        with gzip.open(source) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
            for entry in archive:
                name = entry.name.removeprefix("games/").removesuffix(".yaml")
                is_game = entry.name == f"games/{name}.yaml" and GAME_NAME.fullmatch(name)
                if entry.isfile() and (is_game or entry.name in (_MANIFEST, DATABASE)):
                    path = scratch / Path(entry.name).name
                    with path.open("wb") as file:
                        shutil.copyfileobj(archive.extractfile(entry) or io.BytesIO(), file)
                    files.update({name: path} if is_game else {})
            stream.read()  # The checksum comes last.
        found = json.loads((scratch / _MANIFEST).read_text())["format"]
        if found != FORMAT:
            raise Refusal(f"{source}: backup format {found} is unknown here; upgrade pbem.")
        with closing(sqlite3.connect(scratch / DATABASE)) as db:
            if not migrations.version_of(db) or db.execute("PRAGMA quick_check").fetchone() != (
                "ok",
            ):
                raise ValueError("its database is damaged")
    except (*_DAMAGED, sqlite3.Error, KeyError, ValueError) as error:
        raise Refusal(f"{source} is not a whole pbem backup ({error}). Nothing changed.") from None
    except FileNotFoundError:
        cause = "is not a pbem backup" if source.exists() else "does not exist"
        raise Refusal(f"{source} {cause}. Nothing changed.") from None
    return files


def stage(app: App, scratch: Path) -> App:
    """Open the application on the database in `scratch`, whose games all count as unwritten."""
    with closing(sqlite3.connect(scratch / DATABASE, isolation_level=None)) as db:
        migrations.migrate(db)
        db.execute("INSERT OR IGNORE INTO unflushed SELECT name FROM files")
    staged = copy.copy(app)
    staged.templates = app.templates
    folders = {"data_dir": str(scratch), "games_dir": str(scratch / "games")}
    staged.store = Store(replace(app.settings, **folders))
    return staged


def differing(store: Store, files: dict[str, Path]) -> dict[str, Path]:
    """The backup's files that its database would not write: edited, archived or never adopted."""
    known = set(store.files.names()) - store.archive.names()
    return {
        name: path
        for name, path in files.items()
        if name not in known or path.read_bytes() != store.files.committed(name).text.encode()
    }
