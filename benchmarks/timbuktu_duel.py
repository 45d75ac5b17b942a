"""How Timbuktu's bots do against the first release's and each other. See docs/games.md.

Exits with 1 if the hard bot or the track misses a target.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import msgspec

from benchmarks.bots import heading, row, set_up
from pbem.games.timbuktu import Timbuktu, hard
from pbem.games.timbuktu.chart import chart_of
from pbem.games.timbuktu.state import State
from pbem.rules import Dice, SeenTurn
from pbem.rules.api import AnyRules

FIRST_RELEASE = "9a72662"
Player = Callable[[AnyRules, State, Sequence[SeenTurn], Dice], str]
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


class Game(NamedTuple):
    winner: int
    first: int
    turns: float  # For each player, without the answers to "ride or stay?".
    seconds: list[list[float]]  # Of the processor, for each seat's choices.


def quick(rules: AnyRules, state: State, past: Sequence[SeenTurn], dice: Dice) -> str:
    return rules.bot(rules.table(state), rules.hand(state, state.to_move or 1), dice)


def hard_bot(style: hard.Style = hard.TUNED, is_cold: bool = False) -> Player:
    def choose(rules: AnyRules, state: State, past: Sequence[SeenTurn], dice: Dice) -> str:
        if is_cold:
            chart_of.cache_clear()
        hand = rules.hand(state, state.to_move or 1)
        return str(hard.choose(rules.table(state), hand, past, dice, style))

    return choose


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


def play(rules: AnyRules, players: Sequence[Player], seed: str, most: int = 5000) -> Game:
    """One game, in which each seat is told only what it would hear."""
    dice, whims = Dice(seed, "game"), Dice(seed, "players")
    state = rules.start(dice).state
    first, turns = state.to_move, 0
    pasts: list[list[SeenTurn]] = [[] for _ in players]
    seconds: list[list[float]] = [[] for _ in players]
    while seat := state.to_move:
        if not (turn := rules.forced(state)):
            began = process_time()
            turn = players[seat - 1](rules, state, pasts[seat - 1], whims)
            seconds[seat - 1].append(process_time() - began)
        turns += not state.asked
        if turns > most:
            raise RuntimeError(f'The game "{seed}" has not ended after {most} turns.')
        outcome = rules.apply(state, rules.parse(turn), dice)
        for hearer, past in enumerate(pasts, 1):
            heard = [e.facts or {} for e in outcome.events if e.only is None or hearer in e.only]
            past.append(SeenTurn(seat, turn, {k: v for facts in heard for k, v in facts.items()}))
        state = outcome.state
    return Game(rules.final_result(state).places.index(1) + 1, first, turns / len(players), seconds)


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
