"""Bazaar's four modules. In the diagrams, columns b, d, f... sit half a hex lower."""

from collections import Counter
from itertools import combinations

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.state import COLOURS, MODULES, Enclosure
from pbem.games.desert.words import GOAL
from pbem.rules import Dice, Illegal, Incomplete
from tests.rules.games import cell, enclosed, new, position

MARKET = """
    R1 .  .  .  B1 .  .
    .  .  $3 .  .  .  .
    .  .  .  .  .  .  G2
    .  .  .  .  .  .  .
"""
OPEN = """
    R1 .  .  .  .  R2
    .  .  .  .  .  .
    B1 .  .  .  .  G2
    .  .  .  .  .  .
"""
PALMS = """
    R1 .  .  .  .  R2
    .  .  () .  .  .
    B1 .  .  .  .  G2
    .  .  .  .  .  .
"""


def tokens(game, seat=1):
    return game.state.players[seat - 1].bazaars


def final(game, seat=1):
    return game.edit(to_move=None).hand(seat).points


def test_the_four_modules_combine_freely():
    for size in range(1, 5):
        for chosen in combinations(MODULES, size):
            game = new(Desert, modules=",".join(chosen))
            board, state = "".join(game.state.board), game.state
            present = ("$" in board, "~g" in board, state.djinn_deck, state.nomads)
            assert tuple(m for m, there in zip(MODULES, present, strict=True) if there) == chosen


def test_a_caravan_that_connects_a_bazaar_and_a_village_takes_the_top_token():
    game = position(MARKET, villages={"west": ("a2",)}).play("red a2, red b2")
    assert (game.hand().points, game.table.stacks) == ({"bazaars": 15}, {"c2": (10, 5)})


def test_a_bazaar_alone_scores_nothing_and_the_village_may_come_later():
    game = position(MARKET, villages={"west": ("a3",)}).play("red b1, red a2")
    assert tokens(game) == ()
    assert tokens(game.edit(to_move=1).play("red a3, red a4")) == (15,)


def test_a_leader_on_a_village_hex_reaches_it():
    assert tokens(position(MARKET, villages={"west": ("a1",)}).play("red b1, blue f1")) == (15,)


def test_two_caravans_of_one_player_do_not_make_a_connection():
    assert tokens(position(MARKET, villages={"west": ("a1",)}).play("blue d1, red a2")) == ()


def test_each_pair_of_bazaar_and_village_pays_a_caravan_once():
    game = position(MARKET, villages={"west": ("a1", "a2"), "south": ("a3",)})
    game = game.play("red b1, red a2").edit(to_move=1)
    assert tokens(game) == (15,)
    assert tokens(game.play("red b2, red a3")) == (15, 10)


def test_another_caravan_may_connect_the_same_pair():
    game = position(MARKET, villages={"north": ("a1", "e1")})
    assert tokens(game.play("red b1, blue d1")) == (15, 10)


def test_one_village_pays_at_every_bazaar_reached():
    game = position("$3 r1 R1 . $2 G2", villages={"east": ("d1",)})
    assert tokens(game.play("red d1")) == (15, 10)


def test_tokens_are_paid_while_they_last_and_an_emptied_bazaar_is_sand():
    game = position("R1 r1 . $1 . G2", villages={"one": ("a1",), "two": ("b1",)})
    game = game.play("red c1, red d1")
    assert (tokens(game), cell(game, "d1"), game.table.stacks) == ((5,), "r1", {})


def test_enclosing_reaches_a_bazaar_and_a_village():
    game = position("$3 . . . R1 . . G2", villages={"west": ("b1",)}).play("red d1, red f1")
    assert (enclosed(game), tokens(game)) == ({"a1", "b1", "c1"}, (15,))
    assert final(game)["enclosed hexes"] == 2


def test_an_enclosed_bazaar_still_pays_and_scores_as_a_hex_once_empty():
    game = position("$1 . . R1 . . G2", villages={"east": ("e1",)}).play("red c1, red e1")
    assert (tokens(game), final(game)["enclosed hexes"]) == ((5,), 2)


