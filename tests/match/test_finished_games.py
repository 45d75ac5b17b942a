"""Games that the first release finished still verify, and keep their results.

benchmarks/finished_games.py wrote them. Never write them again: add a folder for a later release.
"""

import tarfile
from pathlib import Path

import pytest
import yaml

FINISHED = Path(__file__).parents[1] / "fixtures" / "finished"
RESULTS = yaml.safe_load((FINISHED / "results.yaml").read_text())


@pytest.fixture(scope="module")
def files():
    with tarfile.open(FINISHED / "games.tar.xz") as archive:
        return {Path(entry.name).stem: archive.extractfile(entry).read() for entry in archive}


def test_every_file_has_a_result(files):
    assert list(files) == list(RESULTS)


@pytest.mark.parametrize("name", RESULTS)
def test_a_finished_game_verifies_and_keeps_its_result(club, files, name):
    path = club.file(name)
    path.parent.mkdir()
    path.write_bytes(files[name])
    verdict = club.ok(f"verify {path}")
    assert f"{name} verified" in verdict
    assert ("edited the position" in verdict) == name.endswith("-edited")
    assert path.read_bytes() == files[name]

    club.ok(f"adopt {name}")
    game = club.show(name)
    points = "score" if game["ruleset"] == "desert" else "field"
    scores = {player: hand[points] for player, hand in game["hands"].items()}
    assert game["over"]
    assert {"turn": game["turn"], "winners": game["winners"], "scores": scores} == RESULTS[name]
