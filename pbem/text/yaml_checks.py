"""How a record checks the values that a YAML file gives it."""

from collections.abc import Callable

import msgspec


class BadValue(ValueError):
    """For a record's `__post_init__`: the fault lies at `path`, a list of keys and indexes."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def checked_by(check: Callable[[str], object]) -> msgspec.Meta:
    """Annotate a text field: `check` refuses a wrong value, and may return a tidied text."""
    return msgspec.Meta(extra={"check": check})
