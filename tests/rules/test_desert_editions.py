"""A game that version 1 of the ruleset began keeps its rules."""

import msgspec
import pytest

from pbem.game.upgrade import read_setup
from pbem.games.desert import Desert
from pbem.rules import Illegal
from tests.rules.games import Game, position
from tests.rules.test_desert_modules import OPEN


def as_stored_by(version, game):
    setup = read_setup(msgspec.json.encode(game.rules.setup), version, Desert)
    return Game(Desert(setup), game.state).stored()


def test_a_demand_lapses_in_version_1_if_the_game_ends_with_camels_of_the_turn_unplaced():
    game = position(OPEN, djinn="red", supply={"blue": 1})
    assert "a4" in as_stored_by(1, game).table.growth(1)["blue"]
    assert as_stored_by(1, game).play("blue a4").to_move is None
    with pytest.raises(Illegal, match="would end the game"):
        as_stored_by(2, game).play("blue a4")
    with pytest.raises(Illegal, match="demands at least one red"):
        as_stored_by(1, position(OPEN, djinn="red", supply={"blue": 2})).play("blue a4, blue b3")


@pytest.mark.parametrize(("version", "points"), [(1, None), (2, 5)])
def test_a_count_of_zero_wins_no_nomad_in_version_1(version, points):
    game = as_stored_by(version, position(OPEN, nomads=("oases", "area"), to_move=None))
    assert game.hand().points.get("area nomad") == points
    assert bool(game.table.merit("area nomad", 1)) == bool(points)
