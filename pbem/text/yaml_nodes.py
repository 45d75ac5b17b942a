"""YAML text as a tree that keeps every scalar as typed, with its line.

YAML's own loaders read `no` as false and `12:30` as 750, let a duplicate key win, and overflow
the C stack on deep nesting. Building the tree from parser events avoids all three.
"""

from __future__ import annotations

import codecs
import math
import re
from typing import NamedTuple

import yaml

from pbem.text.yaml_write import flow

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 20
_MOST_NODES = 500_000
_NUMBER = re.compile(r"(-?[0-9]{1,4000})(\.[0-9]+)?(e[-+][0-9]+)?")
_WORDS = {flow(v): v for v in (True, False, math.inf, -math.inf, math.nan)}


class Fault(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Node(NamedTuple):
    line: int
    value: str | list[Node] | dict[str, Node]
    plain: bool = False  # An unquoted scalar.
    size: int = 1  # With aliases expanded.
    plain_key: bool = False  # The value of an unquoted key.

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in ("", "~", "null", "Null", "NULL")


def plain(node: Node) -> object:
    """The node as untyped plain data.

    A scalar is a number only if unquoted and spelt as we would write it, so `007` and `1.50` are
    text, and `node_of` gives every value back as it was typed.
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
    """Plain data as a node, all of it on one line. Nodes within it keep their own lines."""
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
    """The key under which a mapping holds `item`."""
    return Node(item.line, name, item.plain_key)


def parse(data: bytes) -> Node:
    """The one document in `data`."""
    typed = _decode(data)
    text = _plain_spaces(typed)
    if fence := re.search(r"(?m)^```", text):
        raise Fault(text.count("\n", 0, fence.start()) + 1, "remove the Markdown fence (```)")
    try:
        return _compose(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = " ".join(filter(None, (error.problem, error.context)))
        line = mark.line + 1 if mark else 1
        if error.context_mark and error.context_mark.line + 1 != line:
            cause += f" that starts on line {error.context_mark.line + 1}"
        if re.search(r"(?m)^ *\t", typed) and re.search(r"(?m)^ +\S", typed):
            cause += ". The file mixes tabs and spaces; indent with spaces only"
        raise Fault(line, f"this is not valid YAML: {cause}") from None
    except (yaml.YAMLError, ValueError) as error:
        found = re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        raise Fault(line, f"this is not valid YAML: {str(error).splitlines()[0]}") from None


def _decode(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Fault(line, "this is not UTF-8 text. Save the file as UTF-8") from None
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def _plain_spaces(text: str) -> str:
    """Editors indent with tabs, and text pasted from a web page with no-break spaces."""
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda m: m[0].replace("\xa0", " ").expandtabs(4), text)
    return re.sub(r"(?<=[\w\"'\]}][:,])\xa0", " ", text)


def _compose(text: str) -> Node:
    anchors: dict[str, Node] = {}
    unfinished: list[tuple[yaml.CollectionStartEvent, int, list[Node]]] = []
    documents: list[Node] = []
    for event in yaml.parse(text, _LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionStartEvent):
            if len(unfinished) == _DEEPEST:
                raise Fault(line, f"this is nested more than {_DEEPEST} levels deep")
            unfinished.append((event, line, []))
            continue
        if isinstance(event, yaml.ScalarEvent):
            node, anchor = Node(line, event.value, not event.style), event.anchor
        elif isinstance(event, yaml.CollectionEndEvent):
            start, line, items = unfinished.pop()
            is_mapping = isinstance(start, yaml.MappingStartEvent)
            value = _mapping(items, any_case=not unfinished) if is_mapping else items
            node, anchor = Node(line, value, size=1 + sum(i.size for i in items)), start.anchor
            if node.size > _MOST_NODES:
                raise Fault(line, f"this holds more than {_MOST_NODES:,} values")
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise Fault(line, "a value that starts with * needs quotes")
            node, anchor = anchors[event.anchor], None
        else:
            continue
        if anchor:
            anchors[anchor] = node
        (unfinished[-1][2] if unfinished else documents).append(node)
    documents = [document for document in documents if not document.is_null]
    if len(documents) > 1:
        raise Fault(documents[1].line, "a second YAML document starts here")
    if not documents:
        raise Fault(1, "the file is empty")
    return documents[0]


def _mapping(items: list[Node], any_case: bool) -> dict[str, Node]:
    """Below the top level, only a record can tell whether `a` and `A` are the same key."""
    mapping: dict[str, Node] = {}
    lines: dict[str, int] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Fault(key.line, "a key must be a word")
        if (name := key.value.lower() if any_case else key.value) in lines:
            raise Fault(key.line, given_twice(key.value, lines[name]))
        lines[name] = key.line
        mapping[key.value] = Node(key.line, value.value, value.plain, value.size, key.plain)
    return mapping


def given_twice(key: str, first_line: int) -> str:
    return f'the key "{key}" is given twice, first on line {first_line}'
