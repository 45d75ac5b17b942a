"""The hard Desert bot against one kind of rival in every other seat. See docs/games.md."""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from math import sqrt
from pathlib import Path
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

import msgspec

from benchmarks.desert_maps import generated
from pbem.games.desert import Desert
from pbem.games.desert.hard import Effort, choose
from pbem.games.desert.state import Hand, State
from pbem.games.desert.table import Table
from pbem.rules import Dice, SeenTurn
from pbem.text.yaml_read import read_file

FIRST_RELEASE = "9a72662"
Strategy = Callable[[Table, Hand, Sequence[SeenTurn], Dice], str]
# The sparring partner searches its own turn with the hard bot's estimate, and looks no further.
SPARRING = Effort(positions=900, depth=0)


class Step(NamedTuple):
    seat: int
    seconds: float
    state: State  # After the turn.


@cache
def _first_release() -> Any:
    """Import that release's bot from git, and leave today's `pbem` in place."""

    def unload() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == "pbem"]
        return {name: sys.modules.pop(name) for name in names}

    root = Path(__file__).parent.parent
    tree = subprocess.check_output(["git", "-C", root, "archive", FIRST_RELEASE, "pbem"])
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        today = unload()
        sys.path.insert(0, folder)
        try:
            return import_module("pbem.rules.desert.bot")
        finally:
            sys.path.remove(folder)
            unload()
            sys.modules.update(today)


def old_bot(table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> str:
    old = _first_release()
    return str(old.choose(msgspec.convert(msgspec.to_builtins(table), old.Table), dice))


def quick_bot(table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> str:
    return Desert(table.setup).bot(table, hand, dice)


RIVALS: dict[str, Strategy] = {
    "old": old_bot,
    "quick": quick_bot,
    "search": partial(choose, effort=SPARRING),
}


def set_up(players: int, board: str, modules: str, seed: str) -> Desert:
    """`board` is a built-in map, a file, or `generated` for the seed's own."""

    def read(path: str | Path, kind: type) -> Any:
        is_generated = path == "generated.yaml"
        return generated(seed, players) if is_generated else read_file(Path(path), kind)

    options = {"map": "generated.yaml" if board == "generated" else board, "modules": modules}
    return Desert(Desert.configure(players, options, read))


def play(rules: Desert, strategies: Sequence[Strategy], seed: str) -> Iterator[Step]:
    dice, whims = Dice(seed, "game"), Dice(seed, "players")
    state = rules.start(dice).state
    past: list[SeenTurn] = []
    while seat := state.to_move:
        began = process_time()
        turn = strategies[seat - 1](rules.table(state), rules.hand(state, seat), past, whims)
        seconds = process_time() - began
        state = rules.apply(state, rules.parse(turn), dice).state
        past.append(SeenTurn(seat, turn, {}))
        yield Step(seat, seconds, state)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate."""
    z = 1.96
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((wins + z * z / 2 + side) / (games + z * z) for side in (-spread, spread))
    return low, high


def duel(
    hero: Strategy,
    rival: Strategy,
    games: int,
    players: int = 2,
    boards: Sequence[str] = ("mountains", "river"),
    modules: Sequence[str] = ("none",),
    seed: str = "duel",
) -> str:
    """Play each deal once from every seat, and sum the games up, with progress on stderr."""
    leads, seconds = [], []
    for number in range(games):
        deal, index = divmod(number, players)
        board, chosen = boards[deal % len(boards)], modules[deal // len(boards) % len(modules)]
        rules = set_up(players, board, chosen, f"{seed} {deal}")
        strategies = [hero if other == index else rival for other in range(players)]
        steps = list(play(rules, strategies, f"{seed} {deal}"))
        seconds += [step.seconds for step in steps if step.seat == index + 1]
        scores = rules.scores(steps[-1].state)
        leads.append(scores.pop(index) - max(scores))
        if index == players - 1 and number < games - 1:
            print(summary(leads, seconds), file=sys.stderr)
    return summary(leads, seconds)


def summary(leads: Sequence[int], seconds: Sequence[float]) -> str:
    """The win rate and mean lead, each with its 95% interval. A tie is no win."""
    games = len(leads)
    wins = sum(lead > 0 for lead in leads)
    low, high = wilson(wins, games)
    return (
        f"won {wins} of {games}: {wins / games:.1%} ({low:.0%} to {high:.0%}); "
        f"mean lead {mean(leads):+.1f} ± {1.96 * stdev(leads) / sqrt(games):.1f}; "
        f"CPU seconds a turn: median {median(seconds):.2f}, most {max(seconds):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=RIVALS, help=f"old is release {FIRST_RELEASE}'s bot")
    parser.add_argument("--hero", choices=RIVALS, help="a rival to play in the hard bot's place")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, choices=Desert.players, default=2)
    parser.add_argument(
        "--maps", nargs="+", default=["mountains", "river"], help="names, files or generated"
    )
    parser.add_argument("--modules", nargs="+", default=["none", "all"], help="used in turn")
    parser.add_argument("--positions", type=int, default=Effort().positions, help="the budget")
    parser.add_argument("--seed", default="duel")
    given = parser.parse_args()
    if given.games < 2:
        parser.error("--games must be at least 2")
    hero = RIVALS.get(given.hero) or partial(choose, effort=Effort(positions=given.positions))
    rival = RIVALS[given.rival]
    print(duel(hero, rival, given.games, given.players, given.maps, given.modules, given.seed))


if __name__ == "__main__":
    main()
