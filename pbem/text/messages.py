"""Words as messages: a whole English sentence as the id, and the values that fill it in.

A `Message` is a `str` that reads as its English, so it goes wherever text does. Only when a mail is
rendered is it looked up in the reader's catalogue. Joining messages with `+` or an f-string gives
plain English: nest them as arguments, or use `joined`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import lru_cache
from typing import Self

Argument = str | int | Sequence[str | int]
Packed = str | int | list["Packed"] | dict[str, "Packed"]
Wording = Callable[["Message"], str]

_SLOT = re.compile(r"\{([a-z_]+)\}")
_PARTS = "{parts}"


class Message(str):
    """Text that remembers its id and arguments. Make one with `msg`, `plural` or `joined`."""

    __slots__ = ("args", "id")
    id: str
    args: Mapping[str, Argument]

    def __new__(cls, id: str, args: Mapping[str, Argument]) -> Self:
        message = super().__new__(cls, _fill(id, args, str) if args else id)
        message.id, message.args = id, args
        return message

    def __reduce__(self) -> tuple[type[Self], tuple[str, Mapping[str, Argument]]]:
        return type(self), (self.id, self.args)


def msg(id: str, /, **args: Argument) -> Message:
    """Make a message with `{name}` slots. A list fills its slot with commas between its items."""
    return Message(id, args)


def plural(one: str, many: str, n: int, /, **args: Argument) -> Message:
    """Make a message whose form depends on a number, which fills the slot `{n}`."""
    return Message(one if n == 1 else many, {"n": n, **args})


def joined(parts: Iterable[str | None], between: str = " ") -> Message:
    """Join sentences or lines so that each can still be translated. Empty ones are left out."""
    kept = [part for part in parts if part]
    if len(kept) == 1 and isinstance(kept[0], Message):
        return kept[0]
    return Message(_PARTS, {"parts": kept, "between": between})


def reword(text: str, wording: Wording) -> str:
    """Fill in the text again, with `wording(message)` in place of each id, at every depth."""
    if not isinstance(text, Message):
        return text
    return _fill(wording(text), text.args, lambda inner: reword(inner, wording))


# How the text or picture that is being made words its messages. None is English.
SPOKEN: ContextVar[Wording | None] = ContextVar("spoken", default=None)


def translated(text: str) -> str:
    """The text in the language of the reader for whom a template or a picture is being made."""
    return reword(text, look_up) if (look_up := SPOKEN.get()) else text


def as_orders(text: str) -> Message:
    """Mark a turn, so that it is shown in its reader's language."""
    return msg("{orders}", orders=text)


def mapped(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each plain text inside a message, which stays translatable."""
    if not isinstance(text, Message):
        return change(text)

    def one(value: str | int) -> str | int:
        return mapped(value, change) if isinstance(value, str) else value

    args = {
        key: one(value) if isinstance(value, str | int) else [one(item) for item in value]
        for key, value in text.args.items()
    }
    return Message(text.id, args) if args else text


@lru_cache(maxsize=4096)
def _pieces(wording: str) -> list[str]:
    return _SLOT.split(wording)


def _fill(wording: str, args: Mapping[str, Argument], say: Callable[[str], str]) -> str:
    """Fill the slots. `str.format` would fail on an edited wording, or on `{2}` for a seat."""
    pieces = _pieces(wording).copy()
    for index in range(1, len(pieces), 2):
        value = args.get(pieces[index], f"{{{pieces[index]}}}")
        if isinstance(value, str):
            pieces[index] = say(value)
        elif isinstance(value, int):
            pieces[index] = str(value)
        else:
            items = (say(item) if isinstance(item, str) else str(item) for item in value)
            pieces[index] = str(args.get("between", ", ")).join(items)
    return "".join(pieces)


def pack(value: Argument) -> Packed:
    """Turn a value into plain data. A message becomes a mapping of `id` and its arguments."""
    if isinstance(value, Message):
        return {"id": value.id, **{key: pack(item) for key, item in value.args.items()}}
    return value if isinstance(value, str | int) else [pack(item) for item in value]


def unpack(data: object) -> str:
    """Restore the text or message that `pack` stored. Anything else is read as text."""
    if not isinstance(data, dict):
        return str(data)

    def one(value: object) -> str | int:
        return value if isinstance(value, int) else unpack(value)

    args = {
        key: [one(item) for item in value] if isinstance(value, list) else one(value)
        for key, value in data.items()
        if key != "id"
    }
    return Message(str(data.get("id", "")), args)
