"""Finding out what kills the process, which no exception handler can report."""

from contextlib import suppress
from pathlib import Path

_FOLDER = "in-hand"
RULESET = "ruleset."  # How the marks begin that stand for loading a ruleset.
BOT = "bot."  # And those that stand for a hard bot's thought.


class CrashMark:
    """A file that exists while some work is in hand. If the process dies, the file stays.

    It grows by a byte with each try, so its size counts the deaths in a row. A disk that cannot
    take it only leaves them uncounted.
    """

    def __init__(self, data_folder: Path, name: str) -> None:
        self._path = data_folder / _FOLDER / name

    @property
    def crashes(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0

    def __enter__(self) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(b".")

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def any_marks(data_folder: Path, prefix: str) -> bool:
    return any((data_folder / _FOLDER).glob(f"{prefix}*"))


def clear_marks(data_folder: Path, prefix: str) -> None:
    for path in (data_folder / _FOLDER).glob(f"{prefix}*"):
        CrashMark(data_folder, path.name).clear()
