"""Reading moves that are a cell, such as `d4`, or a single word, such as `pass`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from pbem.games.classics.table import Table
from pbem.rules import Meaning, Unreadable, Vocabulary, is_move_number, sheet_items

_CELL = re.compile(r"([a-z])[ -]?0?([0-9]{1,2})")
_MARK = re.compile(r"(?<=[0-9])(?:!\?|!+)")
_RUN_ON = re.compile(r"(?<=[a-h][1-8])(?=[a-h][1-8]|pass)|(?<=pass)(?=[a-h][1-8])")

# Words that may stand in an order of any game of stones.
FILLERS = """stone, stones, piece, pieces, disc, discs, disk, counter, token, chip, marker, place,
    places, placing, put, puts, putting, set, setting, drop, drops, dropping, lay, stick, pop,
    plonk, go, goes, going, move, moves, moving, plays, take, takes, taking, try, down, on, onto,
    at, to, in, into, it, for, another, square, cell, field, space, spot, position, hex,
    intersection"""
_COLOURS = "black, white, b, w"
PASS = {"pass": "pass, passes, passing, skip my turn/move"}
_IDIOMS = """pass on, pass it/that/this/them on/along, pass the, pass by, time passes,
    swap seats/places/notes/stories"""


def parse_cells(line: str, words: Collection[str] = ()) -> list[str]:
    """The cells and words between the commas of a line."""
    orders = []
    for piece in map(str.strip, re.split("[,;]", line.rstrip(" .!,;"))):
        if found := _CELL.fullmatch(piece):
            orders.append(found[1] + found[2])
        elif piece in words:
            orders.append(piece)
        else:
            raise Unreadable
    return orders


def parse_move_list(line: str, words: Collection[str], may_run_on: bool = False) -> list[str]:
    """As `parse_cells`, but the moves may have numbers and marks, and only spaces between them.

    With `may_run_on`, those of a board of 8 by 8 need nothing between them, as in `f5d6c3`.
    """
    line = _MARK.sub("", line)
    with suppress(Unreadable):
        return parse_cells(line, words)
    items = sheet_items(_RUN_ON.sub(" ", line) if may_run_on else line)
    return parse_cells(", ".join(item for item in items if not is_move_number(item)), words)


def cell_vocabulary(words: Mapping[str, str], fillers: str = "") -> Vocabulary:
    """For a game whose moves are cells and the keys of `words`."""

    def meanings(terms: Sequence[str], table: Table | None, hand: object) -> Iterator[Meaning]:
        said = list(dict.fromkeys(terms))
        if any(map(_CELL.fullmatch, said)) and "centre" in said:  # As in "the centre, e5".
            said.remove("centre")
        for term in said:
            if term in words or _CELL.fullmatch(term):
                yield Meaning(term, is_guess=len(said) > 1)
        if said == ["centre"] and table and table.grid.rows % 2:
            yield Meaning(table.grid.name_at(table.grid.columns // 2, table.grid.rows // 2), True)

    return Vocabulary(
        meanings=meanings,
        words={**words, "centre": "centre, center, middle, tengen"},
        fillers=f"{FILLERS}, {_COLOURS}, {fillers}",
        idioms=_IDIOMS,
        has_cells=True,
    )
