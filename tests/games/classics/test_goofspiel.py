"""Goofspiel: its rules and refusals, and a game by mail in which no bid leaks."""

import pytest

from pbem.games.classics.adapter import State
from pbem.games.classics.goofspiel import Goofspiel, Setup
from pbem.rules import Dice, Illegal
from pbem.testing import check_contract

pytest.importorskip("pyspiel")


@pytest.mark.parametrize(("players", "cards"), [(2, 13), (6, 4)])
def test_the_contract(players, cards, monkeypatch):
    monkeypatch.setattr(Goofspiel, "simulations", (13, 26))
    rules = Goofspiel(Setup(players, cards))

    def pieces(state):
        """The rounds as we tell them account for the engine's points, and for every card."""
        table = rules.table(state)
        won = [sum(r.prize for r in table.rounds if r.highest == [n + 1]) for n in range(players)]
        assert tuple(won) == table.scores
        bids = [bid for each in table.rounds for bid in each.bids]
        return sorted(sum(table.held, tuple(bids)))

    # The state holds no secret: prizes are drawn as they are turned up, and the server keeps bids.
    options = {"cards": str(cards)}
    check_contract("goofspiel", players, options, pieces=pieces, disguise=lambda s, *_: s, games=1)


def ending(*bids):
    """A game of three with the prizes 1 to 4 in order, whose last orders are resolved."""
    rules = Goofspiel(Setup(3, 4))
    rounds = [" & ".join(f"bid {card}" for card in each) for each in bids]
    state = State(("prize 1", rounds[0], "prize 2", rounds[1], "prize 3"))
    last = {seat: [f"bid {card}"] for seat, card in enumerate(bids[2], 1)}
    outcome = rules.resolve(state, last, Dice("unused"))
    return rules.scores(outcome.state), rules.final_result(outcome.state), outcome.events


def test_a_tied_prize_is_lost_and_the_last_round_plays_itself():
    scores, result, events = ending("123", "211", "442")
    assert [event.text for event in events] == [
        "Nobody gets the 3: the highest bids tie at 4.",
        "The last cards bid themselves: {1} 3, {2} 3, {3} 4.",
        "{3} takes the 4 with a bid of 4.",
    ]
    assert (scores, result.places, result.kind) == ((2, 0, 5), (2, 3, 1), "win")


def test_a_tie_for_the_most_points_is_a_draw():
    scores, result, _ = ending("211", "322", "143")
    assert (scores, result.places, result.kind) == ((3, 3, 0), (1, 1, 3), "draw")


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("bid 3", "You have already bid your 3, and each card is bid once."),
        ("bid 0", "The cards go from 1 to 4."),
        ("bid king", "The cards go from 1 to 4."),
    ],
)
def test_a_refusal_names_the_rule(order, rule):
    rules, state = Goofspiel(Setup(2, 4)), State(("prize 4", "bid 3 & bid 1", "prize 1"))
    with pytest.raises(Illegal) as error:
        rules.check_orders(rules.table(state), rules.hand(state, 1), rules.parse(order))
    assert str(error.value) == f"{rule} You can still bid: 1, 2, 4."


def test_the_bot_takes_the_prize_that_decides_the_game():
    rules = Goofspiel(Setup(2, 4))
    state = State(("prize 2", "bid 2 & bid 2", "prize 3", "bid 3 & bid 3", "prize 4"))
    assert rules.bot(rules.table(state), rules.hand(state, 1), Dice("bot")) == "bid 4"


@pytest.mark.parametrize(
    ("text", "sealed"),
    [
        ("7", "bid 7"),
        ("Bid queen", "bid 12"),
        ("I'll bid a five, thanks", "bid 5"),
        ("I bid 9 for the 4", "bid 9"),
        ("Ich biete das As", "bid 1"),
        ("7 or 8", None),
        ("k", None),
    ],
)
def test_a_bid_is_read_in_words(club, text, sealed):
    club.new("goofspiel", "gops")
    club.reply("Ann", text)
    assert club.show("gops", "--all")["sealed"].get("Ann") == sealed


def test_a_game_is_played_by_mail_and_a_rival_is_sent_nothing_of_a_bid(club):
    club.new("goofspiel", "gops", "Ann Bob", "--option cards=5")
    for ann, bob in ("21", "32", "43", "54"):
        count, board = len(club.mails("Bob")), club.ok("show gops --as Bob")
        club.reply("Ann", "bid 1")
        club.reply("Ann", f"bid {ann}")
        assert len(club.mails("Bob")) == count
        asked = club.reply("Bob", "board")
        assert asked.text.count(f"bid {ann}") == board.count(f"bid {ann}")
        assert f"Ann: bid {ann}" not in asked
        assert f"Ann: bid {ann}" in club.reply("Bob", f"bid {bob}")
    assert club.show("gops")["winners"] == ["Ann"]
    club.ok(f"verify {club.file('gops')}")
