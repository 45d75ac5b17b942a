"""Compiled templates, kept for the process and in a folder. Compiling costs more than a turn."""

import hashlib
from contextlib import suppress
from pathlib import Path
from types import CodeType

import jinja2
from jinja2.bccache import Bucket

from pbem import __version__

_RELEASES = f"pbem {__version__}, jinja {jinja2.__version__}".encode()
_SEAL_SIZE = hashlib.sha256().digest_size
_in_memory: dict[tuple[str, str], CodeType] = {}


class Compiled(jinja2.BytecodeCache):
    """A file that is damaged, stale or unwritable only means that its template is compiled."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _in_memory.get((bucket.key, bucket.checksum))
        if bucket.code is None and self._folder:
            with suppress(OSError):
                data = (self._folder / bucket.key).read_bytes()
                if data == _sealed(data[_SEAL_SIZE:]):
                    bucket.bytecode_from_string(data[_SEAL_SIZE:])
            _remember(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        _remember(bucket)
        if self._folder:
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (self._folder / bucket.key).write_bytes(_sealed(bucket.bytecode_to_string()))


def _remember(bucket: Bucket) -> None:
    if bucket.code is not None:
        _in_memory[bucket.key, bucket.checksum] = bucket.code


def _sealed(code: bytes) -> bytes:
    """Python may crash on damaged bytecode, so a digest goes in front."""
    return hashlib.sha256(_RELEASES + code).digest() + code
