"""The whole server in one file: a gzipped tar of the database and the game files."""

import io
import json
import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path

from pbem.disk import private_folder, refuse_database, replace_file, sync
from pbem.engine.app import Office
from pbem.engine.edits import open_game
from pbem.engine.transaction import Desk
from pbem.errors import BadInput, Refusal
from pbem.server.work import work_game
from pbem.store import schema
from pbem.store.games import digest
from pbem.store.store import DATABASE
from pbem.text.names import GAME_NAME

FORMAT = 1
_MANIFEST = "pbem-backup.json"


def backup(office: Office, target: Path) -> None:
    refuse_database(target)
    with office.store.work_lock():
        _write(office, target)


def _write(office: Office, target: Path) -> None:
    store = office.store
    store.flush()
    if not target.absolute().parent.is_dir() or target.is_dir():
        raise BadInput(f"{target}: give a file's name, in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=target.absolute().parent, prefix=".pbem-") as scratch:
        copy, draft = Path(scratch, DATABASE), Path(scratch, "backup")
        with closing(sqlite3.connect(copy)) as db:
            store.db.backup(db)
        draft.touch(0o600)
        with tarfile.open(draft, "w:gz", compresslevel=3) as archive:
            manifest = json.dumps({"format": FORMAT}).encode()
            _add(archive, _MANIFEST, manifest)
            archive.add(copy, DATABASE, filter=lambda entry: _entry(entry.name, entry.size))
            for path in sorted(store.games.folder.glob("*.yaml")):
                _add(archive, f"games/{path.name}", store.games.read(path.stem) or b"")
        sync(draft)
        draft.replace(target)
    sync(target.absolute().parent)


def _entry(name: str, size: int) -> tarfile.TarInfo:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mode = size, 0o600
    return entry


def _add(archive: tarfile.TarFile, name: str, data: bytes) -> None:
    archive.addfile(_entry(name, len(data)), io.BytesIO(data))


def restore(office: Office, source: Path) -> Path | None:
    """Replace everything by the backup. Returns where the server as it was is kept, if anywhere."""
    refuse_database(source)
    store, before = office.store, None
    with tempfile.TemporaryDirectory(dir=store.folder, prefix=".restore-") as scratch:
        files = _unpack(source, Path(scratch))
        with store.mail_lock(None), store.work_lock():
            texts = {name: store.games.committed(name).text for name in store.games.names()}
            if texts or any(store.games.folder.glob("*.yaml")):
                kept = private_folder(store.games.kept)
                before = kept / f"before-restore-{int(office.clock())}-{os.urandom(2).hex()}.tar.gz"
                _write(office, before)
            _put_in_place(office, Path(scratch, DATABASE), files)
            for name in texts.keys() - set(store.games.names()) - files.keys():
                store.games.path(name).unlink(missing_ok=True)
    for name in store.games.names():
        if name in texts and texts[name] != store.games.committed(name).text:
            work_game(office, name, partial(_announce, name=name))
    return before


def _announce(desk: Desk, name: str) -> None:
    sitting = open_game(desk, name)
    sitting.start_afresh()
    desk.announce(sitting, f"The GM restored the game from a backup, at turn {sitting.match.turn}.")


def _put_in_place(office: Office, database: Path, files: dict[str, Path]) -> None:
    store = office.store
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        schema.migrate(db)
        # Mail that was read after the backup must not be read again.
        db.execute("BEGIN")
        db.executemany(
            "INSERT OR IGNORE INTO seen VALUES (?)", store.db.execute("SELECT * FROM seen")
        )
        # Marked unflushed, the games come back whole even if this is killed after the next step.
        db.execute("INSERT OR IGNORE INTO unflushed SELECT name FROM files")
        db.execute("COMMIT")
        db.backup(store.db)
    store.flush()
    for name, path in files.items():  # Files that were edited, or never adopted, come back too.
        data = path.read_bytes()
        if digest(data) != digest(store.games.read(name) or b""):
            replace_file(store.games.path(name), data)
    sync(store.games.folder)


def _unpack(source: Path, scratch: Path) -> dict[str, Path]:
    """Check the whole backup before anything is touched. Returns its game files by name."""
    files = {}
    try:
        with tarfile.open(source, "r:gz") as archive:
            for entry in archive:
                name = entry.name.removeprefix("games/").removesuffix(".yaml")
                is_game = entry.name == f"games/{name}.yaml" and GAME_NAME.fullmatch(name)
                if entry.isfile() and (is_game or entry.name in (_MANIFEST, DATABASE)):
                    path = scratch / Path(entry.name).name
                    with path.open("wb") as file:
                        shutil.copyfileobj(archive.extractfile(entry) or io.BytesIO(), file)
                    files.update({name: path} if is_game else {})
        found = json.loads((scratch / _MANIFEST).read_text())["format"]
        if found != FORMAT:
            raise Refusal(f"{source}: backup format {found} is unknown here; upgrade pbem.")
        with closing(sqlite3.connect(scratch / DATABASE)) as db:
            if not schema.version_of(db) or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise ValueError("its database is damaged")
    except (tarfile.TarError, zlib.error, sqlite3.Error, EOFError, KeyError, ValueError) as error:
        raise Refusal(f"{source} is not a whole pbem backup ({error}). Nothing changed.") from None
    except FileNotFoundError:
        cause = "is not a pbem backup" if source.exists() else "does not exist"
        raise Refusal(f"{source} {cause}. Nothing changed.") from None
    return files
