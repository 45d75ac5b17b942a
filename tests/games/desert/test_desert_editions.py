"""A game keeps the rules of the version that began it."""

import tarfile

import msgspec
import pytest
import yaml

from pbem.games.desert import Desert
from pbem.match.upgrade import read_setup
from pbem.rules import Illegal
from tests.games.desert.test_desert_modules import OPEN
from tests.notify.test_mails import parts
from tests.rules.games import ROOT, Game, new, position

STORED = ROOT / "tests" / "fixtures" / "desert-2"
RESULTS = yaml.safe_load((STORED / "results.yaml").read_text())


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


@pytest.mark.parametrize("name", RESULTS)
def test_a_game_that_version_2_finished_verifies_and_keeps_its_scores(club, name):
    """Never write these files again: they also pin where `leaders=auto` puts the leaders."""
    path = club.file(name)
    path.parent.mkdir()
    with tarfile.open(STORED / "games.tar.xz") as archive:
        path.write_bytes(archive.extractfile(f"{name}.yaml").read())
    assert f"{name} verified" in club.ok(f"verify {path}")
    club.ok(f"adopt {name}")
    assert {who: hand["score"] for who, hand in club.show(name)["hands"].items()} == RESULTS[name]


def test_only_a_game_of_version_1_is_told_that_zero_wins_no_nomad():
    game = new(Desert, modules="nomads")
    for version in (1, 2):
        text, html, _ = parts(as_stored_by(version, game))
        for part in (text, html):
            assert ("a count of zero wins no nomad" in part) == (version == 1)
