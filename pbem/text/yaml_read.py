"""Reading the YAML that people write into typed records. Errors name the file, line and key.

`msgspec.convert` builds and checks the records. It cannot know that `007` is text here and a number
there, that keys come in any letter case, or on which line a value stands. So `_shape` first turns
the nodes into the plain data that it expects, and hands it one record at a time.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Flag
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from pbem.disk import refuse_database
from pbem.errors import BadInput, Refusal
from pbem.text.spelling import not_one_of
from pbem.text.yaml_nodes import Fault, Node, given_twice, key_of, node_of, parse, plain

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
_MOST_COUNTED = 10**18 - 1  # A number that has only a least value is a count, and fits a database.
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_Record = types.StructType | types.DataclassType | types.TypedDictType | types.NamedTupleType
_type_info: Callable[[Any], types.Type] = cache(types.type_info)
_STORED_AS: dict[type[types.Type], type] = {
    types.BoolType: bool,
    types.IntType: int,
    types.FloatType: float,
    types.DictType: dict,
    types.DataclassType: dict,
    types.TypedDictType: dict,
}


class BadValue(ValueError):
    """Raise this in a record's `__post_init__`. `path` has the keys and indexes of the fault."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def checked_by(check: Callable[[str], object]) -> msgspec.Meta:
    """Annotate a text field: `check` refuses a wrong value, and may return a tidied text."""
    return msgspec.Meta(extra={"check": check})


def read_bytes(path: Path, largest: int = _LARGEST) -> bytes:
    """Read a file that someone has named. Raises `BadInput` if it is unreadable or too large."""
    refuse_database(path)
    try:
        with path.open("rb") as file:
            data = file.read(min(largest, max(_LARGEST, path.stat().st_size)) + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{path}: cannot be read: {cause}.") from None
    if len(data) > largest:
        raise BadInput(f"{path}: the file is larger than {largest // 1_000_000} MB.")
    return data


def read_file(path: Path, kind: type[T]) -> T:
    """Read a YAML file as a value of that type. Raises `BadInput`."""
    with faults_in(str(path)):
        return convert(parse(read_bytes(path)), kind)


@contextmanager
def faults_in(source: str) -> Iterator[None]:
    """Turn a `Fault` into `BadInput` that names this file and the line."""
    try:
        yield
    except Fault as fault:
        raise BadInput(f"{source}, line {fault.line}: {str(fault).rstrip('.')}.") from None


def convert(node: Node, kind: type[T]) -> T:
    """Convert a node to a value of that type. Raises `Fault`, with the line and the key."""
    return cast(T, _build(_shape(node, _type_info(kind), ""), kind, node, ""))


def _build(data: object, kind: type, node: Node, key: str) -> object:
    """Let msgspec convert the data, and trace the path in its error back to a line."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at `")
        steps = re.findall(r"\.([^.\[`]+)|\[([0-9]+)\]", where.partition("[...]")[0])
        path = tuple(name or int(index) for name, index in steps)
        if isinstance(error.__cause__, BadValue):
            path = error.__cause__.path
        if path and isinstance(path[0], str):
            key = f"{key}.{path[0]}".lstrip(".")
        raise Fault(_follow(node, path).line, message, key) from None


def _follow(node: Node, path: Iterable[str | int]) -> Node:
    """Find the node at this path, or the nearest one above it that the file has."""
    for step in path:
        if isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
        elif isinstance(node.value, dict):
            folded = {_folded(name): item for name, item in node.value.items()}
            node = node.value.get(str(step)) or folded.get(_folded(str(step)), node)
    return node


def _folded(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def _shape(node: Node, kind: types.Type, key: str) -> object:
    """Turn a node into what msgspec expects for this type. Any refusal gets the node's line."""
    try:
        match kind:
            case types.Metadata(type=inner, extra=extra):
                return _checked(_shape(node, inner, key), (extra or {}).get("check"))
            case types.UnionType(includes_none=True) if node.is_null:
                return None
            case types.UnionType():
                return _shape(node, _member(node, kind, key), key)
            case types.CollectionType(item_type=item_kind):
                return [_shape(item, item_kind, key) for item in _items(node)]
            case types.TupleType(item_types=kinds):
                return _row(node, list(kinds), len(kinds), key)
            case types.DictType():
                return _mapping(node, kind, key)
            case types.AnyType() | types.CustomType() | types.NoneType():
                return plain(node)
        return _record(node, kind, key) if isinstance(kind, _Record) else _scalar(node, kind)
    except (Refusal, ValueError) as error:
        raise Fault(node.line, str(error), key) from None


def _checked(value: object, check: Callable[[Any], object] | None) -> object:
    tidied = check(value) if check and value is not None else value
    return tidied if isinstance(tidied, str) else value


def _scalar(node: Node, kind: types.Type) -> object:
    """Read one value. Dates, bytes and the like stay text, which msgspec then converts."""
    if not isinstance(text := node.value, str):
        raise ValueError("expected one value, not a list or mapping")
    if node.is_null and type(None) not in _stored_as(kind):
        raise ValueError("the value is missing. One that starts with # needs quotes")
    match kind:
        case types.BoolType():
            if (truth := _BOOLEANS.get(text.strip().lower())) is None:
                raise ValueError(f'expected true or false, not "{text[:40]}"')
            return truth
        case types.IntType():
            return _integer(text.strip(), kind)
        case types.FloatType():
            return float(re.sub(r"(?i)\.(?=inf|nan)", "", text))
        case types.EnumType(cls=cls) if issubclass(cls, Flag):
            return plain(node)
        case types.EnumType(cls=cls):
            return _choice(node, [member.value for member in cls])
        case types.LiteralType(values=values):
            return _choice(node, list(values))
    return text


def _integer(text: str, kind: types.IntType) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,4000}", text):
        raise ValueError(f'expected a whole number, not "{text[:40]}"')
    most = _MOST_COUNTED if kind.le is None and kind.ge is not None else kind.le
    if kind.ge is not None and int(text) < kind.ge:
        raise ValueError(f"{text[:40]} is too small; the least is {kind.ge}")
    if most is not None and int(text) > most:
        raise ValueError(f"{text[:40]} is too large; the most is {most}")
    return int(text)


