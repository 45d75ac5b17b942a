import re

import pytest

from pbem.games.desert.grid import grid_of
from pbem.games.desert.maps import Map
from pbem.rules import Dice, Illegal, Incomplete
from tests.rules.games import cell, position
from tests.rules.plain import touching

OPEN = """
    R1 .  .  .  .  R2
    .  .  .  .  .  .
    B1 .  .  .  .  G2
    .  .  .  .  .  .
"""


def test_columns_b_d_f_sit_half_a_hex_lower():
    grid = grid_of(Map(("....",) * 4))

    def beside(name):
        return " ".join(grid.names(grid.around(grid.bit[name]) & grid.land))

    assert beside("a2") == "a1 a3 b1 b2"
    assert beside("b2") == "a2 a3 b1 b3 c2 c3"


@pytest.mark.parametrize(("width", "height"), [(26, 40), (26, 1), (1, 40), (25, 2)])
def test_no_hex_touches_one_across_the_edge_of_the_board(width, height):
    grid = grid_of(Map(("." * width,) * height))
    for name, bit in grid.bit.items():
        assert set(grid.names(grid.around(bit) & grid.land)) == touching(name) & grid.bit.keys()


def test_a_turn_is_two_camels_of_any_colours_from_the_supply():
    game = position(OPEN).play("red b1, blue a4")
    assert (cell(game, "b1"), cell(game, "a4"), game.to_move) == ("r1", "b1", 2)
    assert (game.table.supply["red"], game.table.supply["blue"]) == (19, 19)


def test_camels_are_resolved_one_at_a_time_so_the_second_may_build_on_the_first():
    assert cell(position(OPEN).play("red b1, red c1"), "c1") == "r1"
    with pytest.raises(Illegal, match=r"first camel \(red c1\) would not touch your red caravan"):
        position(OPEN).play("red c1, red b1")


def test_a_third_camel_is_refused():
    with pytest.raises(Illegal, match=r"third camel .* one too many: this turn takes 2 camels"):
        position(OPEN).play("red b1, red c1, red a2")


def test_a_camel_must_touch_its_owners_caravan_of_its_own_colour():
    with pytest.raises(Illegal, match=r"Your blue caravan can grow to: a2, a4, b2, b3\."):
        position(OPEN).play("blue b1, red a2")


def test_a_camel_may_not_touch_a_rivals_caravan_of_its_colour():
    game = position("""
        R1 .  .  R2
        .  .  .  .
    """)
    with pytest.raises(Illegal, match=r"second camel .* would touch \{2\}'s red caravan at d1"):
        game.play("red b1, red c1")


def test_a_camel_may_touch_a_rivals_caravan_of_another_colour():
    assert cell(position("R1 . . G2 .").play("red b1, red c1"), "c1") == "r1"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("c2", "stand on a mountain"),
        ("b2", "stand on a palm"),
        ("d2", "stand on a bazaar"),
        ("b3", "stand on {2}'s green caravan"),
        ("c3", "stand on {1}'s red caravan"),
        ("h3", "be off the board"),
        ("z99", "be off the board"),
    ],
)
def test_a_camel_never_stands_on_a_mountain_a_palm_a_camel_or_a_stocked_bazaar(name, fault):
    game = position("""
        .  .  .  .  .
        .  () ## $1 .
        .  G2 R1 .  .
        .  .  .  .  .
    """)
    with pytest.raises(Illegal, match=re.escape(fault)):
        game.play(f"red {name}, red c4")


def test_with_five_players_a_seat_has_no_camels_of_the_colour_it_lacks():
    with pytest.raises(Illegal, match="your seat has no red leader"):
        position("G1 . . .", players=5).play("red b1")


def test_there_is_no_passing():
    game = position(OPEN)
    with pytest.raises(Incomplete, match=r"takes 2 camels, and your mail has 1.*red at a2"):
        game.play("red b1")
    with pytest.raises(Incomplete, match="your mail has 0"):
        game.rules.apply(game.state, [], Dice(""))


def test_a_turn_is_short_when_no_further_camel_is_legal():
    game = position("R1 . G2 . .")
    assert game.play("red b1").to_move == 2
    with pytest.raises(Illegal, match="No further camel is legal"):
        game.play("red b1, red d1")


def test_a_player_with_no_legal_placement_is_skipped():
    game = position("R1 . . . . G3", players=3).play("red b1, red c1")
    assert game.to_move == 3
    assert "{2} has no legal placement and is skipped" in game.news()


def test_a_skipped_seat_uses_up_its_short_opening():
    game = position("R1 . . . . G3", players=3, camel_turns=0)
    game = game.play("red b1")
    assert (game.to_move, game.state.camel_turns, game.table.quota) == (3, 2, 2)


def test_the_game_ends_if_nobody_can_place():
    game = position("R1 . . G2").play("red b1, red c1")
    assert game.to_move is None
    with pytest.raises(Illegal, match="game is over"):
        game.play("red a2")


def test_the_last_camel_of_a_colour_ends_the_game_at_once_and_scores():
    game = position("R1 ~3 . . B1 . G2", supply={"red": 1})
    end = game.play("red b1")
    assert (end.to_move, end.hand().points["water"]) == (None, 3)
    assert game.play("blue d1, red b1").to_move is None
    with pytest.raises(Illegal, match="comes too late"):
        game.play("red b1, blue d1")


def test_a_refused_turn_leaves_the_position_as_it_was():
    game = position("R1 ~3 . . . G2")
    with pytest.raises(Illegal):
        game.play("red b1, red e1")
    assert game.play("red b1, red c1").hand().water == (3,)


def test_a_preview_takes_part_of_a_turn_and_does_not_pass_play_on():
    game = position("R1 ~3 . . . G2").preview("red b1")
    assert (cell(game, "b1"), game.to_move, game.hand().score) == ("r1", 1, 3)
    assert "not complete yet" in game.news()


def test_a_preview_refuses_what_a_turn_would():
    with pytest.raises(Illegal, match="would not touch"):
        position(OPEN).preview("red d4")
    with pytest.raises(Illegal, match="djinn demands"):
        position(OPEN, djinn="blue").preview("red b1, red c1")


def test_a_preview_of_the_last_camel_shows_no_final_scores():
    game = position(OPEN, supply={"red": 1}).preview("red b1")
    assert (game.to_move, game.scores) == (1, [0, 0])
    assert "would end the game" in game.news()


def test_a_preview_calls_no_djinn():
    game = position("R1 . . () . G2", djinn_deck=("one", "three")).preview("red b1, red c1")
    assert (game.hand().score, game.table.djinn, game.revealed) == (5, None, False)
    assert "djinn" not in game.news(1)
