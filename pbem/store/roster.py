"""The names of the games that are played from a games folder, kept in that folder.

It outlives the database. So a game that the database has forgotten can be told from a file that
someone copied in.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.disk import replace_file
from pbem.store.files import Files
from pbem.text.names import GAME_NAME

ROSTER = ".pbem-games"


class Roster:
    def __init__(self, files: Files) -> None:
        self._files, self._path = files, Path(files.folder, ROSTER)

    def _read(self) -> set[str]:
        try:
            return set(self._path.read_text("ascii", "replace").split())
        except FileNotFoundError:
            return set()

    def _write(self, names: Iterable[str]) -> None:
        replace_file(self._path, "".join(f"{name}\n" for name in sorted(names)).encode())

    def _with_files(self, names: Iterable[str]) -> set[str]:
        return {n for n in names if GAME_NAME.fullmatch(n) and self._files.path(n).exists()}

    def orphans(self) -> list[str]:
        """The games that were played here and still have a file, but that the database lacks."""
        return sorted(self._with_files(self._read().difference(self._files.names())))

    def update(self) -> list[str]:
        """Write the roster afresh and return the orphans. The caller holds the work lock."""
        listed, known = self._read(), set(self._files.names())
        orphans = self._with_files(listed - known)
        if known | orphans != listed:
            with suppress(OSError):  # A full folder must not stop play. Each start tries again.
                self._write(known | orphans)
        return sorted(orphans)

    def strike(self, names: Iterable[str]) -> None:
        if (rest := (listed := self._read()).difference(names)) != listed:
            self._write(rest)

    def rebuild(self) -> None:
        """If there is no roster, as after an early release, list every game file as ours."""
        if not self._path.exists() and (names := list(filter(self._is_game, self._files.stems()))):
            self._write(names)

    def _is_game(self, name: str) -> bool:
        with suppress(OSError):
            return b"seed_hash" in (self._files.read(name) or b"")
        return False
