"""A match in the .mat format of Jellyfish, which backgammon programs import."""

from collections.abc import Iterator, Sequence

from pbem.games.classics.backgammon.notation import DOUBLE, DROP, TAKE, hops_of, is_play, paths_in
from pbem.games.classics.backgammon.position import State, Win, course
from pbem.games.classics.backgammon.table import Table
from pbem.rules import Scoresheet

_COLUMN = 28  # Importers tell Black's column from White's by where it begins.
Step = tuple[State, str, State]


def mat(sheet: Scoresheet, table: Table) -> str:
    """One game without the cube is a match to 1 point."""
    names = [name.replace(":", " ") for name in sheet.players]
    tags = {"Event": sheet.name, "EventDate": sheet.began[:10].replace("-", ".")}
    forfeit = None
    if sheet.result and sheet.result.kind == "win" and not table.state.win:
        forfeit = Win(sheet.result.places.index(1) + 1, 1)  # The format can only end the game.
        tags["Forfeited by"] = names[2 - forfeit.seat]
    lines = [*(f'; [{tag} "{value}"]' for tag, value in tags.items()), ""]
    lines.append(f" {table.setup.match or 1} point match")
    games: list[list[Step]] = []
    for step in course(table.setup, table.state.moves):
        games += [] if step[0].turn else [[]]
        games[-1].append(step)
    for number, game in enumerate(games, 1):
        white, black = (f"{n} : {score}" for n, score in zip(names, game[0][2].score, strict=True))
        lines += ["", f" Game {number}", f" {white:<{_COLUMN + 2}} {black}"]
        lines += _rows(game, game[-1][2].win or forfeit)
    return "\n".join(lines) + "\n"


def _rows(game: Sequence[Step], win: Win | None) -> Iterator[str]:
    """Black's win shares a row with White's last entry. Otherwise a drop is read as a beaver."""
    cells = [""] * (game[0][2].turn - 1) + [cell for step in game if (cell := _cell(*step))]
    played = len(cells)
    if win:
        points = win.multiple * game[-1][2].cube
        cells += [""] * ((played + win.seat - 1) % 2)
        cells.append(f" Wins {points} point{'s' * (points > 1)}")
    for first in range(0, len(cells), 2):
        white, black = [*cells[first : first + 2], ""][:2]
        number = f"{first // 2 + 1:3})" if first < played else ""
        yield f"{number:4} {white:<{_COLUMN - 1}} {black}".rstrip()


def _cell(before: State, move: str, after: State) -> str | None:
    if not is_play(move):
        return {DOUBLE: f" Doubles => {2 * before.cube}", TAKE: " Takes", DROP: " Drops"}.get(move)
    board, hops = before.seen_by(before.turn), []
    for start, end in hops_of(paths_in(move)):
        hops.append(f"{start}/{end}{'*' * (end in board.blots)}")
        board = board.after([(start, end)])
    return " ".join([f"{before.dice[0]}{before.dice[1]}:", *hops])
