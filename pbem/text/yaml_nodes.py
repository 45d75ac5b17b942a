"""YAML text as a tree that keeps every scalar as typed, with its line.

YAML's own loaders read `no` as false and `12:30` as 750, let a duplicate key win, and overflow
the C stack on deep nesting. Building the tree from parser events avoids all three.
"""

from __future__ import annotations

import codecs
import re
from typing import NamedTuple

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 20
_MOST_NODES = 500_000


class Fault(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Node(NamedTuple):
    line: int
    value: str | list[Node] | dict[str, Node]
    plain: bool = False  # An unquoted scalar.
    size: int = 1  # With aliases expanded.

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in ("", "~", "null", "Null", "NULL")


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
            value = _mapping(items) if isinstance(start, yaml.MappingStartEvent) else items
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


def _mapping(items: list[Node]) -> dict[str, Node]:
    mapping: dict[str, Node] = {}
    lines: dict[str, int] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Fault(key.line, "a key must be a word")
        if key.value.lower() in lines:
            first = lines[key.value.lower()]
            raise Fault(key.line, f'the key "{key.value}" is given twice, first on line {first}')
        lines[key.value.lower()] = key.line
        mapping[key.value] = value._replace(line=key.line)
    return mapping
