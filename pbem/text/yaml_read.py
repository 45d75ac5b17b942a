"""Strict, typed reading of the YAML that people write. Errors name the file, line and key."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from pbem.disk import refuse_database
from pbem.errors import BadInput, Refusal
from pbem.text.spelling import not_one_of
from pbem.text.yaml_nodes import Fault, Node, parse

T = TypeVar("T")
_LARGEST = 8_000_000
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_type_info: Callable[[Any], types.Type] = cache(types.type_info)


class BadValue(ValueError):
    """For a record's `__post_init__`: the fault lies at `path`, a list of keys and indexes."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def checked_by(check: Callable[[str], object]) -> msgspec.Meta:
    """Annotate a text field: `check` refuses a wrong value, and may return a tidied text."""
    return msgspec.Meta(extra={"check": check})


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


def convert(node: Node, kind: type[T]) -> T:
    return cast(T, _value(node, _type_info(kind), ""))


def _fault(node: Node, key: str, message: str) -> Fault:
    return Fault(node.line, f"{key}: {message}" if key else message)


def _value(node: Node, kind: types.Type, key: str) -> object:
    match kind:
        case types.Metadata(type=inner, extra=extra):
            value = _value(node, inner, key)
            try:
                tidied = extra["check"](value) if extra and value is not None else value
            except Refusal as error:
                raise _fault(node, key, str(error)) from None
            return tidied if isinstance(tidied, str) else value
        case types.UnionType():
            return _union(node, kind, key)
        case types.StructType():
            return _struct(node, kind, key)
        case types.DictType():
            return {
                _value(Node(item.line, name), kind.key_type, key): _value(
                    item, kind.value_type, f"{key}.{name}"
                )
                for name, item in _entries(node, key).items()
            }
        case types.ListType():
            return [_value(item, kind.item_type, key) for item in _items(node)]
        case types.VarTupleType():
            return tuple(_value(item, kind.item_type, key) for item in _items(node))
        case types.TupleType(item_types=kinds):
            if len(items := _items(node)) != len(kinds):
                raise _fault(node, key, f"expected a list of {len(kinds)} values")
            return tuple(_value(i, k, key) for i, k in zip(items, kinds, strict=True))
        case types.AnyType():
            return _untyped(node)
    if not isinstance(node.value, str):
        raise _fault(node, key, "expected one value, not a list or mapping")
    if node.is_null:
        raise _fault(node, key, "the value is missing. One that starts with # needs quotes")
    try:
        return _scalar(node.value, kind)
    except ValueError as error:
        raise _fault(node, key, str(error)) from None


def _scalar(text: str, kind: types.Type) -> object:
    word = text.strip().lower()
    match kind:
        case types.StrType():
            return text
        case types.BoolType() if word in _BOOLEANS:
            return _BOOLEANS[word]
        case types.BoolType():
            raise ValueError(f'expected true or false, not "{text[:40]}"')
        case types.IntType(ge=least, le=most):
            if not _INTEGER.fullmatch(word):
                raise ValueError(f'expected a whole number, not "{text[:40]}"')
            if least is not None and int(word) < least:
                raise ValueError(f"{word} is too small; the least is {least}")
            if most is not None and int(word) > most:
                raise ValueError(f"{word} is too large; the most is {most}")
            return int(word)
        case types.FloatType():
            return float(word)
        case types.LiteralType(values=values):
            choices = {str(value).lower(): value for value in values}
            if word not in choices:
                raise ValueError(not_one_of("value", text, choices))
            return choices[word]
    raise TypeError(f"A YAML file cannot hold {kind}")


def _union(node: Node, kind: types.UnionType, key: str) -> object:
    if node.is_null and kind.includes_none:
        return None
    first, *others = (k for k in kind.types if not isinstance(k, types.NoneType))
    return _untyped(node) if others else _value(node, first, key)


def _untyped(node: Node) -> object:
    if isinstance(node.value, dict):
        return {name: _untyped(item) for name, item in node.value.items()}
    if isinstance(node.value, list):
        return [_untyped(item) for item in node.value]
    if node.plain and _INTEGER.fullmatch(node.value):
        return int(node.value)
    if node.plain and node.value in ("true", "false"):
        return node.value == "true"
    return None if node.is_null else node.value


def _items(node: Node) -> list[Node]:
    """A lone value counts as a list of one."""
    if isinstance(node.value, list):
        return node.value
    return [] if node.is_null else [node]


def _entries(node: Node, key: str) -> dict[str, Node]:
    if isinstance(node.value, dict):
        return node.value
    if node.is_null:
        return {}
    raise _fault(node, key, 'expected lines of the form "key: value", with a space after the colon')


def _struct(node: Node, kind: types.StructType, key: str) -> object:
    fields = {field.encode_name.lower(): field for field in kind.fields}
    given, values = {}, {}
    for name, item in _entries(node, key).items():
        field = fields.get(name.strip().lower().replace("-", "_"))
        if field is None:
            raise _fault(item, key, not_one_of("key", name, fields))
        if field.name in given:
            raise _fault(item, key, f'the key "{name}" is given twice')
        given[field.name] = item
        values[field.name] = _value(item, field.type, f"{key}.{field.encode_name}".lstrip("."))
    for field in kind.fields:
        if field.required and field.name not in values:
            raise _fault(node, key, f'the key "{field.encode_name}" is missing')
    try:
        return kind.cls(**values)
    except ValueError as error:
        if path := error.path if isinstance(error, BadValue) else ():
            node, key = given.get(str(path[0]), node), f"{key}.{path[0]}".lstrip(".")
        for step in path[1:]:
            if isinstance(node.value, list) and isinstance(step, int):
                node = node.value[step]
            elif isinstance(node.value, dict):
                node = node.value.get(str(step), node)
        raise _fault(node, key, str(error)) from None
