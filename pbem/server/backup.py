"""The whole server in one file: a gzipped tar of the database and the game files."""

import io
import json
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

from pbem.disk import refuse_database, sync
from pbem.engine.app import App
from pbem.errors import BadInput, Refusal
from pbem.store import migrations
from pbem.store.store import DATABASE
from pbem.text.names import GAME_NAME

FORMAT = 1  # Of the archive. The database and the games inside it have formats of their own.
_MANIFEST = "pbem-backup.json"


def backup(app: App, target: Path) -> None:
    refuse_database(target)
    with app.store.work_lock():
        write_backup(app, target)


def write_backup(app: App, target: Path) -> None:
    """The caller holds the work lock."""
    store = app.store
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
            unflushed = {name: store.files.committed(name).text for name in store.files.unflushed()}
            for name in sorted(
                {*unflushed, *(path.stem for path in store.files.folder.glob("*.yaml"))}
            ):
                data = unflushed[name].encode() if name in unflushed else store.files.read(name)
                _add(archive, f"games/{name}.yaml", data or b"")
        sync(draft)
        draft.replace(target)
    sync(target.absolute().parent)


def _entry(name: str, size: int) -> tarfile.TarInfo:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mode = size, 0o600
    return entry


def _add(archive: tarfile.TarFile, name: str, data: bytes) -> None:
    archive.addfile(_entry(name, len(data)), io.BytesIO(data))


def unpack(source: Path, scratch: Path) -> dict[str, Path]:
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
            if not migrations.version_of(db) or db.execute("PRAGMA quick_check").fetchone() != (
                "ok",
            ):
                raise ValueError("its database is damaged")
    except (tarfile.TarError, zlib.error, sqlite3.Error, EOFError, KeyError, ValueError) as error:
        raise Refusal(f"{source} is not a whole pbem backup ({error}). Nothing changed.") from None
    except FileNotFoundError:
        cause = "is not a pbem backup" if source.exists() else "does not exist"
        raise Refusal(f"{source} {cause}. Nothing changed.") from None
    return files
