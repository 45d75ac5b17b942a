"""From YAML nodes to typed records.

msgspec builds and checks every value. It cannot know that `007` is text here and a number there,
that keys come in any letter case, or on which line a value stands. So the nodes are first shaped
into the plain data that it expects, and it converts one record at a time, innermost first.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from pbem.errors import Refusal
from pbem.text.spelling import not_one_of
from pbem.text.yaml_checks import BadValue
from pbem.text.yaml_nodes import Fault, Node, given_twice, key_of, plain
from pbem.text.yaml_scalars import choice, plain_types, scalar

T = TypeVar("T")
_Record = types.StructType | types.DataclassType | types.TypedDictType | types.NamedTupleType
_type_info: Callable[[Any], types.Type] = cache(types.type_info)


def convert(node: Node, kind: type[T]) -> T:
    """The node as a value of that type. Raises `Fault`, with the line and the key."""
    return cast(T, _build(_shape(node, _type_info(kind), ""), kind, node, ""))


def _fault(node: Node, key: str, message: str) -> Fault:
    return Fault(node.line, f"{key}: {message}" if key else message)


def _build(data: object, kind: type, node: Node, key: str) -> object:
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
        raise _fault(_follow(node, path), key, message) from None


def _follow(node: Node, path: Iterable[str | int]) -> Node:
    """The node at this path, or the nearest above it that the file has."""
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
    match kind:
        case types.Metadata(type=inner, extra=extra):
            return _checked(_shape(node, inner, key), (extra or {}).get("check"), node, key)
        case types.UnionType():
            if node.is_null and kind.includes_none:
                return None
            return _shape(node, _member(node, kind, key), key)
        case types.CollectionType(item_type=item_kind):
            return [_shape(item, item_kind, key) for item in _items(node)]
        case types.TupleType(item_types=kinds):
            return _row(node, kinds, len(kinds), key)
        case types.DictType():
            return _mapping(node, kind, key)
        case types.AnyType() | types.CustomType() | types.NoneType():
            return plain(node)
    if isinstance(kind, _Record):
        data = _as_list(node, kind, key) if _holds(kind) == {list} else _as_keys(node, kind, key)
        return _build(data, kind.cls, node, key)
    if not isinstance(node.value, str):
        raise _fault(node, key, "expected one value, not a list or mapping")
    if node.is_null and type(None) not in plain_types(kind):
        raise _fault(node, key, "the value is missing. One that starts with # needs quotes")
    try:
        return scalar(node, kind)
    except ValueError as error:
        raise _fault(node, key, str(error)) from None


def _checked(value: object, check: Callable[[Any], object] | None, node: Node, key: str) -> object:
    try:
        tidied = check(value) if check and value is not None else value
    except Refusal as error:
        raise _fault(node, key, str(error)) from None
    return tidied if isinstance(tidied, str) else value


def _holds(kind: types.Type) -> set[type]:
    """The types of plain data as which this kind is stored."""
    match kind:
        case types.Metadata(type=inner):
            return _holds(inner)
        case types.UnionType(types=members):
            return {held for member in members for held in _holds(member)}
        case types.StructType(array_like=array_like):
            return {list if array_like else dict}
        case types.CollectionType() | types.TupleType() | types.NamedTupleType():
            return {list}
        case types.DictType() | types.DataclassType() | types.TypedDictType():
            return {dict}
    return plain_types(kind)


def _member(node: Node, union: types.UnionType, key: str) -> types.Type:
    """The member of a union that the node is meant as: by its form, and then by its tag."""
    members = [kind for kind in union.types if not isinstance(kind, types.NoneType)]
    if len(members) == 1:
        return members[0]
    form = type(plain(node) if isinstance(node.value, str) else node.value)
    forms = (form, float if form is int else form, form if form is dict else str, list)
    fitting = next(filter(None, ([k for k in members if f in _holds(k)] for f in forms)), members)
    bare = (kind.type if isinstance(kind, types.Metadata) else kind for kind in fitting)
    tagged = {kind.tag: kind for kind in bare if isinstance(kind, types.StructType)}
    if len(tagged) < 2:
        return fitting[0]
    field = str(next(iter(tagged.values())).tag_field)
    if (tag := _follow(node, [0 if isinstance(node.value, list) else field])) is node:
        raise _fault(node, key, f'the key "{field}" is missing')
    return tagged[_tag(tag, list(tagged), key)]


def _tag(node: Node, tags: list[Any], key: str) -> Any:
    try:
        return choice(node, tags)
    except ValueError as error:
        raise _fault(node, key, str(error)) from None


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


def _row(node: Node, kinds: tuple[types.Type, ...], least: int, key: str) -> list[object]:
    if not least <= len(items := _items(node)) <= len(kinds):
        raise _fault(node, key, f"expected a list of {len(kinds)} values")
    return [_shape(item, kind, key) for item, kind in zip(items, kinds, strict=False)]


def _mapping(node: Node, kind: types.DictType, key: str) -> dict[object, object]:
    values: dict[object, object] = {}
    lines: dict[object, int] = {}
    for name, item in _entries(node, key).items():
        is_text = _holds(kind.key_type) == {str} and not isinstance(kind.key_type, types.AnyType)
        shaped = _shape(
            Node(item.line, name) if is_text else key_of(name, item), kind.key_type, key
        )
        if shaped in lines:
            raise Fault(item.line, given_twice(name, lines[shaped]))
        lines[shaped] = item.line
        values[shaped] = _shape(item, kind.value_type, f"{key}.{name}")
    return values


def _tag_field(kind: _Record) -> list[types.Field]:
    if not isinstance(kind, types.StructType) or kind.tag is None or kind.tag_field is None:
        return []
    only = types.LiteralType(cast(tuple[str, ...], (kind.tag,)))
    return [types.Field(kind.tag_field, kind.tag_field, only, required=kind.array_like)]


def _as_list(node: Node, kind: _Record, key: str) -> list[object]:
    fields = [*_tag_field(kind), *kind.fields]
    return _row(node, tuple(f.type for f in fields), sum(f.required for f in fields), key)


def _as_keys(node: Node, kind: _Record, key: str) -> dict[str, object]:
    fields = {field.encode_name: field for field in (*_tag_field(kind), *kind.fields)}
    values: dict[str, object] = {}
    lines: dict[str, int] = {}
    for name, item in _entries(node, key).items():
        alike = (known for known in fields if _folded(known) == _folded(name))
        if (known := name if name in fields else next(alike, None)) is None:
            raise _fault(item, key, not_one_of("key", name, map(str.lower, fields)))
        if known in lines:
            raise Fault(item.line, given_twice(name, lines[known]))
        lines[known] = item.line
        values[known] = _shape(item, fields[known].type, f"{key}.{known}".lstrip("."))
    for known, field in fields.items():
        if field.required and known not in values:
            raise _fault(node, key, f'the key "{known}" is missing')
    return values
