"""In the diagrams, columns b, d, f... sit half a hex lower."""

import pytest

from pbem.games.desert.state import Enclosure
from pbem.rules import Illegal
from tests.rules.games import cell, enclosed, position

CORNER = """
    {} {} R1 .  .
    .  .  .  .  .
    .  .  .  .  G2
"""
WALL = "red c2, red b2"  # With a3, this shuts a1, a2 and b1 in.


def corner(a1=".", b1="."):
    return position(CORNER.format(a1, b1), djinn="three")


def final(game, seat=1):
    return game.edit(to_move=None).hand(seat).points


def test_a_water_hole_is_taken_by_the_camel_placed_on_it():
    game = position("R1 ~2 ~3 ~1 . G2").play("red b1, red c1")
    assert (game.hand().water, game.hand().score, cell(game, "d1")) == ((2, 3), 5, "~1")


def test_an_oasis_scores_five_once_for_each_caravan():
    game = position("""
        R1 .  .  .  B1 .
        .  .  () .  .  .
        .  .  .  .  .  G2
    """)
    game = game.play("red b1, red b2")
    assert game.hand().points == {"oases": 5}
    game = game.play("green e3, green d2", "blue d1, red c3")
    assert game.scores == [10, 5]


def test_one_caravan_scores_each_oasis_that_it_reaches():
    game = position("""
        R1 .  .  () .  G2
        .  .  () .  .  .
    """)
    assert game.play("red b1, red c1").hand().points == {"oases": 10}


def test_the_board_edge_is_fence():
    game = position("""
        .  .  R1 .  .
        .  r1 r1 .  .
        .  .  .  .  G2
    """)
    assert enclosed(game.play("red a3, red d1")) == {"a1", "a2", "b1"}


def test_an_area_with_a_gap_is_not_enclosed():
    assert enclosed(corner().play(f"{WALL}, red d1")) == set()


def test_mountains_are_fence():
    game = position("""
        .  .  .  .  .  .
        .  ## ## .  .  .
        .  ## .  .  R1 .
        .  .  ## ## .  G2
        .  .  .  .  .  .
    """)
    assert enclosed(game.play("red d2, red d3")) == {"c3"}


def test_a_ring_of_camels_encloses_its_middle():
    game = position("""
        .  .  .  .  .
        .  r1 R1 r1 .
        .  r1 .  .  .
        .  .  .  .  G2
        .  .  .  .  .
    """)
    assert enclosed(game.play("red d3, red c4")) == {"c3"}


@pytest.mark.parametrize("intruder", ["B1", "B2"])
def test_any_other_camel_inside_spoils_an_enclosure(intruder):
    assert enclosed(corner(intruder).play(f"{WALL}, red a3")) == set()


def test_own_camel_of_another_colour_in_the_fence_spoils_an_enclosure():
    game = position("""
        .  .  R1 .  .
        .  .  .  .  .
        B1 .  .  .  G2
    """)
    assert enclosed(game.play("red c2, red b2")) == set()


@pytest.mark.parametrize("gap", ["()", "$3"])
def test_palms_and_bazaars_are_no_fence(gap):
    game = position(f"""
        .  .  R1 .  .
        .  .  .  .  .
        {gap} .  .  .  G2
        .  .  .  .  .
    """)
    assert enclosed(game.play("red c2, red b2")) == set()


def test_a_rival_beside_only_the_palm_spoils_an_enclosure():
    assert enclosed(position("R1 . . . () G2").play("red b1, red c1")) == set()


def test_an_enclosure_may_have_any_size():
    game = position("G2 . R1" + " ." * 23)
    assert len(enclosed(game.play("red d1, red b1"))) == 22


def test_only_regions_beside_the_new_camel_are_looked_at():
    assert enclosed(position(". R1 . . . G2").play("red c1, red d1")) == set()


def test_one_camel_can_close_two_regions():
    game = position(
        """
        ## R1 ## .  G2
        .  .  ## ## .
        ## ## .  ## .
        """,
        djinn="one",
    )
    assert [area.hexes for area in game.play("red b2").state.enclosures] == [("a2",), ("c3",)]


def test_nobody_places_inside_an_enclosure_not_even_its_owner():
    game = corner().play(f"{WALL}, red a3").edit(to_move=1)
    assert game.state.enclosures == (Enclosure(1, "red", ("a1", "a2", "b1")),)
    with pytest.raises(Illegal, match="inside an enclosed area"):
        game.play("red b1")


