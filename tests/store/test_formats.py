"""What each release has stored opens and plays on. benchmarks/freeze.py writes a sample."""

import json
import os
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from pbem.match import file, view
from pbem.rules.registry import ruleset_names
from pbem.store.store import DATABASE
from tests.club import JUDGE, Mail, typed_mail
from tests.formats import EXTRAS, TODAY

FIXTURES = Path(__file__).parents[1] / "fixtures"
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


def test_an_older_alert_about_a_late_player_ends_with_their_turn(club):
    unpack(club, FIXTURES / "format-2-database-3")
    with closing(sqlite3.connect(club.folder / "data" / DATABASE)) as db, db:
        late = "json_set(CAST(owed AS TEXT), '$[0].clock.stage', 'waiting')"
        db.execute(f"UPDATE games SET owed = CAST({late} AS BLOB) WHERE name = 'dunes'")
        db.execute("INSERT INTO alerts VALUES ('waiting:dunes', 'Ann is late.', 0)")
    assert "Ann is late." in club.run("status").out
    club.skip(1)
    assert "Ann is late." not in club.run("status").out


def test_mail_that_waited_for_days_during_an_upgrade_is_not_old(club, folder):
    unpack(club, folder)
    club.deliver(typed_mail("Zoe", "help"))
    [waiting] = club.maildir(JUDGE).glob("new/*")
    os.utime(waiting, (club.clock.now, club.clock.now))
    club.wait("5d", step="5d")
    assert len(club.mails("Zoe")) == 1


def test_a_game_of_format_1_is_restamped_when_it_is_opened_and_copies_are_kept(club):
    unpack(club, FIXTURES / "format-1")
    old = club.file().read_bytes()
    assert old.startswith(b"format: 1\n")
    before = club.show(more="--all")
    assert club.file().read_text().startswith("format: 3\n")
    assert kept(club, "dunes.*.yaml") == [old] and len(kept(club, "pbem.format-1.*.sqlite")) == 1
    assert club.show(more="--all") == before and "verified" in club.ok("verify dunes")


def test_a_file_of_format_1_is_restamped_when_it_is_adopted_and_a_copy_is_kept(club):
    club.tick()
    with tarfile.open(FIXTURES / "format-1" / "backup.tar.gz") as archive:
        club.file().write_bytes(old := archive.extractfile("games/dunes.yaml").read())
    club.ok("adopt dunes")
    assert club.file().read_text().startswith("format: 3\n") and kept(club, "*.yaml") == [old]


def test_todays_format_has_a_frozen_sample():
    assert TODAY in FROZEN, "Run python -m benchmarks.freeze."
    assert {"desert", "timbuktu", "umpired", *EXTRAS} == set(ruleset_names())


@pytest.fixture(params=sorted(FIXTURES.glob("format-*/extras")), ids=lambda path: path.parent.name)
def extras(request):
    for engine in ("chess", "pyspiel"):
        pytest.importorskip(engine)
    return request.param


def test_frozen_games_of_the_extras_replay_to_their_winners(club, extras):
    for name, winners in yaml.safe_load((extras / "winners.txt").read_text()).items():
        assert "verified" in club.ok(f"verify {extras / name}.yaml")
        match = file.load((extras / f"{name}.yaml").read_bytes(), name)
        assert match.over and [match.names[seat] for seat in match.winners] == winners


def test_a_frozen_organised_club_opens_whole(club, extras):
    club.clock.now += 60  # A database that was made at the same moment would count as the same.
    club.ok(f"restore {extras.parent}/organised.tar.gz")
    club.wait("14h")
    assert '"round": 1' in club.ok("standings cup --json")
    assert '"banned"' in club.ok("members --json")
    assert "old" not in club.ok("list") and "old" in club.ok("list --all")
    assert club.show("bids", "--all")["sealed"] == {"Ann": "bid 7"}
    assert any("Kept for the digest" in mail for mail in club.mails("Cy"))
    assert "20 Mar 2026" in club.reply("Cy", "vacation")
    club.reply("Bob", "offer draw", club.last("Bob", "board"))
    assert club.show("board")["result"] == "draw"


@pytest.mark.parametrize(
    "sample", sorted(FIXTURES.glob("format-*/cup.tournament")), ids=lambda p: p.parent.name
)
def test_a_frozen_tournament_file_brings_its_tournament_back(club, sample):
    club.new("timbuktu", "cup-1a", "Bob Cy")
    (club.folder / "games" / ".cup.tournament").write_bytes(sample.read_bytes())
    club.wait("1h")
    standings = json.loads(club.ok("standings cup --json"))
    assert standings["games"] == ["cup-1a"] and len(standings["table"]) == 3


@pytest.mark.parametrize(
    "backup", sorted(FIXTURES.glob("format-*/season.tar.gz")), ids=lambda p: p.parent.name
)
def test_a_frozen_season_opens_whole(club, backup):
    pytest.importorskip("chess")
    club.clock.now += 25 * 3600
    club.gm(f"restore {backup}")
    assert "4 of 4 games verified" in club.ok("verify")
    assert [club.show(name)["winners"] for name in ("ruled", "won")] == [["Di"], ["Eve"]]
    assert '"rating": 1516' in club.ok("ratings chess --json")
    orders = json.loads(club.ok("orders war --json"))
    assert orders["orders"] == {"Eve": "Sail   north"} and len(orders["rolls"]) == 1
    club.gm("move banked --as Ann e4")
    game = club.show("banked")
    assert game["log"][-1]["orders"] == "c5" and game["banks"]["Bob"] == 33 * 86400
    assert "daily" in club.confirmed("Di", "set")
