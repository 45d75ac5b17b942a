"""Recognise spam folders by name, and remember how far each folder has been searched."""

from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from pbem.disk import replace_file
from pbem.settings import Settings

_FILE = "junk-seen.json"
_NAMES = (
    "spam|junk|junk mail|junk email|junk e-mail|junk-e-mail|bulk|bulk mail|spamverdacht|unbekannt"
    "|unerwünscht|courrier indésirable|indésirables|correo no deseado|posta indesiderata"
    "|ongewenste e-mail|lixo eletrônico|skräppost|спам|垃圾邮件|迷惑メール"
)


def is_junk_name(name: str) -> bool:
    return name.lower() in _NAMES.split("|")


def forget_bookmarks(settings: Settings) -> None:
    """Have the spam folders and the old mail searched afresh, as other tokens are known now."""
    Path(settings.data_dir, _FILE).unlink(missing_ok=True)


class Bookmarks:
    """A mark for each folder, saved when the block ends. Losing one only costs a search."""

    def __init__(self, settings: Settings) -> None:
        self._path = Path(settings.data_dir, _FILE)
        self._marks: dict[str, list[str]] = {}
        self._changed = False

    def __enter__(self) -> Self:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._marks = msgspec.json.decode(self._path.read_bytes(), type=dict[str, list[str]])
        return self

    def __exit__(self, *_: object) -> None:
        if self._changed:
            with suppress(OSError, ValueError):
                replace_file(self._path, msgspec.json.encode(self._marks))

    def get(self, folder: str) -> list[str]:
        return self._marks.get(folder, [])

    def set(self, folder: str, mark: list[str]) -> None:
        self._changed |= mark != self.get(folder)
        self._marks[folder] = mark
