"""Games of Desert between strategies that are told the past turns."""

import sys
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from statistics import mean, median, stdev
from time import process_time
from typing import Any, NamedTuple

from pbem.games.desert import Desert
from pbem.games.desert.state import Hand, State
from pbem.games.desert.table import Table
from pbem.rules import Dice, SeenTurn
from pbem.text.yaml_read import read_file
from tests.duels.desert_maps import generated

Strategy = Callable[[Table, Hand, Sequence[SeenTurn], Dice], str]


class Step(NamedTuple):
    seat: int
    seconds: float
    state: State  # After the turn.


def quick_bot(table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> str:
    return Desert(table.setup).bot(table, hand, dice)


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
