"""The turn that shows a player the form of their orders. It must never be advice."""

from pbem.match.match import Match
from pbem.rules import Dice, SealedRules

_MOST_TRIES = 24


def example_turn(match: Match, seat: int) -> str | None:
    """A legal turn, drawn by lot. None if every turn that was drawn would end the game."""
    rules, table, hand = match.rules, match.table, match.hand(seat)
    if isinstance(rules, SealedRules):
        # People copy the example, so a rival must not be able to work it out.
        return rules.example(table, hand, Dice(match.secret.seed, f"example:{match.turn}:{seat}"))
    lot = Dice(match.name, str(match.turn))
    turns = (rules.example(table, hand, lot) for _ in range(_MOST_TRIES))
    return next((turn for turn in turns if not _ends_the_game(match, seat, turn)), None)


def _ends_the_game(match: Match, seat: int, turn: str) -> bool:
    """Whether the turn ends the game.

    One that uncovers something never counts, since passing it over would betray what it finds.
    """
    rules = match.rules
    orders = rules.parse_in_position(match.table, match.hand(seat), match.read_orders(turn))
    outcome = rules.apply(match.game.state, orders, Dice("example"))
    return not outcome.revealed and rules.to_move(outcome.state) is None
