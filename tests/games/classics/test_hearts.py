"""Hearts: its rules and refusals, its secrets, its bots, and a deal by mail."""

import re
from itertools import chain

import pytest

from pbem.games.classics import hearts_bot
from pbem.games.classics.adapter import State
from pbem.games.classics.hearts import Hearts, Setup
from pbem.games.classics.hearts_table import DECK, SEATS
from pbem.rules import Dice, Illegal, Incomplete, Unreadable
from pbem.testing import check_contract

pytest.importorskip("pyspiel")

NAMES = ("Ann", "Bob", "Cy", "Di")
CARD = re.compile(r"(?<!%)\b(?:10|[2-9JQKA])[CDHS]\b")  # A link has %5D for a bracket.
MIXED = (
    "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
    "6C 7C 8C 9C AC 5D 6D 7D 5S 6S 7S 5H 6H",
    "10C JC QC KC 8D 9D 10D 8S 9S 10S 7H 8H 9H",
    "JD QD KD AD JS QS KS AS 10H JH QH KH AH",
)
ONE_SUIT_EACH = [" ".join(DECK[start : start + 13]) for start in range(0, 52, 13)]


class Deal:
    def __init__(self, hands=MIXED, played="", direction="none", target=0):
        self.rules = Hearts(Setup(target, direction))
        dealt = chain(*zip(*map(str.split, hands), strict=True))
        self.state = State((f"pass {direction}", *dealt, *played.split()))

    @property
    def table(self):
        return self.rules.table(self.state)

    def view(self, seat=None):
        return self.table, self.rules.hand(self.state, seat or self.table.acting[0])

    def refusal(self, line):
        with pytest.raises((Illegal, Incomplete)) as error:
            orders = self.rules.parse_in_position(*self.view(), Hearts.parse(line))
            self.rules.check_orders(*self.view(), orders)
        return str(error.value)

    def step(self, dice):
        turns = {n: self.rules.any_turn(*self.view(n), dice) for n in self.table.acting}
        outcome = self.rules.resolve(self.state, {n: [turn] for n, turn in turns.items()}, dice)
        self.state = outcome.state
        return " ".join(event.text for event in outcome.events)


@pytest.fixture(autouse=True)
def cheap_bots(monkeypatch):
    monkeypatch.setattr(Hearts, "simulations", (20, 1200))
    monkeypatch.setattr(Hearts, "worlds", (2, 12))


def disguise(state, seat, dice):
    """Swap rivals' cards that the seat has never seen, wherever the play so far allows it."""
    rules = Hearts(Setup(0, "left"))
    table, moves = rules.table(state), rules.position(state).moves
    hand = seat and rules.hand(state, seat)
    seen = {"2C", *table.played, *(hand.cards + hand.passed if hand else ())}
    unseen, swaps = [card for card in DECK if card not in seen and card != "QS"], {}
    for suit in "CDHS":
        cards = [card for card in unseen if card[-1] == suit]
        swaps |= zip(cards, dice.shuffled(cards), strict=True)
    return State((*state.moves[: -len(moves)], *(swaps.get(move, move) for move in moves)))


@pytest.mark.parametrize("options", [{}, {"target": "25", "pass": "across"}])
def test_the_contract(options):
    rules = Hearts(Setup(0, "left"))

    def pieces(state):
        held = (rules.hand(state, seat).cards for seat in SEATS)
        return sorted(chain(rules.table(state).played, *held))

    check_contract("hearts", 4, options, pieces=pieces, disguise=disguise, games=1)


def test_the_disguise_changes_each_rivals_hand_and_not_ones_own():
    deal = Deal(played="2C 6C 10C JD")
    twin = disguise(deal.state, 1, Dice("disguise"))
    same = [deal.rules.hand(twin, n).cards == deal.view(n)[1].cards for n in SEATS]
    assert same == [True, False, False, False]


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        *((line, ["QS"]) for line in ("QS", "qs.", "q♠", "♠Q", "SQ", "D♠", "play Qs")),
        *((line, ["10H"]) for line in ("10h", "TH", "H10", "10♡")),
        ("AH", ["AH"]),
        ("play ah", ["AH"]),
        ("Pass kh, qs and 2d", ["pass 2D QS KH"]),
        ("pass KH, pass 2D", ["pass 2D KH"]),
        ("kh/2d", ["KH", "2D"]),
    ],
)
def test_a_card_has_one_spelling(line, orders):
    assert Hearts.parse(line) == orders


@pytest.mark.parametrize("line", ["Ah!", "ha", "da", "1H", "11C", "QS QX", "play", "", "Qſ", "DD"])
def test_other_words_are_no_cards(line):
    with pytest.raises(Unreadable):
        Hearts.parse(line)


