"""Fit the hard Desert bot's weights to self-play, and rewrite its weights.py. Needs NumPy.

Each round plays games with a narrow search, and then moves the weights so that the estimate of
each position foretells those after it and the final score (temporal-difference learning).
"""

import argparse
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pbem.games.desert.hard import Effort, choose, estimate, weights
from pbem.games.desert.hard.estimate import STAGES, TERMS, Weights
from pbem.games.desert.hard.judge import Judge
from pbem.games.desert.hard.node import root
from pbem.games.desert.state import Hand
from pbem.games.desert.table import Table
from pbem.rules import Dice, SeenTurn
from tests.duels.desert import play, set_up

PLAYERS = (2, 2, 2, 4, 2, 3, 2)
BOARDS = ("generated", "mountains", "generated", "river", "generated")
MODULES = ("none", "all")
TRACE = 0.8  # How much of the next position's error is passed back to this one.
NOISE = 3.0  # In points: how much the estimate is taken to change by chance in one turn.
# The awards' terms keep the weights that they have. They swing with every turn, and this method
# takes that for noise: it values a largest caravan that nobody can overtake at half its points.
KEPT = ("largest", "settled", "nomads")
COLUMNS = len(STAGES) + 1
HEADER = '''"""The points for a unit of each term of the estimate. See benchmarks/desert_tune.py.

A row has a weight for each of `estimate.STAGES`, and then what is added for the seat to move.
"""

WEIGHTS = {
'''


class Record(NamedTuple):
    """One game. The first axis is the turn, and the second the seat."""

    terms: np.ndarray
    shares: np.ndarray  # How much each column of the weights counts.
    banked: np.ndarray  # With the final scores as a last row.


def self_play(number: int, seed: str, current: Weights) -> Record:
    """One game, in which each seat's weights are a little off so that the play varies."""
    seed, chance = f"{seed} {number}", np.random.default_rng(number)
    players = PLAYERS[number % len(PLAYERS)]
    rules = set_up(players, BOARDS[number % len(BOARDS)], MODULES[number % len(MODULES)], seed)

    def strategy(table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> str:
        factors = chance.normal(1, 0.2, len(TERMS)).tolist()
        varied = {t: [w * f for w in current[t]] for t, f in zip(TERMS, factors, strict=True)}
        effort = Effort(positions=200, depth=0, weights=varied)
        return choose(table, hand, past, dice, effort)

    terms, shares, banked = [], [], []
    for step in play(rules, [strategy] * players, seed):
        table, scores = rules.table(step.state), rules.scores(step.state)
        if table.to_move is None:
            banked.append(scores)
        elif not table.placing_leaders:
            node = root(table, scores)
            judge = Judge(node, current, 1)
            stages = estimate.stage_shares(estimate.turns_left(node))
            terms.append(estimate.terms(node, judge.root.prospects, judge.water))
            shares.append([(*stages, seat == node.seat) for seat in table.setup.seats])
            banked.append(estimate.banked(node))
    return Record(*(np.array(rows, np.float32) for rows in (terms, shares, banked)))


def fit(records: Sequence[Record], start: Weights) -> Weights:
    """Least-squares TD(λ) on each seat's lead over the mean. Thin data stays near `start`."""
    prior = np.array([start[term] for term in TERMS])
    size = prior.size
    slopes, offsets, spread = np.zeros((size, size)), np.zeros(size), np.eye(size)
    for terms, shares, banked in records:
        inputs = (terms[..., None] * shares[:, :, None, :]).reshape(*terms.shape[:2], size)
        inputs = inputs - inputs.mean(axis=1, keepdims=True)
        gains = np.diff(banked - banked.mean(axis=1, keepdims=True), axis=0)
        changes = inputs - np.concatenate([inputs[1:], np.zeros_like(inputs[:1])])
        traces = inputs.copy()
        for turn in range(1, len(traces)):
            traces[turn] += TRACE * traces[turn - 1]
        traces = traces.reshape(-1, size)
        slopes += traces.T @ changes.reshape(-1, size)
        offsets += traces.T @ gains.reshape(-1)
        spread += traces.T @ traces
    # The weights should solve `slopes @ weights = offsets`, whose errors vary as `spread`.
    freedom = _freedom(prior)
    misfit = offsets - slopes @ prior.ravel()
    doubt = slopes @ freedom @ slopes.T + NOISE**2 * spread
    fitted = prior + (freedom @ slopes.T @ np.linalg.solve(doubt, misfit)).reshape(prior.shape)
    return dict(zip(TERMS, map(tuple, fitted.round(3).tolist()), strict=True))


def _freedom(prior: np.ndarray) -> np.ndarray:
    """How far weights may move, as a covariance. Like terms and near stages move together."""
    stage = np.arange(len(STAGES))
    columns = np.eye(COLUMNS) * 0.3
    columns[:-1, :-1] = 0.7 ** abs(stage[:, None] - stage)

    def likeness(one: list[str], other: list[str]) -> float:
        shared = len(set(one) & set(other)) / len(set(one) | set(other))
        return (one[0] == other[0]) * (0.4 + 0.6 * shared)

    alike = np.array([[likeness(one.split(), other.split()) for one in TERMS] for other in TERMS])
    scale = (0.3 * abs(prior).max(axis=1) + 0.02) * [not term.startswith(KEPT) for term in TERMS]
    return np.kron(alike * np.outer(scale, scale), columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=140, help="for each round")
    parser.add_argument("--seed", default="tune")
    parser.add_argument("--keep", type=Path, help="a file that carries games over between runs")
    given = parser.parse_args()
    records = pickle.loads(given.keep.read_bytes()) if given.keep and given.keep.exists() else []
    current: Weights = weights.WEIGHTS
    for _ in range(given.rounds):
        numbers = range(len(records), len(records) + given.games)
        records += [tuple(self_play(number, given.seed, current)) for number in numbers]
        current = fit(records, weights.WEIGHTS)
        rows = "".join(f'    "{term}": {current[term]},\n' for term in TERMS)
        Path(weights.__file__).write_text(f"{HEADER}{rows}}}\n")
        if given.keep:
            given.keep.write_bytes(pickle.dumps(records))
        print(f"fitted to {len(records)} games", flush=True)


if __name__ == "__main__":
    main()