def _choice(node: Node, values: list[object]) -> object:
    """Find the value that the node names: exactly, or else in any letter case."""
    if (exact := plain(node)) in values:
        return values[values.index(exact)]
    known = {str(value).lower(): value for value in values}
    if (word := str(node.value).strip().lower()) not in known:
        raise ValueError(not_one_of("value", str(node.value), known))
    return known[word]


def _stored_as(kind: types.Type) -> set[type]:
    """List the types of plain data that a value of this type can be stored as."""
    match kind:
        case types.Metadata(type=inner):
            return _stored_as(inner)
        case types.UnionType(types=members):
            return {stored for member in members for stored in _stored_as(member)}
        case types.StructType(array_like=array_like):
            return {list if array_like else dict}
        case types.CollectionType() | types.TupleType() | types.NamedTupleType():
            return {list}
        case types.EnumType(cls=cls):
            return {type(member.value) for member in cls}
        case types.LiteralType(values=values):
            return {type(value) for value in values}
    return {_STORED_AS.get(type(kind), str)}


def _member(node: Node, union: types.UnionType, key: str) -> types.Type:
    """Choose the member of a union that the node is meant as: by its form, and then by its tag."""
    members = [kind for kind in union.types if not isinstance(kind, types.NoneType)]
    if len(members) == 1:
        return members[0]
    form = type(plain(node) if isinstance(node.value, str) else node.value)
    for wanted in (form, float if form is int else form, dict if form is dict else str, list):
        if fitting := [kind for kind in members if wanted in _stored_as(kind)]:
            members = fitting
            break
    bare = (kind.type if isinstance(kind, types.Metadata) else kind for kind in members)
    tagged = {kind.tag: kind for kind in bare if isinstance(kind, types.StructType)}
    if len(tagged) < 2:
        return members[0]
    field = str(next(iter(tagged.values())).tag_field)
    if (tag := _follow(node, [0 if isinstance(node.value, list) else field])) is node:
        raise ValueError(f'the key "{field}" is missing')
    return tagged[cast(str, _shape(tag, _one_of(*tagged), key))]


def _one_of(*tags: Any) -> types.LiteralType:
    return types.LiteralType(tags)


def _items(node: Node) -> list[Node]:
    """List the node's items. A lone value counts as a list of one."""
    if isinstance(node.value, list):
        return node.value
    return [] if node.is_null else [node]


def _entries(node: Node) -> dict[str, Node]:
    if isinstance(node.value, dict):
        return node.value
    if node.is_null:
        return {}
    raise ValueError('expected lines of the form "key: value", with a space after the colon')


def _row(node: Node, kinds: list[types.Type], least: int, key: str) -> list[object]:
    if not least <= len(items := _items(node)) <= len(kinds):
        raise ValueError(f"expected a list of {len(kinds)} values")
    return [_shape(item, kind, key) for item, kind in zip(items, kinds, strict=False)]


def _mapping(node: Node, kind: types.DictType, key: str) -> dict[object, object]:
    is_text = _stored_as(kind.key_type) == {str} and not isinstance(kind.key_type, types.AnyType)
    values: dict[object, object] = {}
    seen: dict[object, Node] = {}
    for name, item in _entries(node).items():
        key_node = Node(item.line, name) if is_text else key_of(name, item)
        if (shaped := _shape(key_node, kind.key_type, key)) in seen:
            raise given_twice(name, seen[shaped], item)
        seen[shaped] = item
        values[shaped] = _shape(item, kind.value_type, f"{key}.{name}")
    return values


def _record(node: Node, kind: _Record, key: str) -> object:
    fields = list(kind.fields)
    if isinstance(kind, types.StructType) and (tag := kind.tag_field):
        fields.insert(0, types.Field(tag, tag, _one_of(kind.tag), required=kind.array_like))
    if _stored_as(kind) == {dict}:
        return _build(_by_name(node, fields, key), kind.cls, node, key)
    required = sum(field.required for field in fields)
    return _build(_row(node, [field.type for field in fields], required, key), kind.cls, node, key)


def _by_name(node: Node, fields: list[types.Field], key: str) -> dict[str, object]:
    """Shape a record's fields. Their keys may come in any letter case, and with - for _."""
    kinds = {field.encode_name: field.type for field in fields}
    values: dict[str, object] = {}
    seen: dict[str, Node] = {}
    for name, item in _entries(node).items():
        alike = (known for known in kinds if _folded(known) == _folded(name))
        if (known := name if name in kinds else next(alike, None)) is None:
            raise Fault(item.line, not_one_of("key", name, map(str.lower, kinds)), key)
        if known in seen:
            raise given_twice(name, seen[known], item)
        seen[known] = item
        values[known] = _shape(item, kinds[known], f"{key}.{known}".lstrip("."))
    for field in fields:
        if field.required and field.encode_name not in values:
            raise ValueError(f'the key "{field.encode_name}" is missing')
    return values
