"""Choosing a move with the engine's Monte Carlo tree search.

Budgets count simulations and seeds come from the dice, so a choice never depends on the clock.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from pbem.games.classics.engine import Native, Position
from pbem.rules import Dice

_EXPLORATION = 0.6  # Times the range of the game's returns.
_MEGABYTES = 200
_SEEDS = 2**31


def _searcher(position: Position, simulations: int, dice: Dice, solve: bool = True) -> Any:
    """With `solve`, the search stops once it has proved the result."""
    import pyspiel

    game = position.engine.game
    spread = game.max_utility() - game.min_utility()
    rollouts = pyspiel.RandomRolloutEvaluator(1, dice.below(_SEEDS))
    budget, seed = max(2, simulations), dice.below(_SEEDS)
    return pyspiel.MCTSBot(
        game, rollouts, _EXPLORATION * spread, budget, _MEGABYTES, solve, seed, False
    )


def best_move(worlds: Sequence[Position], simulations: int, dice: Dice) -> str:
    """The mover's best move. Several worlds are guesses at one position, and share the budget."""
    first = worlds[0]
    if len(first.legal) == 1:
        return first.legal[0]
    player = first.native.current_player()
    if len(worlds) == 1:  # Unlike `mcts_search`, `step` lets other threads run.
        action = _searcher(first, simulations, dice).step(first.native.clone())
        return first.engine.name(first.native, player, action)
    visits = Counter[str]()
    for world in worlds:
        searcher = _searcher(world, simulations // len(worlds), dice, solve=False)
        for child in searcher.mcts_search(world.native).children:
            visits[world.engine.name(world.native, player, child.action)] += child.explore_count
    return max(first.legal, key=visits.__getitem__)


def best_of(position: Position, moves: Sequence[str], simulations: int, dice: Dice) -> str:
    """The best of a few moves in a game for two without chance. The first wins a tie."""
    if len(moves) == 1:
        return moves[0]
    player: int = position.native.current_player()

    def worth(move: str) -> float:
        after = position.after(move)
        if after.is_over:
            return after.returns[player]
        root = _searcher(after, simulations // len(moves), dice).mcts_search(after.native)
        if root.outcome:
            return float(root.outcome[player])
        mean: float = root.total_reward / root.explore_count
        return mean if root.player == player else -mean

    return max(moves, key=worth)


def best_at_once(worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
    """The seat's best simultaneous move in random playouts, as the tree search takes no such."""
    moves, totals = worlds[0].legal_for(seat), dict[str, float]()
    random = Random(dice.below(_SEEDS))
    for number in range(max(1, simulations // len(moves))):
        world = worlds[number % len(worlds)]
        for action in world.native.legal_actions(seat - 1):
            move, native = world.engine.name(world.native, seat - 1, action), world.native.clone()
            actions = _any_actions(native, random)
            actions[seat - 1] = action
            native.apply_actions(actions)
            totals[move] = totals.get(move, 0) + _played_out(native, random)[seat - 1]
    return max(moves, key=totals.__getitem__)


def _any_actions(native: Native, random: Random) -> list[int]:
    return [random.choice(native.legal_actions(each)) for each in range(native.num_players())]


def _played_out(native: Native, random: Random) -> list[float]:
    while not native.is_terminal():
        if native.is_simultaneous_node():
            native.apply_actions(_any_actions(native, random))
        elif native.is_chance_node():
            actions, odds = zip(*native.chance_outcomes(), strict=True)
            native.apply_action(random.choices(actions, odds)[0])
        else:
            native.apply_action(random.choice(native.legal_actions()))
    return list(native.returns())
