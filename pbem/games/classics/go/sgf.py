"""A game as an SGF file."""

from sgfmill.sgf import Sgf_game

from pbem.games.classics.go.orders import PASS, is_point
from pbem.games.classics.go.position import Position
from pbem.rules import Result, Scoresheet


def sgf(sheet: Scoresheet, position: Position) -> str:
    """The main line ends at the board that is counted. Other turns are comments."""
    setup = position.setup

    def spot(point: str) -> tuple[int, int]:
        column, row = setup.grid.cells[point]
        return setup.size - 1 - row, column

    game = Sgf_game(setup.size)
    node = root = game.get_root()
    known = {
        "GN": sheet.name,
        "DT": sheet.began[:10],
        "PB": sheet.players[0],
        "PW": sheet.players[1],
        "RU": setup.rules.title(),
        "RE": sheet.result and _result(sheet.result, position),
        "HA": setup.handicap,
        "AB": {spot(point) for point in setup.handicap_points},
    }
    root.set("KM", setup.komi)
    for key, value in known.items():
        if value:
            root.set(key, value)
    if setup.bonus != setup.komi:
        root.add_comment_text(f"White also gets {setup.handicap} points for the handicap stones.")
    played = len((position.scored if position.is_over else position).moves)
    for index, (seat, move, _) in enumerate(sheet.turns):
        if index < played and (is_point(move) or move == PASS):
            node = game.extend_main_sequence()
            node.set_move("bw"[seat - 1], None if move == PASS else spot(move))
        else:
            node.add_comment_text(f"{sheet.players[seat - 1]}: {move}")
    if position.is_over and not position.is_repetition:
        for seat, key in enumerate(("TB", "TW"), 1):
            points = {spot(p) for p, owner in position.count.territory.items() if owner == seat}
            if points:
                node.set(key, points)
    return str(game.serialise().decode())


def _result(result: Result, position: Position) -> str:
    if result.kind != "win":
        return "0" if result.kind == "draw" else "Void"
    winner = result.places.index(1) + 1
    if position.is_over and not position.is_repetition and position.count.winner == winner:
        how = f"{abs(position.count.lead):g}"
    elif result.reason.endswith("lost on time."):
        how = "T"
    else:
        how = "F" if result.reason else "R"
    return f"{'BW'[winner - 1]}+{how}"
