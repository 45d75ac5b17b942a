"""How Timbuktu's bots do against the first release's and each other. See docs/games.md.

Exits with 1 if the hard bot or the track misses a target.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.bots import heading, row
from pbem.games.timbuktu import Timbuktu, hard
from pbem.games.timbuktu.state import State
from pbem.rules import Dice, SeenTurn
from pbem.rules.api import AnyRules
from tests.duels.bots import set_up
from tests.duels.timbuktu import Player, hard_bot, play, quick

FIRST_RELEASE = "9a72662"
# Run in the first release's tree: it answers each set-up and state with its bot's turn.
_OLD_BOT = """
import json, sys, msgspec
from pbem.rules import Dice
from pbem.rules.timbuktu import Timbuktu
for line in sys.stdin:
    kinds = Timbuktu.setup_type, Timbuktu.state_type
    setup, state = map(msgspec.convert, json.loads(line), kinds)
    rules = Timbuktu(setup)
    print(rules.bot(rules.table(state), rules.hand(state, state.to_move), Dice("")), flush=True)
"""


@contextmanager
def first_release() -> Iterator[Player]:
    """That release's bot, taken from git and run in a process of its own."""
    root = Path(__file__).parents[1]
    with TemporaryDirectory() as folder:
        tree = subprocess.check_output(["git", "-C", root, "archive", FIRST_RELEASE, "pbem"])
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        command, pipe = [sys.executable, "-c", _OLD_BOT], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

            def choose(rules: AnyRules, state: State, past: Sequence[SeenTurn], dice: Dice) -> str:
                assert process.stdin and process.stdout
                position = json.dumps(msgspec.to_builtins([rules.setup, state]))
                print(position, file=process.stdin, flush=True)
                return str(process.stdout.readline().strip())

            yield choose


def duel(name: str, rules: AnyRules, one: Player, rest: Player, games: int, seed: str) -> float:
    """Print how `one` does, taking each seat in turn. Returns its share of the wins."""
    size, wins, seconds = rules.setup.players, 0, []
    for number in range(games):
        seat = number % size
        game = play(rules, [one if n == seat else rest for n in range(size)], f"{seed} {number}")
        wins += game.winner == seat + 1
        seconds += game.seconds[seat]
    row(name, size, f"{wins / games:.1%}", f"{1000 * median(seconds):.0f}")
    return wins / games


def seats(name: str, rules: AnyRules, player: Player, games: int) -> bool:
    """Print the wins by seat and in order of play. Returns whether both are near enough to even."""
    size = rules.setup.players
    played = [play(rules, [player] * size, f"seats {size} {n}") for n in range(games)]
    shares = [
        [places.count(place) / games for place in range(size)]
        for places in (
            [g.winner - 1 for g in played],
            [(g.winner - g.first) % size for g in played],
        )
    ]
    cells = (" / ".join(f"{100 * share:.0f}" for share in each) for each in shares)
    row(name, size, *cells, f"{median(game.turns for game in played):.0f}")
    chance = 2 * sqrt((size - 1) / size**2 / games)
    return all(abs(share - 1 / size) <= 0.1 + chance for each in shares for share in each)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("release", "quick", "cold", "seats", "tune"))
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="to tune: one a row")
    parser.add_argument("--games", type=int, default=200, help="games for each row")
    parser.add_argument("--players", type=int, nargs="+", default=[2], choices=Timbuktu.players)
    parser.add_argument("--bot", choices=("quick", "hard"), default="quick", help="for seats")
    parser.add_argument("--track", help="a track file, in place of the built-in one")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be at least 1")
    options, met = {"track": given.track} if given.track else {}, True
    if given.table == "seats":
        heading("bots", "players", "wins by seat, %", "in order of play, %", "median turns")
    else:
        heading("match", "players", "wins", "median ms a turn")
    for rules in (set_up(Timbuktu, size, **options) for size in given.players):
        if given.table == "seats":
            player = hard_bot() if given.bot == "hard" else quick
            met &= seats(given.bot, rules, player, given.games)
        elif given.table == "quick":
            duel("hard, quick", rules, hard_bot(), quick, given.games, "quick")
        elif given.table == "cold":
            duel("hard, solving anew", rules, hard_bot(is_cold=True), quick, given.games, "cold")
        elif given.table == "tune":
            for change in given.changes:
                name, _, value = change.partition("=")
                style = hard.TUNED._replace(**{name: json.loads(value)})
                duel(change, rules, hard_bot(style), hard_bot(), given.games, "tune")
        else:
            with first_release() as old:
                share = duel(f"hard, {FIRST_RELEASE}", rules, hard_bot(), old, given.games, "duel")
            met &= share >= 0.65 or rules.setup.players > 2
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
