"""The turn that shows a player the form of their orders. It must never be advice."""

from pbem.game.match import Match
from pbem.rules import Dice, SealedRules

_MOST_TRIES = 24


def example_turn(match: Match, seat: int) -> str | None:
    """A legal turn, drawn by lot. None if every turn that was drawn would end the game."""
    rules, table, hand = match.rules, match.table, match.hand(seat)
    if isinstance(rules, SealedRules):
        # People copy the example, so a rival must not be able to work it out.
        return rules.example(table, hand, Dice(match.secret.seed, f"example:{match.turn}:{seat}"))
    lot, tried, uncertain = Dice(match.name, str(match.turn)), set(), None
    for _ in range(_MOST_TRIES):
        if (turn := rules.example(table, hand, lot)) in tried:
            continue
        tried.add(turn)
        ends = _ends_the_game(match, turn)
        if ends is False:
            return turn
        if ends is None:
            uncertain = uncertain or turn
    return uncertain


def _ends_the_game(match: Match, turn: str) -> bool | None:
    """None if that depends on dice or on something hidden, which the choice must not betray."""
    rules, dice = match.rules, Dice("example")
    hand = match.hand(match.to_move or 0)
    orders = rules.parse_in_position(match.table, hand, match.read_orders(turn))
    outcome = rules.apply(match.game.state, orders, dice)
    return None if dice.draws or outcome.revealed else rules.to_move(outcome.state) is None
