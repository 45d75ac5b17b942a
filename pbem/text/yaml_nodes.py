"""Parsing YAML into a tree in which every value has its line and is still the text that was typed.

PyYAML's loaders would read `no` as false and `12:30` as 750, and let a repeated key win. So we stop
at its composer, and `yaml_read` gives each value the type that is expected of it.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import yaml

from pbem.text.yaml_write import flow

_DEEPEST = 20
_MOST_NODES = 500_000
_NUMBER = re.compile(r"(-?[0-9]{1,4000})(\.[0-9]+)?(e[-+][0-9]+)?")
_WORDS = {flow(v): v for v in (True, False, math.inf, -math.inf, math.nan)}


class Fault(Exception):
    """Something is wrong on this line of a file."""

    def __init__(self, line: int, message: str, key: str = "") -> None:
        super().__init__(f"{key}: {message}" if key else message)
        self.line = line


class Node(NamedTuple):
    """A value in a file. A value in a mapping has the line of its key."""

    line: int
    value: str | list[Node] | dict[str, Node]
    plain: bool = False  # It is a scalar without quotes.
    plain_key: bool = False  # Its key has no quotes.

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in ("", "~", "null", "Null", "NULL")


def plain(node: Node) -> object:
    """Turn a node into plain data, where no type is expected of it.

    A scalar is a number only if it is unquoted and spelt as we would write it. So `007` and `1.50`
    are text, and `node_of` gives every value back as it was typed.
    """
    if isinstance(node.value, dict):
        return {plain(key_of(name, item)): plain(item) for name, item in node.value.items()}
    if isinstance(node.value, list):
        return [plain(item) for item in node.value]
    if not node.plain:
        return node.value
    if found := _NUMBER.fullmatch(node.value):
        number = float(node.value) if found[2] or found[3] else int(node.value)
        return number if node.value in (flow(number), repr(number)) else node.value
    return None if node.is_null else _WORDS.get(node.value, node.value)


def node_of(data: object, line: int) -> Node:
    """Turn plain data into a node on this line. Nodes within the data keep their own lines."""
    if isinstance(data, Node):
        return data
    if isinstance(data, dict):
        keys = [node_of(key, line) for key in data]
        entries = {
            str(key.value): node_of(item, line)._replace(plain_key=key.plain)
            for key, item in zip(keys, data.values(), strict=True)
        }
        return Node(line, entries)
    if isinstance(data, list | tuple):
        return Node(line, [node_of(item, line) for item in data])
    return Node(line, data) if isinstance(data, str) else Node(line, flow(data), plain=True)


def key_of(name: str, item: Node) -> Node:
    """Make a node of the key under which a mapping holds `item`."""
    return Node(item.line, name, item.plain_key)


def given_twice(key: str, first: Node, second: Node) -> Fault:
    return Fault(second.line, f'the key "{key}" is given twice, first on line {first.line}')


def parse(data: bytes) -> Node:
    """Parse the one document in a file. Raises `Fault`."""
    try:
        typed = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data))).rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Fault(line, "this is not UTF-8 text. Save the file as UTF-8") from None
    source = _plain_spaces(typed).encode(errors="surrogatepass")
    try:
        trees = [_tree(document, 0, count()) for document in yaml.compose_all(source, _Loader)]
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, typed) from None
    except yaml.reader.ReaderError as error:
        line = source.count(b"\n", 0, error.position) + 1
        raise Fault(line, f"this is not valid YAML: {error.reason}") from None
    documents = [tree for tree in trees if not tree.is_null]
    if len(documents) > 1:
        raise Fault(documents[1].line, "a second YAML document starts here")
    if not documents:
        raise Fault(1, "the file is empty")
    return documents[0]


def _plain_spaces(text: str) -> str:
    """Replace the tabs of an editor, and the no-break spaces of text pasted from a web page."""
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda m: m[0].replace("\xa0", " ").expandtabs(4), text)
    return re.sub(r"(?<=[\w\"'\]}][:,])\xa0", " ", text)


def _syntax_fault(error: yaml.MarkedYAMLError, typed: str) -> Fault:
    if fence := re.search(r"(?m)^```", typed):
        return Fault(typed.count("\n", 0, fence.start()) + 1, "remove the Markdown fence (```)")
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    cause = " ".join(filter(None, (error.problem, error.context)))
    if error.context_mark and error.context_mark.line + 1 != line:
        cause += f" that starts on line {error.context_mark.line + 1}"
    if "alias" in cause:
        cause += ". A value that starts with * needs quotes"
    if re.search(r"(?m)^ *\t", typed) and re.search(r"(?m)^ +\S", typed):
        cause += ". The file mixes tabs and spaces; indent with spaces only"
    return Fault(line, f"this is not valid YAML: {cause}")


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """PyYAML's loader with a limit on nesting, without which a file can overflow the C stack."""

    _depth = 0

    def descend_resolver(self, parent: yaml.Node, index: object) -> None:
        if self._depth > _DEEPEST:
            raise _too_deep(parent)
        self._depth += 1

    def ascend_resolver(self) -> None:
        self._depth -= 1


def _too_deep(node: yaml.Node) -> Fault:
    return Fault(node.start_mark.line + 1, f"this is nested more than {_DEEPEST} levels deep")


def _tree(node: yaml.Node, depth: int, counter: Iterator[int]) -> Node:
    """Copy PyYAML's node. Aliases are expanded, so they count towards both limits."""
    line = node.start_mark.line + 1
    if next(counter) > _MOST_NODES:
        raise Fault(line, f"the file holds more than {_MOST_NODES:,} values")
    if depth > _DEEPEST:
        raise _too_deep(node)
    if isinstance(node, yaml.ScalarNode):
        return Node(line, node.value, plain=not node.style)
    if isinstance(node, yaml.SequenceNode):
        return Node(line, [_tree(item, depth + 1, counter) for item in node.value])
    entries: dict[str, Node] = {}
    seen: dict[str, Node] = {}
    for pair in node.value:
        key, item = (_tree(part, depth + 1, counter) for part in pair)
        if not isinstance(key.value, str):
            raise Fault(key.line, "a key must be a word")
        # Below the top level, only a record can tell whether `a` and `A` are the same key.
        if (name := key.value if depth else key.value.lower()) in seen:
            raise given_twice(key.value, seen[name], key)
        seen[name] = key
        entries[key.value] = Node(key.line, item.value, item.plain, key.plain)
    return Node(line, entries)
