"""What each release has stored opens and plays on. benchmarks/freeze.py writes a sample."""

import tarfile
from pathlib import Path

import pytest
import yaml

from pbem.game import file, view
from pbem.game.record import FORMAT
from tests.club import Mail

FIXTURES = Path(__file__).with_name("fixtures")
FROZEN = sorted(path.name for path in FIXTURES.glob("format-*"))


@pytest.fixture(scope="module", params=FROZEN)
def folder(request):
    return FIXTURES / request.param


def unpack(club, folder):
    with tarfile.open(folder / "backup.tar.gz") as archive:
        for entry in archive:
            path = club.folder / ("" if "/" in entry.name else "data") / entry.name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(archive.extractfile(entry).read())


def kept(club, pattern):
    return [path.read_bytes() for path in (club.folder / "data" / "kept").glob(pattern)]


@pytest.mark.parametrize("name", ["desert", "timbuktu"])
def test_frozen_games_replay_to_their_scores(club, folder, name):
    path = folder / f"{name}.yaml"
    assert "verified" in club.ok(f"verify {path}")
    game = view.as_json(file.load(path.read_bytes(), name), None, everything=False)
    assert yaml.safe_load((folder / "results.yaml").read_text())[name] == {
        "turn": game["turn"],
        "winners": game["winners"],
        "scores": [hand.get("score", hand.get("field")) for hand in game["hands"].values()],
    }


@pytest.mark.parametrize("way", ["restore", "open"])
def test_the_frozen_backup_and_its_database_open_whole(club, folder, way):
    if way == "restore":
        club.ok(f"restore {folder}/backup.tar.gz")
    else:
        unpack(club, folder)
    club.tick()
    assert 'The GM announces: "Still queued"' in club.mails("Bob")[0]
    club.reply("Ann", club.hint(), Mail((folder / "turn.eml").read_bytes()))
    assert "Turn 4, Bob (queued)" in club.last("Ann") and "CET" in club.last("Ann")
    answer = club.reply("Ann", "ratings timbuktu\ngames")
    assert "No. 1," in answer and "Game: open" in answer
    assert "2 of 2 games verified" in club.ok("verify")
    if folder.name != "format-1":  # Its open questions are in test_upgrade.py.
        club.reply("gm", "yes", Mail((folder / "question.eml").read_bytes()))
        assert 'The GM announces: "Confirmed"' in club.last("Bob")


def test_a_game_of_format_1_is_restamped_when_it_is_opened_and_copies_are_kept(club):
    unpack(club, FIXTURES / "format-1")
    old = club.file().read_bytes()
    assert old.startswith(b"format: 1\n")
    before = club.show(more="--all")
    assert club.file().read_text().startswith("format: 2\n")
    assert kept(club, "dunes.*.yaml") == [old] and len(kept(club, "pbem.format-1.*.sqlite")) == 1
    assert club.show(more="--all") == before and "verified" in club.ok("verify dunes")


def test_a_file_of_format_1_is_restamped_when_it_is_adopted_and_a_copy_is_kept(club):
    club.tick()
    with tarfile.open(FIXTURES / "format-1" / "backup.tar.gz") as archive:
        club.file().write_bytes(old := archive.extractfile("games/dunes.yaml").read())
    club.ok("adopt dunes")
    assert club.file().read_text().startswith("format: 2\n") and kept(club, "*.yaml") == [old]


def test_todays_format_has_a_frozen_sample():
    assert f"format-{FORMAT}" in FROZEN
