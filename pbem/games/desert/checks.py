"""Whether a state from an edited file can be played on."""

import re

from pbem.games.desert.grid import grid_of
from pbem.games.desert.state import COLOURS, Setup, State
from pbem.games.desert.table import table_of
from pbem.games.desert.turn import Turn


def check(setup: Setup, state: State) -> None:
    setup.map.check_hexes()
    _check_board(setup, state)
    grid = grid_of(setup.map)
    if len(state.players) != setup.players:
        raise ValueError(f"players needs {setup.players} entries")
    if set(state.supply) != set(COLOURS):
        raise ValueError(f"supply needs each of {', '.join(COLOURS)}")
    listed = [name for enclosure in state.enclosures for name in enclosure.hexes]
    for name in listed + [name for player in state.players for name in player.last]:
        if not grid.bit.get(name, 0) & grid.land:
            raise ValueError(f'"{name}" is not a playable hex')
    table = table_of(setup, state)
    position = table.position
    if len(set(listed)) < len(listed) or position.enclosed & position.camels:
        raise ValueError("an enclosure overlaps a camel or another enclosure")
    for (seat, colour), hexes in position.caravans.items():
        if colour not in setup.colours_of(seat) or (hexes & position.leaders).bit_count() != 1:
            raise ValueError(f"seat {seat} has a wrong number of {colour} leaders")
    if not set(position.areas) <= set(position.caravans):
        raise ValueError("an enclosure belongs to no caravan")
    if (
        not {state.djinn, *state.djinn_deck} <= {None, *setup.djinn_deck}
        or len(setup.djinn_deck) == 1
    ):
        raise ValueError("the djinn cards do not match the deck in setup")
    if state.to_move is not None:
        if state.to_move not in setup.seats:
            raise ValueError(f"to_move must be a seat from 1 to {setup.players}")
        if not Turn(table).options():
            raise ValueError(f"seat {state.to_move} is to move, but has no legal placement")


def _check_board(setup: Setup, state: State) -> None:
    grid = grid_of(setup.map)
    valid = re.compile(rf"\.\.|##|\(\)|~[123gx]|\$[123]|[rgbypRGBYP][1-{setup.players}]")
    if len(state.board) != grid.height:
        raise ValueError(f"the board has {len(state.board)} rows, but the map {grid.height}")
    for number, (bits, row) in enumerate(zip(grid.rows, state.board, strict=True), 1):
        if len(row.split()) != grid.width:
            raise ValueError(f"board row {number} needs {grid.width} hexes")
        for bit, cell in zip(bits, row.split(), strict=True):
            if not valid.fullmatch(cell) or (cell == "##") != bool(bit & grid.rock):
                raise ValueError(f'the board cannot have "{cell}" at {grid.name[bit]}')
