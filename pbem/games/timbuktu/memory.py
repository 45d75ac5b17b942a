"""What a seat that has watched the whole game knows of the pile and its rivals' cards."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.timbuktu.state import CARDS, COPIES, Card, Hand
from pbem.games.timbuktu.table import Table
from pbem.rules import SeenTurn

Cards = list[Card | None]  # None is a card that the seat has not seen.
_NAMED: dict[object, Card] = {card: card for card in CARDS}


class Memory(NamedTuple):
    pile: Cards  # Top first.
    hands: list[Cards]  # In seat order.

    def unseen(self) -> list[Card]:
        """The cards that the Nones stand for."""
        seen = Counter(card for cards in (self.pile, *self.hands) for card in cards)
        return [card for card in CARDS for _ in range(COPIES - seen[card])]


def recall(table: Table, hand: Hand, past: Sequence[SeenTurn]) -> Memory:
    """The mover's memory. It is blank if the past does not lead here, as after a GM's edit."""
    mover = (table.to_move or 1) - 1
    memory = _replay(table, past)
    if not (
        memory
        and len(memory.pile) == table.pile_size
        and [len(cards) for cards in memory.hands] == [player.cards for player in table.players]
        and Counter(filter(None, memory.hands[mover])) <= Counter(hand.cards)
    ):
        memory = Memory([None] * table.pile_size, [[None] * p.cards for p in table.players])
    memory.hands[mover] = list(hand.cards)
    return memory


def unseen_places(table: Table, past: Sequence[SeenTurn]) -> list[int]:
    """Where in the pile the cards lie that nobody has seen. If the past does not say, all do."""
    memory = _replay(table, past)
    if memory is None or len(memory.pile) != table.pile_size:
        return list(range(table.pile_size))
    return [place for place, card in enumerate(memory.pile) if card is None]


def _replay(table: Table, past: Sequence[SeenTurn]) -> Memory | None:
    pile: Cards = [None] * (len(CARDS) * (COPIES - len(table.players)))
    hands: list[Cards] = [list(CARDS) for _ in table.players]
    for seat, orders, facts in past:
        cards = hands[seat - 1]
        if orders == "draw" and pile:
            top, drawn = pile.pop(0), _NAMED.get(facts.get("drew"))
            if top and drawn and top != drawn:
                return None
            cards.append(drawn or top)
        for card in filter(None, (_NAMED.get(facts.get(fact)) for fact in ("played", "rode"))):
            if card not in cards and None not in cards:
                return None
            cards.remove(card if card in cards else None)
            pile.insert(0 if table.discards_on_top else len(pile), card)
    return Memory(pile, hands)
