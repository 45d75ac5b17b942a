"""How strong and quick the bots are, and how our maps and track play. See docs/games.md.

Exits with 1 if a bot misses its target.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import product
from statistics import mean, median

from pbem.games.desert import Desert
from pbem.games.desert.state import State
from pbem.games.timbuktu import Timbuktu
from pbem.rules.api import AnyRules
from tests.duels.bots import Game, Strategy, greedy, play, set_up

SLOWEST_MEDIAN_MS = 100
MAPS, LEADERS = ("mountains", "river"), ("placed", "auto")


def match(name: str, rules: AnyRules, rival: str, target: float, games: int) -> bool:
    """Print one row. A tie is no win."""
    other: Strategy = greedy if rival == "greedy" else rules.any_turn
    wins, seconds = 0, []
    for number in range(games):
        seat = number % 2 + 1
        strategies = [rules.bot, other] if seat == 1 else [other, rules.bot]
        game = play(rules, strategies, f"{name} {rival} {number}")
        wins += game.winners == [seat]
        seconds += game.seconds[seat]
    typical = 1000 * median(seconds)
    row(name, rival, f"{wins / games:.1%}", f"{target:.0%}", f"{typical:.1f}")
    return wins / games >= target and typical <= SLOWEST_MEDIAN_MS


def shares(games: Sequence[Game], players: int) -> str:
    """Wins in order of play, in per cent. A tie is split."""
    wins = [0.0] * players
    for game in games:
        for seat in game.winners:
            wins[(seat - game.first) % players] += 1 / len(game.winners)
    return " / ".join(f"{100 * won / len(games):.0f}" for won in wins)


def survey_map(board: str, players: int, leaders: str, count: int) -> None:
    rules = set_up(Desert, players, map=board, modules="bazaars", leaders=leaders)
    games = [play(rules, [rules.bot] * players, f"{board} {players} {n}") for n in range(count)]
    states: list[State] = [game.state for game in games]
    scored = (
        [len(state.enclosures) for state in states],
        [sum(len(player.bazaars) for player in state.players) for state in states],
        [sum(player.rivers for player in state.players) for state in states],
    )
    cells = [f"{mean(n):.1f} ({mean(map(bool, n)):.0%})" if any(n) else "-" for n in scored]
    row(board, players, leaders, shares(games, players), *cells)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def matches(games: int) -> bool:
    heading("game", "rival", "bot wins", "target", "median ms a turn")
    deserts = {
        "Desert, mountains": set_up(Desert, 2),
        "Desert, river, all modules": set_up(Desert, 2, map="river", modules="all"),
    }
    met = [
        match(name, rules, rival, target, games)
        for name, rules in deserts.items()
        for rival, target in (("random", 0.95), ("greedy", 0.70))
    ]
    return match("Timbuktu", set_up(Timbuktu, 2), "random", 0.95, games) and all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each row")
    parser.add_argument("--only", choices=("matches", "maps"), help="print one table")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    met = matches(arguments.games) if arguments.only in (None, "matches") else True
    if arguments.only in (None, "maps"):
        scored = "enclosures", "bazaar tokens", "crossings"
        heading("map", "players", "leaders", "wins by seat, %", *scored)
        for leaders, board, players in product(LEADERS, MAPS, Desert.players):
            survey_map(board, players, leaders, arguments.games)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
