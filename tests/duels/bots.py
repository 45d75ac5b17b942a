"""One game of any ruleset between strategies, and a greedy strategy for Desert."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from pbem.games.desert import Desert
from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.state import Colour, Hand
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn
from pbem.rules import Dice
from pbem.rules.api import AnyRules
from pbem.text.yaml_read import read_file

Strategy = Callable[[Any, Any, Dice], str]


class Game(NamedTuple):
    state: Any
    winners: list[int]
    seconds: dict[int, list[float]]  # For each seat, the time taken by each choice.
    first: int  # The seat that began.
    turns: int


def set_up(ruleset: type[AnyRules], players: int, **options: str) -> AnyRules:
    return ruleset(ruleset.configure(players, options, lambda p, kind: read_file(Path(p), kind)))


def play(rules: AnyRules, strategies: Sequence[Strategy], seed: str) -> Game:
    dice, whims = Dice(seed, "game"), Dice(seed, "players")
    state = rules.start(dice).state
    first, turns = rules.to_move(state) or 1, 0
    seconds: dict[int, list[float]] = {seat + 1: [] for seat in range(len(strategies))}
    while seat := rules.to_move(state):
        if not (turn := rules.forced(state)):
            began = perf_counter()
            turn = strategies[seat - 1](rules.table(state), rules.hand(state, seat), whims)
            seconds[seat].append(perf_counter() - began)
        state = rules.apply(state, rules.parse(turn), dice).state
        turns += 1
    scores = rules.scores(state)
    winners = [seat for seat, score in enumerate(scores, 1) if score == max(scores)]
    return Game(state, winners, seconds, first, turns)


def greedy(table: Table, hand: Hand, dice: Dice) -> str:
    """Each camel where it wins most at once, enclosed hexes included. Leaders as the bot's."""
    turn = Turn(table)
    if turn.leading:
        return Desert(table.setup).bot(table, hand, dice)

    def worth(place: tuple[Colour, int]) -> int:
        gain = turn.position.appraise((turn.seat, place[0]), place[1])
        return (
            gain.points + 5 * gain.water.count("g") + turn.position.area_points(sum(gain.regions))
        )

    for extra in (False, True):
        while options := turn.options(extra):
            places = [(colour, bit) for colour, hexes in options.items() for bit in each(hexes)]
            colour, bit = max(dice.shuffled(places), key=worth)
            turn.play(Order(colour, turn.grid.name[bit], extra))
    return ", ".join(map(str, turn.played))
