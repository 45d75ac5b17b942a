"""Games between Timbuktu's bots."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import NamedTuple

from pbem.games.timbuktu import hard
from pbem.games.timbuktu.chart import chart_of
from pbem.games.timbuktu.state import State
from pbem.rules import Dice, SeenTurn
from pbem.rules.api import AnyRules

Player = Callable[[AnyRules, State, Sequence[SeenTurn], Dice], str]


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
