"""`check`, on states that a GM has edited."""

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.state import Enclosure, Player
from tests.rules.games import cell, new, position, race

DESERT = position("R1 r1 . . G2")


def check(game):
    game.rules.check(game.state)


def with_row(row):
    return DESERT.edit(board=(row + " ##" * 5, *DESERT.state.board[1:]))


def enclosing(*hexes, seat=1):
    return DESERT.edit(enclosures=(Enclosure(seat, "red", hexes),))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (DESERT.edit(board=DESERT.state.board[1:]), "has 4 rows, but the map 5"),
        (with_row("R1 r1 .. G2"), "row 1 needs 10 hexes"),
        (with_row("R1 r1 ~4 .. G2"), '"~4" at c1'),
        (with_row("R1 r1 r3 .. G2"), '"r3" at c1'),
        (with_row("R1 r1 ## .. G2"), '"##" at c1'),
        (with_row("R1 R1 .. .. G2"), "seat 1 has a wrong number of red leaders"),
        (with_row("r1 r1 .. .. G2"), "seat 1 has a wrong number of red leaders"),
        (with_row("R1 r1 g2 g2 G2"), "seat 1 is to move, but has no legal placement"),
        (DESERT.edit(players=(Player(),)), "players needs 2 entries"),
        (DESERT.edit(supply={"red": 3}), "supply needs each of"),
        (DESERT.edit(supply=DESERT.state.supply | {"red": 0}), "no legal placement"),
        (DESERT.edit(to_move=3), "a seat from 1 to 2"),
        (DESERT.edit(djinn="one"), "djinn cards do not match"),
        (DESERT.edit_player(1, last=("z9",)), '"z9" is not a playable hex'),
        (enclosing("f1"), '"f1" is not a playable hex'),
        (enclosing("b1"), "overlaps a camel"),
        (enclosing("d1", "d1"), "overlaps a camel or another enclosure"),
        (enclosing("d1", seat=7), "belongs to no caravan"),
        (race(0).edit(players=race(0, 0, 0).state.players), "players needs 2 entries"),
        (race(65), "a player is on 64"),
        (race(64), "a player is on 64"),
        (race(63).edit(to_move=None), "a player is on 64"),
        (race(0).edit(to_move=0), "a seat from 1 to 2"),
        (race(5).edit(asked=True), "cannot ride"),
        (race(6, cards=()).edit(asked=True), "cannot ride"),
    ],
)
def test_a_state_that_cannot_be_played_on_is_refused(game, cause):
    with pytest.raises(ValueError, match=cause):
        check(game)


def test_a_sound_desert_edit_is_played_on():
    game = with_row("R1 .. ~3 .. G2")
    check(game)
    assert game.play("red b1, red c1").hand().score == 3


def test_a_sound_timbuktu_edit_is_played_on():
    game = race(0).edit_player(1, field=63, camels=1)
    check(game)
    assert game.play("forward 1").to_move is None


def test_after_an_edit_of_the_turn_order_all_leaders_still_go_down_first():
    game = new(Desert).play("red a6").edit(to_move=1)
    check(game)
    for later in game.turns("any_turn"):
        if not later.table.placing_leaders:
            break
    assert (cell(later, "a6"), set(later.table.supply.values())) == ("R1", {22})
    assert later.table.quota == 1
