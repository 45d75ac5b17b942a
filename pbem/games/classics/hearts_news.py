"""What Hearts tells its players: the news, what a card would do, and why one is refused."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.games.classics.hearts_table import (
    OPENER,
    PASSED,
    SEATS,
    SUITS,
    TRICKS,
    Hand,
    Table,
    Trick,
    points_of,
)
from pbem.games.classics.hearts_words import cards_in, name_of
from pbem.rules import Event, Illegal, Incomplete, joined, msg, plural

_MOON = 26


def _player(seat: int) -> str:
    return f"{{{seat}}}"


def _quoted(cards: Sequence[str]) -> list[str]:
    return [msg('"{orders}"', orders=card) for card in cards]


def check_pass(table: Table, hand: Hand, orders: Sequence[str]) -> None:
    cards = cards_in(orders)
    held = msg("You hold: {cards}.", cards=_quoted(hand.cards))
    for card in cards:
        if card not in hand.cards:
            raise Illegal(joined([_not_held(table, hand, card), held]))
    if len(cards) != PASSED or len(set(cards)) != PASSED:
        rule = msg(
            "First pass three different cards to {player}, all on one line.",
            player=_player(table.receiver(hand.seat)),
        )
        raise (Incomplete if len(cards) < PASSED else Illegal)(joined([rule, held]))


def check_play(table: Table, hand: Hand, orders: Sequence[str]) -> None:
    """The engine has said which cards are playable. This finds the rule that bars another."""
    cards = cards_in(orders)
    rule: str
    if cards != list(orders):
        rule = msg("No cards are passed now: play one to the trick.")
    elif len(cards) != 1:
        rule = msg("You play one card to a trick.")
    elif (card := cards[0]) in hand.playable:
        return
    elif card not in hand.cards:
        rule = _not_held(table, hand, card)
    elif not table.played:
        rule = msg("The first trick is led with the {card}.", card=name_of(OPENER))
    elif not table.trick.cards:
        rule = msg("Hearts are not broken: you may not lead one until one has been played.")
    elif hand.playable[0][-1] == table.trick.suit:
        rule = msg("You must follow suit, and you hold {suit}.", suit=SUITS[table.trick.suit])
    else:
        rule = msg("No heart and no queen of spades may be played to the first trick.")
    raise Illegal(joined([rule, msg("You can play: {turns}.", turns=_quoted(hand.playable))]))


def _not_held(table: Table, hand: Hand, card: str) -> str:
    if card in table.played:
        return msg("The {card} has already been played.", card=name_of(card))
    if card in hand.passed:
        player = _player(table.receiver(hand.seat))
        return msg("You passed the {card} to {player}.", card=name_of(card), player=player)
    return msg("The {card} is not in your hand.", card=name_of(card))


def effect(table: Table, card: str) -> str:
    trick, name = table.trick, name_of(card)
    if not trick.cards:
        return msg("Leads the {card}.", card=name)
    if not trick.would_take(card):
        return msg("The {card} does not take the trick.", card=name)
    if len(trick.cards) < len(SEATS) - 1:
        return msg("The {card} is the highest so far.", card=name)
    if not (points := trick.points + points_of(card)):
        return msg("The {card} takes the trick.", card=name)
    return plural(
        "The {card} takes the trick, with {n} point.",
        "The {card} takes the trick, with {n} points.",
        points,
        card=name,
    )


def of_pass(table: Table, cards: Mapping[int, Sequence[str]]) -> Iterator[Event]:
    for seat, own in cards.items():
        to = table.receiver(seat)
        names = {"giver": _player(seat), "player": _player(to)}
        yield Event(
            msg("{giver} passed {cards} to {player}.", cards=list(own), **names), (seat, to)
        )


def of_card(before: Table, after: Table) -> Iterator[Event]:
    if after.is_broken and not before.is_broken:
        yield Event(msg("Hearts are broken."))
    if not after.trick.cards:
        yield _taken(after.tricks[-1])
    if len(after.tricks) < TRICKS:
        return
    if sum(after.points) > _MOON:
        player = _player(after.points.index(0) + 1)
        yield Event(msg("{player} has shot the moon: everyone else gets 26 points.", player=player))
    each = [
        msg("{player} {number}", player=_player(seat), number=points)
        for seat, points in enumerate(after.points, 1)
    ]
    yield Event(msg("The deal's points: {points}.", points=each), facts={"deal": [*after.points]})


def _taken(trick: Trick) -> Event:
    player, points = _player(trick.taker), trick.points
    costly = plural(
        "{player} takes the trick, with {n} point.",
        "{player} takes the trick, with {n} points.",
        points,
        player=player,
    )
    text = costly if points else msg("{player} takes the trick.", player=player)
    return Event(text, facts={"taker": trick.taker, "points": points})


def of_deal(table: Table) -> Event:
    return Event(msg("The cards are dealt for deal {number}.", number=len(table.earlier) + 1))
