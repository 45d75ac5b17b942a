"""Retiring finished games."""

import json
import shutil

import pytest

from tests.engine.test_ratings import resign, table

RATINGS = {"Bob": 1516, "Ann": 1484}


@pytest.fixture
def over(dunes):
    dunes.skip(2)
    resign(dunes, "Ann")
    return dunes


def listed(club, flags=""):
    return {game["name"]: game["archived"] for game in json.loads(club.ok(f"list --json {flags}"))}


def test_only_a_finished_game_is_archived(dunes):
    assert "Only a finished game" in dunes.run("archive dunes").err
    assert "not archived" in dunes.run("unarchive dunes").err


def test_an_archived_game_leaves_the_lists_and_keeps_its_result_and_name(over, tmp_path_factory):
    over.gm("archive DUNES")
    assert (listed(over), listed(over, "--all")) == ({}, {"dunes": True})
    assert "dunes" not in over.ok("list") and "archived" in over.ok("list --all")
    assert table(over) == RATINGS and over.show()["winners"] == ["Bob"]
    assert "players: Ann, Bob; result: place 2" in over.reply("Ann", "games finished")
    over.file().unlink()
    assert over.run("new desert dunes --player bot --player bot").status == 1
    over.ok(f"site {(site := tmp_path_factory.mktemp('site'))}")
    assert "dunes" not in (site / "index.html").read_text()
    assert (site / "replays" / "dunes.html").exists()
    over.gm("unarchive dunes")
    assert listed(over) == {"dunes": False} and over.file().exists()


def test_a_game_whose_file_was_moved_away_is_retired(over):
    over.file().unlink()
    status = over.run("status")
    assert status.status == 1 and '"pbem archive dunes"' in status.out
    assert "Your mail is kept" in over.reply("Bob", "history")
    over.gm("archive dunes")
    assert "THE GAME SO FAR" in over.last("Bob") and "All is well" in over.ok("status")
    assert "1 of 1 game verified" in over.ok("verify")
    over.gm("announce dunes Thanks")
    assert not over.file().exists() and "archived" in over.run("revert dunes").err


def test_a_rewind_brings_an_archived_game_back(over):
    over.gm("archive dunes")
    over.file().unlink()
    over.gm("rewind dunes --to 1")
    assert listed(over) == {"dunes": False} and over.file().exists() and table(over) == {}
    over.play()


@pytest.mark.parametrize("is_archived_first", [False, True])
def test_a_restore_leaves_a_retired_game_retired(over, is_archived_first):
    lines = [f"backup {over.folder / 'b.tgz'}", "archive dunes"]
    for line in reversed(lines) if is_archived_first else lines:
        over.gm(line)
    over.file().unlink()
    over.gm(f"restore {over.folder / 'b.tgz'}")
    assert listed(over) == {} and not over.file().exists() and table(over) == RATINGS
    over.ok("status")


def test_a_lost_database_is_noticed_and_its_backup_has_the_archive(over):
    over.gm("archive dunes")
    over.ok(f"backup {over.folder / 'b.tgz'}")
    shutil.rmtree(over.folder / "data")
    assert "it lacks games that were played here (dunes)" in over.run("tick").err
    shutil.rmtree(over.folder / "games")
    over.gm(f"restore {over.folder / 'b.tgz'}")
    assert listed(over, "--all") == {"dunes": True} and table(over) == RATINGS
    assert over.file().exists()


@pytest.mark.parametrize("is_moved_away", [False, True])
def test_forgetting_reaches_an_archived_game_and_the_kept_ratings(over, is_moved_away):
    over.gm("archive dunes")
    if is_moved_away:
        over.file().unlink()
    over.gm("forget ann@rig.test --yes")
    over.tick()
    stored = [*over.file().parent.iterdir(), *(over.folder / "data").glob("pbem.sqlite*")]
    assert [path for path in stored if b"ann@rig.test" in path.read_bytes()] == []
    assert over.file().exists() != is_moved_away and table(over)["Bob"] == 1516
    over.ok("verify")
