"""The adapter on games with chance, hidden cards and simultaneous moves."""

from collections import Counter

import pytest
from msgspec import Struct

from pbem.games.classics.adapter import Classic, SealedClassic, State
from pbem.rules import Dice, Illegal

pytest.importorskip("pyspiel")


class Hand(Struct, frozen=True):
    seat: int
    card: str = ""


class Bare:
    """A game under the engine's own names, with nothing hidden."""

    simulations = (20, 200)
    configure = parse = None

    def table(self, state):
        return state.moves

    def hand(self, state, seat):
        return Hand(seat)

    def imagine(self, table, hand, past, dice):
        return self.engine.position(table)


class Pig(Bare, Classic):
    game = "pig"


class Goofspiel(Bare, SealedClassic):
    game = "goofspiel"

    def parameters(self):
        return {"num_cards": 4}

    def spell(self, native, player, action):
        return f"{'prize' if player < 0 else 'bid'} {action + 1}"


class Kuhn(Bare, Classic):
    """Poker with the cards 0, 1 and 2, of which each seat has one."""

    game, worlds, simulations = "kuhn_poker", (4, 8), (200, 400)

    def table(self, state):
        return state.moves[2:]

    def hand(self, state, seat):
        return Hand(seat, state.moves[seat - 1])

    def imagine(self, table, hand, past, dice):
        other = dice.choice([c for c in ("deal:0", "deal:1", "deal:2") if c != hand.card])
        deal = (hand.card, other) if hand.seat == 1 else (other, hand.card)
        return self.engine.position(deal + table)


class Loaded(Dice):
    def __init__(self, number):
        self.number, self.limits = number, []

    def below(self, limit):
        self.limits.append(limit)
        return self.number


def test_chance_draws_among_the_sorted_names_whatever_their_numbers():
    class Backwards(Goofspiel):
        def spell(self, native, player, action):
            return "dcba"[action]

    assert [Backwards(None).start(Loaded(n)).state.moves for n in range(4)] == [
        ("a",), ("b",), ("c",), ("d",)
    ]  # fmt: skip


def test_outcomes_that_share_a_name_add_their_odds():
    class Lumped(Goofspiel):
        def spell(self, native, player, action):
            return "high" if action else "low"

    throws = [Loaded(n) for n in range(4)]
    drawn = Counter(Lumped(None).start(dice).state.moves[0] for dice in throws)
    assert drawn == {"high": 3, "low": 1}
    assert throws[0].limits == [4]


def test_a_refusal_draws_no_dice_and_a_roll_draws_one():
    rules, dice = Pig(None), Dice("pig")
    with pytest.raises(Illegal, match='You can play: "roll", "stop"'):
        rules.apply(State(), ["jump"], dice)
    assert dice.draws == 0
    assert len(rules.apply(State(), ["roll"], dice).state.moves) == 2
    assert dice.draws == 1


def test_a_file_may_not_stop_where_chance_is_due():
    with pytest.raises(ValueError, match="a roll or a card is due"):
        Pig(None).check(State(("roll",)))


@pytest.mark.parametrize(("card", "answer"), [("deal:2", "bet"), ("deal:0", "pass")])
def test_a_bot_plays_its_own_card_among_imagined_ones(card, answer):
    assert Kuhn(None).bot(("bet",), Hand(2, card), Dice("kuhn")) == answer


def test_a_sealed_round_is_one_stored_move():
    rules = Goofspiel(None)
    state = rules.resolve(State(("prize 4",)), {2: ["bid 1"], 1: ["bid 3"]}, Loaded(0)).state
    assert state.moves == ("prize 4", "bid 3 & bid 1", "prize 1")
    assert rules.acting(state) == (1, 2)
    rules.check_orders(state.moves, Hand(2), ["bid 3"])
    with pytest.raises(Illegal, match='"bid 3" is not legal'):
        rules.check_orders(state.moves, Hand(1), ["bid 3"])


def test_sealed_bots_play_to_a_result():
    rules, dice = Goofspiel(None), Dice("bids")
    state = rules.start(dice).state
    while seats := rules.acting(state):
        bids = {seat: [rules.bot(state.moves, Hand(seat), dice)] for seat in seats}
        state = rules.resolve(state, bids, dice).state
    assert 1 in rules.final_result(state).places


@pytest.mark.parametrize("move", ["bid 1", "bid 1 & bid 9", "bid 1 & bid 1 & bid 1", "prize 2", ""])
def test_an_edited_round_never_reaches_the_engine(move, capfd):
    with pytest.raises(ValueError, match=r"move 2, .*, is not legal there"):
        Goofspiel(None).check(State(("prize 4", move)))
    assert capfd.readouterr().err == ""
