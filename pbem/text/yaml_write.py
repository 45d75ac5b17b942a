"""Writing YAML that a person can read and that every parser reads alike.

PyYAML's dumper spends milliseconds in Python on every game file, even with its C emitter, and
cannot put each record of a list on one line.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import lru_cache

_WIDTH = 100
_PLAIN = re.compile(r"[A-Za-z][\w@.+-]*(?: [\w@.+-]+)*", re.ASCII)
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_UNPRINTABLE = re.compile("[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")


@lru_cache(maxsize=4096)
def _text(value: str) -> str:
    if _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def flow(value: object) -> str:
    """Write a value on one line."""
    if isinstance(value, str):
        return (_text if len(value) <= _WIDTH else _text.__wrapped__)(value)
    if type(value) is int:
        return str(value)
    if isinstance(value, dict):
        return "{" + ", ".join([f"{flow(k)}: {flow(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join([flow(item) for item in value]) + "]"
    return _float(value) if isinstance(value, float) else json.dumps(value)


def _float(value: float) -> str:
    """Write a float so that it reads as one. YAML takes `inf` and `1e+16` for text."""
    if not math.isfinite(value):
        return repr(value).replace("inf", ".inf").replace("nan", ".nan")
    return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")


def block(mapping: dict[str, object], indent: str = "") -> Iterator[str]:
    """Yield the lines of a mapping. Records and rows of text in a list get a line each."""
    for key, value in mapping.items():
        head = f"{indent}{flow(key)}:"
        if isinstance(value, dict) and any(
            isinstance(item, dict | list | tuple) and item for item in value.values()
        ):
            yield head
            yield from block(value, indent + "  ")
        elif isinstance(value, list | tuple) and value and _is_table(value):
            yield head
            yield from (f"{indent}  - {flow(item)}" for item in value)
        else:
            yield f"{head} {flow(value)}"


def _is_table(items: list[object] | tuple[object, ...]) -> bool:
    if isinstance(items[0], str):
        return sum(len(str(item)) + 4 for item in items) > _WIDTH and len(items[0]) > 12
    return isinstance(items[0], dict)
