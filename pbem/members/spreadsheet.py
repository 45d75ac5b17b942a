"""Reading and writing lists of people as CSV, the way spreadsheets save and open it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from pbem.errors import BadInput, Refusal
from pbem.members.membership import check_name
from pbem.render.catalogue import language_named
from pbem.text import names
from pbem.text.decoding import decoded
from pbem.text.messages import msg
from pbem.text.names import folded, one_line
from pbem.text.spelling import count
from pbem.text.yaml_read import read_bytes

_FORMULA_STARTS = ("=", "+", "-", "@")
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;,"  # A comma is the likeliest to be part of a name, so it comes last.
_MOST_FAULTS = 20
# Patterns for headers, from which everything but letters has been removed.
_ADDRESS = ("e?mail(?:add?resse?|value)?", "email.*|.*email(?:add?resse?)?", "add?resse?")
_NAME = "(?:full|display|anzeige)?name|player|member|spieler|mitglied"
_FIRST_NAME, _LAST_NAME = "(?:first|given|fore|vor)name", "(?:last|family|sur|nach|familien)name"
_LANGUAGE = "(?:preferred)?language|lang|sprache"
_SURNAME_FIRST = re.compile(r"(?i)([^,]+), *(?!(?:[js]r|i+|iv|ph\.?d|esq)\.?$)([^,]+)")


class Invitee(NamedTuple):
    name: str  # It may be empty.
    address: str
    language: str | None = None
    shares_with: str = ""  # Someone in a later row with the same address, who is left out.


class _Columns(NamedTuple):
    address: int
    names: list[int]
    size: int
    language: int | None = None


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """Write CSV in which no cell is a formula. A byte order mark tells Excel it is UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows([f"'{c}" if c.startswith(_FORMULA_STARTS) else c for c in row] for row in rows)
    return "\ufeff" + out.getvalue().removesuffix("\n")


def read_people(path: Path) -> tuple[list[Invitee], list[str]]:
    """Read the people, and say what is wrong with each other row. Refuses a sheet with nobody."""
    rows = _rows(path, _decoded(path, read_bytes(path)))
    start, columns = _header([cells for _, cells in rows])
    people: dict[str, Invitee] = {}
    faults = []
    for number, cells in rows[start:]:
        try:
            name, address, language, _ = new = _person(cells, columns)
            earlier = people.get(address)
            if earlier and name and earlier.name not in ("", name):
                people[address] = earlier._replace(shares_with=name)
                raise BadInput(f"{earlier.name} has this address. {how_to_share(name, address)}")
            if not (earlier and earlier.name):
                people[address] = new._replace(language=None)
            if language:
                people[address] = people[address]._replace(language=language_named(language))
        except Refusal as error:
            shown = one_line(", ".join(filter(None, cells)))[:60]
            faults.append(f'{path}: row {number} ("{shown}"): {error}')
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"And {count(len(faults) - _MOST_FAULTS, 'more row')}."]
    if not people:
        raise BadInput(
            "\n".join([*(faults or [f"{path}: it lists nobody."]), "Nobody was invited."])
        )
    return list(people.values()), faults


def how_to_share(name: str, address: str) -> str:
    tag = re.sub("[^a-z0-9]", "", folded(name).partition(" ")[0]) or "2"
    return msg(
        "Each player needs an address of their own. For {name} to share this mailbox, the GM can "
        "invite {address}, if the provider delivers that.",
        name=name,
        address=address.replace("@", f"+{tag}@"),
    )


def _decoded(path: Path, data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise BadInput(f"{path}: this is a workbook. Save it as CSV.")
    if (text := decoded(data)) is None:
        raise BadInput(f"{path}: this is not text. Save it as CSV in UTF-8.")
    return text


def _rows(path: Path, text: str) -> list[tuple[int, list[str]]]:
    """List the rows that are not empty, numbered as a spreadsheet shows them."""
    if told := re.match(r"(?i)sep=(.)(?:\r\n?|\n)", text):
        delimiter, text = told[1], text[told.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each))
    lines = io.StringIO(text, newline="")
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append([_FORMULA_GUARD.sub("", cell.strip()) for cell in cells])
    except csv.Error as error:
        cause = f"its quotes do not pair up ({error})"
        raise BadInput(f"{path}: row {len(rows) + 1}: {cause}. Nobody was invited.") from None
    return [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]


def _fit(text: str, delimiter: str) -> tuple[int, bool]:
    """Count the addresses that stand alone in a cell with this separator, and say if it occurs.

    `csv.Sniffer` goes by how often a sign occurs, and is misled by a semicolon in one cell.
    """
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return 0, False
    alone = sum(names.as_address(cell.strip()) is not None for cells in rows for cell in cells)
    return alone, any(len(cells) > 1 for cells in rows)


def _header(rows: list[list[str]]) -> tuple[int, _Columns | None]:
    """Find the first row of people, and the columns if there is a header. Titles may precede it."""
    above = list(takewhile(lambda cells: "@" not in "".join(cells), rows))
    for pattern in _ADDRESS:
        for index, cells in enumerate(above, 1):
            if columns := _columns(cells, pattern):
                return index, columns
    return 0, None


def _columns(cells: list[str], address_title: str) -> _Columns | None:
    titles = [re.sub(r"[\W\d_]", "", cell).casefold() for cell in cells]

    def titled(pattern: str) -> list[int]:
        return [index for index, title in enumerate(titles) if re.fullmatch(pattern, title)]

    if not (address := titled(address_title)):
        return None
    first, last, whole = (titled(pattern)[:1] for pattern in (_FIRST_NAME, _LAST_NAME, _NAME))
    if first and not last:  # In German lists, "Name" beside "Vorname" is the surname.
        last, whole = (whole, []) if titles[first[0]] == "vorname" else ([], whole)
    return _Columns(address[0], whole or first + last, len(cells), *titled(_LANGUAGE)[:1])


def _person(cells: list[str], columns: _Columns | None) -> Invitee:
    if columns and any(cells[columns.size :]):
        raise BadInput("it has more cells than the header.")
    columns = columns or _guessed(cells)
    cells = cells + [""] * columns.size
    if not cells[columns.address]:
        raise BadInput("it has no address.")
    given, address = names.person(cells[columns.address].removeprefix("mailto:"))
    name = " ".join(filter(None, (cells[index] for index in columns.names))) or given
    if found := _SURNAME_FIRST.fullmatch(name):
        name = f"{found[2]} {found[1]}"
    if name.lower() == address:
        name = ""
    check_name(name)
    language = None if columns.language is None else cells[columns.language]
    return Invitee(name and names.player_name(name), address, language)


def _guessed(cells: list[str]) -> _Columns:
    """Without a header, the name is the one or two words before the address, or the one after."""
    found = [index for index, cell in enumerate(cells) if "@" in cell]
    if len({cells[index].lower() for index in found}) != 1:
        raise BadInput("it has several addresses." if found else "it has no address.")
    words = [i for i, cell in enumerate(cells) if i not in found and re.search(r"[^\W\d_]", cell)]
    before = [index for index in words if index < found[0]]
    return _Columns(found[0], before[:2] or words[:1], len(cells))
