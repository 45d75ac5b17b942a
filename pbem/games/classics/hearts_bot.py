"""What the Hearts bots need beside the search: deals that fit what a seat has seen, and a pass."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from pbem.games.classics.hearts_table import (
    DECK,
    OPENER,
    PASSED,
    QUEEN,
    SEATS,
    TRICKS,
    Hand,
    Table,
    points_of,
    rank_of,
)
from pbem.rules import Dice

_GUARDS = 4  # Low spades, behind which the high ones are safe to keep.


def holders(table: Table, hand: Hand) -> dict[str, set[int]]:
    """Each card that the seat cannot see, and the seats that may hold it."""
    seen = {*table.played, *hand.cards}
    found = {card: set(SEATS) - {hand.seat} for card in DECK if card not in seen}
    is_broken = False
    for number, trick in enumerate((*table.tricks, table.trick)):
        for seat, card in trick.by_seat.items():
            lacks = {trick.suit} - {card[-1]}
            if seat == trick.leader and card[-1] == "H" and not is_broken:
                lacks = {"C", "D", "S"}
            has_only_points = number == 0 and points_of(card)
            for other, seats in found.items():
                if other[-1] in lacks or (has_only_points and not points_of(other)):
                    seats.discard(seat)
            is_broken |= card[-1] == "H"
    return found | {card: {table.receiver(hand.seat)} for card in hand.passed if card in found}


def guessed_hands(table: Table, hand: Hand, dice: Dice) -> dict[int, list[str]]:
    """Each seat's thirteen cards after the pass, with unseen ones dealt where they may be."""
    hands = {seat: list(hand.cards) if seat == hand.seat else [] for seat in SEATS}
    for trick in (*table.tricks, table.trick):
        for seat, card in trick.by_seat.items():
            hands[seat].append(card)
    unseen = {card: frozenset(seats) for card, seats in holders(table, hand).items()}
    room = {seat: TRICKS - len(cards) for seat, cards in hands.items()}
    groups = [set(group) for size in (1, 2) for group in combinations(SEATS, size)]
    wanted = Counter(unseen.values())
    for card in dice.shuffled(unseen):
        wanted[unseen[card]] -= 1
        full = [group for group in groups if _is_spoken_for(group, wanted, room)]
        seats = unseen[card].difference(*full)
        seat = dice.choice([seat for seat in sorted(seats) for _ in range(room[seat])])
        hands[seat].append(card)
        room[seat] -= 1
    return hands


def _is_spoken_for(
    group: set[int], wanted: Mapping[frozenset[int], int], room: Mapping[int, int]
) -> bool:
    """Whether cards that can go nowhere else need all the room that these seats have left."""
    bound = sum(count for seats, count in wanted.items() if seats <= group)
    return bound >= sum(room[seat] for seat in group)


def worst_cards(cards: Sequence[str]) -> list[str]:
    """The three to pass: unguarded high spades, then high cards with few low ones beside them."""

    def danger(card: str) -> float:
        lower = sum(other[-1] == card[-1] and rank_of(other) < rank_of(card) for other in cards)
        if card[-1] != "S":
            return rank_of(card) - lower + (card[-1] == "H") + 3 * (card == OPENER)
        guards = sum(other[-1] == "S" and rank_of(other) < rank_of(QUEEN) for other in cards)
        return 20 if rank_of(card) >= rank_of(QUEEN) and guards < _GUARDS else -1

    return sorted(cards, key=danger)[-PASSED:]
