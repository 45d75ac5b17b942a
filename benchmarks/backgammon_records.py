"""Replay .mat files under our rules, and have GNU Backgammon read our export of each.

Run `python -m benchmarks.backgammon_records FOLDER`.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pbem.errors import Refusal
from pbem.games.classics.backgammon import Backgammon
from pbem.games.classics.backgammon.board import worst_loss
from pbem.games.classics.backgammon.notation import CONCESSIONS, is_play, split_roll
from pbem.games.classics.backgammon.position import BLANK, Setup, State, after
from pbem.rules import Scoresheet
from tests.games.classics.gnubg import score_by_gnubg

_ROW = re.compile(r" *[0-9]+\)(.*)")
_RIGHT_COLUMN = 20  # An entry that begins further to the right than this is the second player's.


def turns_of(game: str) -> Iterator[tuple[int, str]]:
    """Each seat and order in one game's rows."""
    for row in filter(None, map(_ROW.match, game.splitlines())):
        for entry in re.finditer(r"[1-6]{2}:(?: +\S+/\S+)*|Doubles => [0-9]+|Takes|Drops", row[1]):
            text = entry[0].lower() + " pass" * entry[0].endswith(":")
            yield 1 + (entry.start() > _RIGHT_COLUMN), Backgammon.parse(text)[0]


def replayed(rules: Backgammon, state: State, game: str) -> State:
    """The record's rolls take the place of our dice. Raises `Refusal`."""
    for seat, order in turns_of(game):
        if is_play(order):
            high, low = split_roll(order)[0]
            roll = f"roll {high}-{low}" if seat == 1 else f"roll {low}-{high}"
            state = after(rules.setup, state, roll)
        if rules.to_move(state) != seat:
            raise Refusal(f'"{order}" is not seat {seat}\'s turn.')
        state = rules.played(state, [order]).state
    if state.turn:  # The record's loser gave the game up.
        concession = CONCESSIONS[worst_loss(state.seen_by(state.turn))]
        state = rules.played(state, [concession]).state
    return state


def check(path: Path) -> None:
    head, *games = re.split(r"(?m)^ *Game [0-9]+", path.read_text(errors="replace"))
    rules = Backgammon(Setup(int(re.findall("([0-9]+) point match", head)[0])))
    state, recorded = BLANK, [0, 0]
    for number, game in enumerate(games, 1):
        won = next(re.finditer("(?m)^(.*)Wins ([0-9]+)", game))
        recorded[len(won[1]) > _RIGHT_COLUMN] += int(won[2])
        try:
            state = replayed(rules, state, game)
        except Refusal as error:
            return print(f"{path.name}, game {number}: {error}")
        if list(state.score) != recorded:
            return print(f"{path.name}, game {number}: {state.score}, and not {recorded}")
    sheet = Scoresheet(path.stem, ["White", "Black"], "", [], rules.table(state), None)
    print(
        f"{path.name}: {len(games)} games and {state.moves.count('double')} doubles replay to "
        f"{state.score}. GNU Backgammon reads our export as "
        f"{score_by_gnubg(rules.export_as('mat', sheet))}."
    )
    return None


if __name__ == "__main__":
    for record in sorted(Path(sys.argv[1]).glob("*.mat")):
        check(record)
