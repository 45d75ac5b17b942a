"""Remembering that the disk is full, on that same disk.

The note is the name of an empty file. The file is made while all is well, and renaming it takes
no room.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SPARE = "disk-ok"
_NOTE = re.compile(r"disk-full-(\d{1,12})-(\d{1,12})((?:-[a-z]+)*)")


class Spell(NamedTuple):
    """A time during which the disk is full."""

    since: int
    tried_at: int  # When we last tried to tell the GMs.
    told_by: tuple[str, ...] = ()  # The ways of telling them that have worked.


class DiskNote:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unwritten: Spell | None = None  # Where the disk refuses even a new name.

    def read(self) -> Spell | None:
        if self._unwritten:
            return self._unwritten
        for file in self._files():
            if found := _NOTE.fullmatch(file.name):
                return Spell(int(found[1]), int(found[2]), tuple(found[3].split("-")[1:]))
        return None

    def write(self, spell: Spell) -> None:
        self._unwritten = spell
        with suppress(OSError):
            self._name(
                "-".join(["disk-full", str(spell.since), str(spell.tried_at), *spell.told_by])
            )
            self._unwritten = None

    def clear(self) -> None:
        """Say that all is well, which also keeps a file ready for the next note."""
        self._name(_SPARE)
        self._unwritten = None

    def _name(self, name: str) -> None:
        path = self._folder / name
        if not (files := self._files()):
            path.touch(0o600)
        for file in files:
            if file != path:
                file.replace(path)

    def _files(self) -> list[Path]:
        with suppress(OSError):
            files = self._folder.iterdir()
            return [file for file in files if file.name == _SPARE or _NOTE.fullmatch(file.name)]
        return []