def test_special_tokens_are_kept_face_up():
    seen = position("R1 ~g ~x . G2").play("red b1, red c1").table.players[0]
    assert (seen.goods, seen.extras, seen.chips) == (1, 1, 0)


def test_special_tokens_are_collected_by_enclosing_too():
    seen = position("~g ~x . R1 . . G2").play("red c1, red e1").table.players[0]
    assert (seen.goods, seen.extras) == (1, 1)


@pytest.mark.parametrize(("goods", "points"), [(1, None), (2, 10), (3, 10), (4, 20)])
def test_each_pair_of_goods_scores_ten_at_the_end(goods, points):
    game = position(OPEN).edit_player(1, goods=goods)
    assert (game.hand().score, final(game).get("trade goods")) == (0, points)


@pytest.mark.parametrize(
    "turn",
    [
        "extra red b1, red c1, red a2",
        "red b1, extra red c1, red a2",
        "red b1, red c1, extra red a2",
    ],
)
def test_a_token_buys_one_more_camel_from_the_supply_at_any_point_in_the_turn(turn):
    game = position(OPEN).edit_player(1, extras=2).play(turn)
    assert (game.table.supply["red"], game.table.players[0].extras) == (17, 1)


def test_an_extra_camel_needs_a_token_and_only_one_is_spent_in_a_turn():
    with pytest.raises(Illegal, match="no token"):
        position(OPEN).play("red b1, red c1, extra red a2")
    with pytest.raises(Illegal, match="only one extra camel"):
        position(OPEN).edit_player(1, extras=2).play("extra red b1, extra red c1")


def test_an_extra_camel_is_never_implied_and_replaces_no_other():
    game = position(OPEN).edit_player(1, extras=1)
    with pytest.raises(Illegal, match='put "extra" before it'):
        game.play("red b1, red c1, red a2")
    with pytest.raises(Incomplete):
        game.play("red b1, extra red c1")


def test_a_token_may_be_spent_in_the_turn_it_is_won():
    game = position("R1 ~x . . . G2").play("red b1, extra red c1, red d1")
    assert (cell(game, "d1"), game.table.players[0].extras) == ("r1", 0)


def test_unused_tokens_score_nothing():
    assert final(position(OPEN).edit_player(1, extras=3)) == final(position(OPEN))


def test_an_extra_camel_ignores_djinns():
    banned = position(OPEN, djinn="no red").edit_player(1, extras=1)
    assert cell(banned.play("blue a4, blue b3, extra red b1"), "b1") == "r1"
    limited = position(OPEN, djinn="one").edit_player(1, extras=1)
    assert cell(limited.play("blue a4, extra red b1"), "b1") == "r1"


def test_an_extra_camel_can_end_the_game():
    game = position(OPEN, supply={"red": 1}).edit_player(1, extras=1)
    assert game.play("extra red b1").to_move is None


def test_an_extra_camel_can_call_a_djinn():
    game = position(PALMS, djinn_deck=("one", "three")).edit_player(1, extras=1)
    assert game.play("blue a4, blue b4, extra red b1").table.djinn == "one"


def test_an_extra_camel_does_not_meet_a_demand():
    game = position(OPEN, djinn="red").edit_player(1, extras=1)
    with pytest.raises(Illegal, match="an extra camel does not count"):
        game.play("blue a4, blue b3, extra red b1")


def test_the_djinn_deck_has_sixteen_cards_shuffled():
    deck = new(Desert, modules="djinns").state.djinn_deck
    once = [*COLOURS, *(f"no {colour}" for colour in COLOURS)]
    assert Counter(deck) == {**dict.fromkeys(once, 1), "three": 3, "one": 3}
    assert deck != new(Desert, seed="other", modules="djinns").state.djinn_deck


