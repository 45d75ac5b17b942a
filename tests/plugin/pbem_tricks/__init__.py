"""Tricks: each player has three hidden cards. In each round the highest card played scores."""

import re
from pathlib import Path

from msgspec import Struct

from pbem.rules import Event, Illegal, Outcome, Rules, Unreadable


class Setup(Struct, frozen=True):
    players: int


class State(Struct, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    played: tuple[int, ...] = ()


class Table(Struct, frozen=True):
    played: tuple[int, ...]
    scores: list[int]


class Hand(Struct, frozen=True):
    cards: tuple[int, ...]


class Tricks(Rules[Setup, State, Table, Hand]):
    title = "Tricks"
    players = range(2, 5)
    setup_type, state_type = Setup, State
    templates = Path(__file__).with_name("templates")

    @classmethod
    def configure(cls, players, options, read):
        return Setup(players)

    @classmethod
    def parse(cls, line):
        if not re.fullmatch(r"play [1-9][0-9]?", line):
            raise Unreadable(f"play {line}" if line.isdigit() else None)
        return [line]

    def start(self, dice):
        deck = dice.shuffled(range(1, 21))
        hands = (sorted(deck[3 * n : 3 * n + 3]) for n in range(self.setup.players))
        return Outcome(State(tuple(map(tuple, hands))))

    def to_move(self, state):
        return len(state.played) % self.setup.players + 1 if any(state.hands) else None

    def apply(self, state, orders, dice):
        seat, card = self.to_move(state), int(orders[0].split()[1])
        if len(orders) > 1 or card not in state.hands[seat - 1]:
            raise Illegal(f"Play one of your cards: {list(state.hands[seat - 1])}.")
        hands = tuple(tuple(c for c in hand if c != card) for hand in state.hands)
        event = Event(f"{{{seat}}} showed the {card}.")
        return Outcome(State(hands, (*state.played, card)), [event], revealed=True)

    def scores(self, state):
        size, scores = self.setup.players, [0] * self.setup.players
        for end in range(size, len(state.played) + 1, size):
            trick = state.played[end - size : end]
            scores[trick.index(max(trick))] += 1
        return scores

    def table(self, state):
        return Table(state.played, self.scores(state))

    def hand(self, state, seat):
        return Hand(state.hands[seat - 1])

    def any_turn(self, table, hand, dice):
        return f"play {dice.choice(hand.cards)}"