def test_the_first_camels_enclosure_binds_the_second():
    with pytest.raises(Illegal, match=r"second camel .* inside an enclosed area"):
        position(". . R1 . . G2").play("red b1, red a1")


def test_enclosed_water_is_taken_at_once_and_the_hexes_score_at_the_end():
    game = corner("~3", "~1").play(f"{WALL}, red a3")
    assert (game.hand().points, cell(game, "a1")) == ({"water": 4}, "..")
    assert final(game)["enclosed hexes"] == 3


def test_an_enclosed_palm_scores_as_an_oasis_but_not_as_a_hex():
    game = position("() . . R1 . . G2").play("red c1, red e1")
    assert (game.hand().points, final(game)["enclosed hexes"]) == ({"oases": 5}, 1)


def test_enclosing_a_palm_that_the_caravan_already_touches_scores_no_more():
    game = corner(b1="()").play(f"{WALL}, red a3")
    assert "b1" in enclosed(game)
    assert game.hand().score == 0


def test_an_enclosed_stocked_bazaar_does_not_score_as_a_hex():
    assert final(corner("$1").play(f"{WALL}, red a3"))["enclosed hexes"] == 2


RIVER = [("b1", "c1"), ("b1", "c2"), ("b2", "c2"), ("b2", "c3"), ("b3", "c3")]
BANKS = """
    R1 .  .  .  .
    .  .  .  .  .
    B1 .  .  .  G2
"""


def test_the_river_scores_five_when_two_pieces_of_a_caravan_face_each_other_across_it():
    assert position(BANKS, river=RIVER).play("red b1, red c1").hand().points == {"river": 5}


def test_the_river_scores_once_for_each_caravan():
    game = position(BANKS, river=RIVER).play("red b1, red c1").edit(to_move=1)
    assert game.play("red c2, red d1").hand().score == 5
    assert game.play("blue b3, blue c3").hand().score == 10


def test_a_leader_counts_as_a_piece_on_the_bank():
    game = position("R1 . . . G2", river=[("a1", "b1")])
    assert game.play("red b1, red c1").hand().points == {"river": 5}


def test_facing_another_caravan_across_the_river_scores_nothing():
    game = position("R1 . . B1 . G2", river=[("b1", "c1")])
    assert game.play("red b1, blue c1").hand().score == 0


def test_the_river_is_no_fence():
    game = position("R1 . . . . G2", river=[("d1", "e1")])
    assert enclosed(game.play("red b1, red c1")) == set()


def test_the_largest_caravan_of_each_colour_scores_ten_at_the_end():
    game = position("R1 r1 . . R2 . B1 . B2 b2")
    assert game.scores == [0, 0]
    assert final(game, 1)["largest red caravan"] == final(game, 2)["largest blue caravan"] == 10
    assert "largest blue caravan" not in final(game, 1)


def test_tied_caravans_score_five_each_and_a_lone_leader_counts():
    game = position("R1 r1 . R2 r2 . R3", players=3)
    assert [final(game, s).get("largest red caravan") for s in (1, 2, 3)] == [5, 5, None]
    assert [final(game, s).get("largest blue caravan") for s in (1, 2, 3)] == [5, 5, 5]


def test_the_final_score_is_the_sum_of_its_items_and_a_tie_stands():
    game = position("R1 ~2 . . G2 g2", supply={"red": 1}).edit_player(2, water=(1, 1))
    assert game.play("red b1").scores == [2 + 10 + 15, 2 + 10 + 15]


def test_rivals_see_how_many_chips_but_not_their_values():
    game = position("R1 ~2 ~3 () . G2").play("red b1, red c1")
    assert (game.table.players[0].chips, game.hand().score) == (3, 10)
    assert game.edit_player(1, water=(1, 1)).table == game.table
    assert "10 points" in game.news(1)
    assert "point" not in game.news(2)
    assert not game.rules.open_hands() and not game.rules.open_scores()


def test_open_scores_show_everything():
    game = position("R1 ~2 ~3 . G2", open_scores=True).play("red b1, red c1")
    assert "5 points" in game.news()
    assert game.rules.open_hands() and game.rules.open_scores()