def test_a_turn_that_scores_oases_reveals_one_card_at_its_end():
    game = position(PALMS, djinn_deck=("no blue", "three")).play("red b1, blue b2")
    assert (game.hand().score, game.revealed) == (10, True)
    assert (game.table.djinn, game.state.djinn_deck) == ("no blue", ("three",))
    assert "Everyone must place no blue camel" in game.news()


def test_a_turn_without_an_oasis_reveals_nothing():
    game = position(PALMS, djinn_deck=("one", "three")).play("red a2, blue a4")
    assert (game.table.djinn, game.revealed) == (None, False)


def test_a_card_binds_everyone_until_the_next_covers_it():
    game = position(PALMS, djinn="one", djinn_deck=("three",))
    game = game.play("red a2", "red e1", "blue a4")
    assert game.table.djinn == "one"
    game = game.play("red d1")
    with pytest.raises(Incomplete, match="takes 3 camels"):
        game.play("blue b4, blue c4")
    assert game.play("blue b4, blue c4, blue d4").to_move == 2


def test_an_empty_deck_is_reshuffled_without_the_active_card():
    game = position(PALMS, djinn="one", djinn_deck=("red", "blue", "three")).edit(djinn_deck=())
    states = [game.play("red b1", dice=Dice(seed)).state for seed in "abcdef"]
    assert all(sorted([s.djinn, *s.djinn_deck]) == ["blue", "red", "three"] for s in states)
    assert len({state.djinn for state in states}) > 1


def test_the_order_of_the_deck_is_secret():
    game = position(PALMS, djinn_deck=("one", "three"))
    other = game.edit(djinn_deck=("three", "one"))
    assert (game.table, game.hand()) == (other.table, other.hand())


def test_a_demand_is_met_by_either_camel():
    game = position(OPEN, djinn="red")
    assert game.play("red b1, blue a4").to_move == game.play("blue a4, red b1").to_move == 2
    with pytest.raises(Illegal, match=r"demands at least one red camel.*grow to: a2, b1"):
        game.play("blue a4, blue b3")


def test_a_demand_for_a_colour_that_cannot_be_placed_is_ignored():
    assert position(OPEN, djinn="yellow").play("red b1, blue a4").to_move == 2


def test_a_demand_is_judged_at_the_start_so_blocking_the_colour_is_no_way_out():
    with pytest.raises(Illegal, match="demands at least one red"):
        position("R1 . B1 . . G2", djinn="red").play("blue b1, blue d1")


def test_a_demand_is_judged_at_the_start_so_a_hex_freed_later_does_not_revive_it():
    game = position("R1 $1 . B1 . . G2", villages={"one": ("d1",)}, djinn="red")
    assert game.play("blue c1, blue e1").table.growth(1)["red"] == ["b1"]


@pytest.mark.parametrize(
    ("supply", "turn"),
    [
        ({"blue": 1}, "blue a4"),
        ({"blue": 2}, "blue a4, blue b3"),
        ({"blue": 1}, "extra blue a4"),
        ({"red": 1}, "extra red b1"),
    ],
)
def test_a_demand_cannot_be_dodged_by_ending_the_game(supply, turn):
    game = position(OPEN, djinn="red", supply=supply).edit_player(1, extras=1)
    with pytest.raises(Illegal, match=r"end the game before .* the red camel .*grow to: a2, b1"):
        game.play(turn)


def test_the_game_may_end_once_the_demand_is_met_or_void():
    game = position(OPEN, djinn="red", supply={"blue": 1})
    assert game.table.growth(1)["blue"] == []
    assert game.play("red b1, blue a4").to_move is None
    assert position(OPEN, djinn="red", supply={"red": 1}).play("red b1").to_move is None
    assert position(OPEN, djinn="yellow", supply={"blue": 1}).play("blue a4").to_move is None


def test_a_random_turn_never_spoils_a_demand_with_its_extra_camel():
    game = position(
        """
        R1 .  ## B1 .  .  .  G2
        .  ## ## ## ## ## ## ##
        """,
        djinn="red",
    ).edit_player(1, extras=1)
    for seed in range(30):
        turn = game.rules.any_turn(game.table, game.hand(), Dice(str(seed)))
        assert game.play(turn).table.supply["red"] < 20


