"""One YAML scalar, read as the type that is expected of it."""

import re
from enum import Flag

from msgspec import inspect as types

from pbem.text.spelling import not_one_of
from pbem.text.yaml_nodes import Node, plain

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,4000}")
_MOST_COUNTED = 10**18 - 1  # A number that has only a least value is a count, and fits a database.
_PLAIN_TYPES: dict[type[types.Type], type] = {
    types.BoolType: bool,
    types.IntType: int,
    types.FloatType: float,
    types.NoneType: type(None),
}


def scalar(node: Node, kind: types.Type) -> object:
    """Raises `ValueError`. Dates, bytes and the like stay text, which msgspec then converts."""
    text = str(node.value)
    match kind:
        case types.StrType():
            return text
        case types.BoolType():
            if (truth := _BOOLEANS.get(text.strip().lower())) is None:
                raise ValueError(f'expected true or false, not "{text[:40]}"')
            return truth
        case types.IntType():
            return _integer(text, kind)
        case types.FloatType():
            return float(re.sub(r"(?i)\.(?=inf|nan)", "", text))
        case types.EnumType(cls=cls) if issubclass(cls, Flag):
            return plain(node)
        case types.EnumType() | types.LiteralType():
            return choice(node, _choices(kind))
    return text


def plain_types(kind: types.Type) -> set[type]:
    """The types of plain data as which a scalar of this kind is stored."""
    if isinstance(kind, types.EnumType | types.LiteralType):
        return {type(value) for value in _choices(kind)}
    return {_PLAIN_TYPES.get(type(kind), str)}


def choice(node: Node, values: list[object]) -> object:
    """The value that the node names: exactly, or else in any letter case."""
    if (exact := plain(node)) in values:
        return values[values.index(exact)]
    known = {str(value).lower(): value for value in values}
    if (word := str(node.value).strip().lower()) not in known:
        raise ValueError(not_one_of("value", str(node.value), known))
    return known[word]


def _choices(kind: types.EnumType | types.LiteralType) -> list[object]:
    if isinstance(kind, types.EnumType):
        return [member.value for member in kind.cls]
    return list(kind.values)


def _integer(text: str, kind: types.IntType) -> int:
    if not _INTEGER.fullmatch(word := text.strip()):
        raise ValueError(f'expected a whole number, not "{text[:40]}"')
    most = _MOST_COUNTED if kind.le is None and kind.ge is not None else kind.le
    if kind.ge is not None and int(word) < kind.ge:
        raise ValueError(f"{word[:40]} is too small; the least is {kind.ge}")
    if most is not None and int(word) > most:
        raise ValueError(f"{word[:40]} is too large; the most is {most}")
    return int(word)