@pytest.mark.parametrize(
    ("played", "line", "refusal"),
    [
        ("", "3C", 'The first trick is led with the 2 of clubs. You can play: "2C".'),
        ("2C", "5D", 'You must follow suit, and you hold clubs. You can play: "6C", "7C", "8C",'),
        ("2C", "QS", "The queen of spades is not in your hand."),
        ("2C", "2C", "The 2 of clubs has already been played."),
        ("2C", "6C 7C", "You play one card to a trick."),
        ("2C", "pass 6C", "No cards are passed now"),
        ("2C 6C 10C", "QS", "No heart and no queen of spades may be played to the first trick."),
        ("2C 6C 10C", "AH", "No heart and no queen of spades"),
        ("2C 6C 10C JD", "7H", "Hearts are not broken"),
        ("2C 6C 10C JD JC QS 3C 7C", "7H", "Hearts are not broken"),
    ],
)
def test_a_refusal_names_the_rule(played, line, refusal):
    assert Deal(played=played).refusal(line).startswith(refusal)


@pytest.mark.parametrize("line", ["2C", "pass", "pass 2C 2C 3C", "pass 2C 3C 4C 5C"])
def test_a_pass_is_three_different_cards(line):
    assert (
        Deal(direction="right").refusal(line).startswith("First pass three different cards to {4}")
    )


@pytest.mark.parametrize(("direction", "receiver"), [("left", 2), ("across", 3), ("right", 4)])
def test_passed_cards_reach_the_seat_that_the_engine_gives_them_to(direction, receiver):
    deal = Deal(played="2C 3C 4C 5D 6D 7D 8S 9S 10S QH KH AH", direction=direction)
    assert deal.table.acting == (receiver,)
    assert deal.view()[1].received == ("2C", "3C", "4C")


def test_a_lone_card_is_forced_only_if_it_shows_as_much_itself():
    deal = Deal(played="2C 6C 10C JD JC QD 3C 7C QC KD 4C 8C KC AD")
    assert deal.view()[1].playable == ("5C",)
    assert deal.rules.forced(deal.state) is None  # Others might think that seat 1 has 9C too.
    assert deal.rules.forced(Deal().state) == "2C"
    hands = [MIXED[0], MIXED[1].replace("9C", "JD"), MIXED[2], MIXED[3].replace("JD", "9C")]
    deal = Deal(hands, "2C 6C 10C 9C JC QD 3C 7C QC KD 4C 8C KC AD 5C")
    assert deal.rules.forced(deal.state) == "AC"  # The last club of all.


def test_the_moon_is_shot_and_the_match_goes_on():
    deal, dice, news = Deal(ONE_SUIT_EACH, target=50), Dice("moon"), ""
    while not deal.table.earlier:
        news = deal.step(dice)
    assert "{1} has shot the moon" in news
    table = deal.table
    assert (table.scores, table.direction, table.acting) == ((0, 26, 26, 26), "left", SEATS)
    directions = []
    while deal.table.acting:
        assert max(map(sum, zip(*deal.table.earlier, strict=True))) < 50
        directions.append(deal.table.direction)
        deal.step(dice)
    assert max(deal.table.scores) >= 50
    assert list(dict.fromkeys(directions))[:2] == ["left", "right"]


def test_the_lowest_score_wins():
    deal, dice = Deal(ONE_SUIT_EACH), Dice("moon")
    while deal.table.acting:
        deal.step(dice)
    assert deal.rules.final_result(deal.state).places == (1, 2, 2, 2)


@pytest.mark.parametrize("hands", [MIXED, ONE_SUIT_EACH])
@pytest.mark.parametrize("direction", ["left", "none"])
def test_imagined_deals_fit_all_that_the_seat_has_seen(hands, direction):
    """The engine would refuse the play so far in a deal that ignored a void."""
    deal, dice = Deal(hands, direction=direction), Dice("imagine")
    while deal.table.acting:
        if not deal.table.is_passing:
            table, hand = deal.view()
            assert set(deal.rules.imagine(table, hand, (), dice).legal) == set(hand.playable)
            guessed = hearts_bot.guessed_hands(table, hand, dice)
            assert set(hand.passed) <= set(guessed[table.receiver(hand.seat)])
            for card, seats in hearts_bot.holders(table, hand).items():
                assert any(card in deal.view(n)[1].cards for n in seats)
            assert all(trick.taker == after.leader for trick, after in tricks_in_turn(table))
        deal.step(dice)


def tricks_in_turn(table):
    return zip(table.tricks, (*table.tricks[1:], table.trick), strict=False)


def swapped(hand):
    return " ".join({"4S": "QS", "QS": "4S"}.get(card, card) for card in hand.split())


def test_the_bot_passes_bare_high_spades_and_sheds_the_queen():
    deal = Deal(direction="left")
    assert deal.rules.bot(*deal.view(4), Dice("bot")) == "pass QS KS AS"
    deal = Deal([*map(swapped, MIXED)], "2C AC 10C JD 5S 8S AS")
    assert deal.rules.bot_at_level("hard", *deal.view(), (), Dice("bot")) == "QS"