def test_a_ban_forbids_its_colour():
    with pytest.raises(Illegal, match=r"ban on red\. You could place: blue at"):
        position(OPEN, djinn="no red").play("blue a4, red b1")


def test_a_ban_is_lifted_when_no_other_colour_can_be_placed():
    game = position("B1 . R1 . . G2", djinn="no red")
    assert cell(game.play("blue b1, red d1"), "d1") == "r1"
    with pytest.raises(Incomplete):
        game.play("blue b1")


def test_the_one_camel_opening_beats_a_djinn():
    game = position(OPEN, djinn="three", camel_turns=0)
    assert game.play("red b1").table.quota == 3
    with pytest.raises(Illegal, match="takes 1 camel"):
        game.play("red b1, red c1, red a2")


def test_two_of_ten_nomads_are_dealt_face_up_and_only_those_that_suit_the_map():
    for board, unsuited in (("mountains", "river"), ("river", "mountain")):
        games = [new(Desert, seed=seed, map=board, modules="nomads") for seed in "abcd"]
        assert set(games[0].rules.setup.nomad_deck) == set(GOAL) - {unsuited}
        assert all(len(set(game.table.nomads)) == 2 for game in games)
        assert len({game.table.nomads for game in games}) > 1
    assert len(GOAL) == 10


def test_nomads_may_be_chosen():
    assert new(Desert, modules="nomads", nomads="rim, Long").table.nomads == ("rim", "long")


def nomad_game(*nomads):
    """Walled in below the diagram, and so on the rim: two leaders of seat 1, three of seat 2."""
    game = position(
        """
        R1 r1 .  .  .  .  .
        .  r1 ## B2 .  () .
        .  r1 r1 .  .  G2 .
        B1 .  .  .  .  .  .
        b1 .  .  .  .  .  G1
        """,
        river=[("b3", "c3"), ("d2", "e2"), ("f4", "f5")],
        enclosures=(
            Enclosure(1, "red", ("a2",)),
            Enclosure(1, "red", ("a3",)),
            Enclosure(2, "green", ("f1", "f2", "g1")),
        ),
        nomads=nomads,
    )
    game = game.edit_player(1, oases=1, water=(3,))
    return game.edit_player(2, oases=2, water=(1,), goods=1, extras=1, extras_spent=1)


@pytest.mark.parametrize(
    ("nomad", "values"),
    [
        ("oases", [1, 2]),
        ("river", [2, 1]),
        ("mountain", [3, 1]),
        ("rim", [5 + 2, 0 + 3]),
        ("palms", [0, 1]),
        ("water", [1, 4]),
        ("area", [2, 3]),
        ("enclosures", [2, 1]),
        ("long", [5, 1]),
        ("even", [1, 1]),
    ],
)
def test_the_table_shows_how_the_race_for_each_nomad_stands(nomad, values):
    assert nomad_game(nomad).table.races == [(nomad, GOAL[nomad], values)]


def test_the_even_nomad_looks_only_at_the_caravans_that_a_seat_has():
    game = position("G1 g1 B1 b1 Y1 y1 P1 p1 p1", players=5, nomads=("even",))
    assert game.table.races[0].values == [2, 1, 1, 1, 1]


def test_a_nomad_scores_ten_at_the_end_or_five_each_if_tied():
    game = nomad_game("long", "even")
    assert "long nomad" not in game.hand().points
    assert [final(game, seat).get("long nomad") for seat in (1, 2)] == [10, None]
    assert [final(game, seat).get("even nomad") for seat in (1, 2)] == [5, 5]


def test_a_nomad_tied_at_zero_pays_five_each():
    game = position(OPEN, nomads=("oases", "area"))
    for seat in (1, 2):
        assert final(game, seat) == final(position(OPEN), seat) | {
            "oases nomad": 5,
            "area nomad": 5,
        }
        assert game.table.merit("area nomad", seat) == "tied with 0"
