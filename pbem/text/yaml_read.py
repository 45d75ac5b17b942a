"""Strict, typed reading of the YAML that people write. Errors name the file, line and key."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pbem.disk import refuse_database
from pbem.errors import BadInput
from pbem.text.yaml_checks import BadValue, checked_by
from pbem.text.yaml_convert import convert
from pbem.text.yaml_nodes import Fault, node_of, parse, plain

__all__ = [
    "BadValue",
    "checked_by",
    "convert",
    "faults_in",
    "node_of",
    "plain",
    "read_bytes",
    "read_file",
]

T = TypeVar("T")
_LARGEST = 8_000_000


def read_bytes(path: Path) -> bytes:
    refuse_database(path)
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{path}: cannot be read: {cause}.") from None
    if len(data) > _LARGEST:
        raise BadInput(f"{path}: the file is larger than {_LARGEST // 1_000_000} MB.")
    return data


def read_file(path: Path, kind: type[T]) -> T:
    with faults_in(str(path)):
        return convert(parse(read_bytes(path)), kind)


@contextmanager
def faults_in(source: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise BadInput(f"{source}, line {fault.line}: {str(fault).rstrip('.')}.") from None