@pytest.mark.parametrize(
    ("deal", "fault"),
    [
        (Deal(played="3C"), "move 54, '3C', is not legal there"),
        (Deal(played="2C", direction="left"), "in the middle of dealing or passing"),
        (Deal(["2C", "3C", "4C", "5C"]), "in the middle of dealing or passing"),
        (Deal(["2C", "2C", "4C", "5C"]), "move 3, '2C', is not legal there"),
    ],
)
def test_an_edited_list_of_moves_is_refused(deal, fault, capfd):
    with pytest.raises(ValueError, match=fault):
        deal.rules.check(deal.state)
    assert capfd.readouterr().err == ""


def test_a_deal_may_neither_be_dropped_nor_be_missing():
    deal, dice = Deal(ONE_SUIT_EACH), Dice("edit")
    with pytest.raises(ValueError, match="before the last one has ended"):
        deal.rules.check(State(deal.state.moves * 2))
    while deal.table.acting:
        deal.step(dice)
    with pytest.raises(ValueError, match="a deal is due"):
        Hearts(Setup(100, "none")).check(deal.state)


def test_a_deal_is_played_by_mail_and_no_mail_names_a_hidden_card(club):
    club.new("hearts", "lady", " ".join(NAMES))
    dealt = {name: set(hand["cards"]) for name, hand in club.show("lady", "--all")["hands"].items()}
    assert club.show("lady")["to_move"] == list(NAMES)
    passes = {"Ann": {"KC", "QS", "AH"}}
    club.reply("Ann", "Ich schiebe Pik Dame, Herz As und Kreuz-König")
    for name in NAMES[1:]:
        passes[name] = set(CARD.findall(example := club.last(name).example))
        club.reply(name, example.lower())
    assert club.show("lady", "--all")["hands"]["Bob"]["received"] == ["KC", "QS", "AH"]
    assert "Nobody sees your orders" not in club.last("Ann")
    read = dict.fromkeys(NAMES, 0)
    while not (game := club.show("lady"))["over"]:
        assert [entry["orders"] for entry in game["log"][:4]] == ["pass 3 cards"] * 4
        played = {entry["orders"] for entry in game["log"]}
        for seat, name in enumerate(NAMES):
            mails = club.mails(name)
            named = {c for m in mails[read[name] :] for c in CARD.findall(m.text + m.part("html"))}
            assert named <= dealt[name] | passes[NAMES[seat - 1]] | played
            read[name] = len(mails)
        mover = game["to_move"][0]
        club.reply(mover, club.last(mover).example)
    assert len(game["log"]) == 56
    assert re.findall(r"Turn (5[3-6]), \w+ \(forced", club.last("Ann").text) == [
        "53",
        "54",
        "55",
        "56",
    ]
    points = game["log"][-1]["deal"]
    assert game["winners"] == [
        n for n, own in zip(NAMES, points, strict=True) if own == min(points)
    ]
    club.ok(f"verify {club.file('lady')}")


@pytest.mark.parametrize(
    ("text", "sealed"),
    [
        ("q♠️ 10♦️ A♥️", "pass 10D QS AH"),
        ("I'll pass the queen of spades, 8h and the king of clubs, thanks", "pass KC QS 8H"),
        ("pass 4, 7 and 8 of clubs", "pass 4C 7C 8C"),
        ("Kreuz Bube, König und Herzass", "pass JC KC AH"),
        ("the queen, the ace and the king", None),
        ("Who has the queen of spades?", None),
    ],
)
def test_cards_are_named_in_words(club, text, sealed):
    club.new("hearts", "lady", " ".join(NAMES))
    club.reply("Ann", text)
    assert club.show("lady", "--all")["sealed"].get("Ann") == sealed


@pytest.mark.parametrize(
    ("name", "text", "played"),
    [
        ("Jo", "Busy today\n\nJC", []),
        ("Jo", "say Hello all\n\nCheers,\nJC", []),
        ("Jo", "7C\n\nJC", []),
        ("Jo", "Hi all,\n\nJC", ["JC"]),
        ("Ann", "Thanks\n\nJC", ["JC"]),
    ],
)
def test_the_writers_initials_are_not_played_as_a_card(club, name, text, played):
    club.new("hearts", "lady", f"{name} bot bot bot", "--option pass=none")
    turn = club.turn("lady")
    club.reply(name, text)
    assert [entry["orders"] for entry in club.show("lady")["log"][turn : turn + 1]] == played


@pytest.mark.parametrize("text", ["7C\n\nCheers,\nJC", "7C\n\nJC"])
def test_unknown_initials_below_a_card_cost_one_yes(club, text):
    club.new("hearts", "lady", "Jo bot bot bot", "--option pass=none")
    turn = club.turn("lady")
    club.reply("Jo", text)
    club.reply("Jo", "yes")
    assert club.show("lady")["log"][turn]["orders"] == "7C"
