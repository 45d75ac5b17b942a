"""Forgetting someone leaves no byte of them in the data and games folders."""

import gzip
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from unittest.mock import patch

import pytest

from pbem.text.traces import Traces
from tests.club import Clock, Club, typed_mail

ZOE, ALIAS = "zq.private@rig.test", "zq.office@work.test"
TRACES = ["zq.private", "zq.office", "Quillon", "Xanthe", "Zedda", "my secret garden"]


class Outside(Club):
    """Its Maildirs stand for the provider's and the players' mailboxes, so they lie elsewhere."""

    def __init__(self, folder, clock):
        super().__init__(folder, clock)
        self.configure(maildir=str(folder / "boxes"))

    def maildir(self, name):
        return self.folder / "boxes" / super().maildir(name).name


def found_in(*folders):
    found = set()
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        with suppress(FileNotFoundError):  # A running server renames its drafts.
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            found |= {
                (path.name, trace) for trace in TRACES if trace.lower().encode() in data.lower()
            }
    return found


def left_in(club):
    return found_in(club.folder / "data", club.folder / "games")


def say(club, name, text, game=None):
    club.deliver(typed_mail(name, text, club.last(name, game)))
    club.tick()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """She has won, watched, been replaced, changed her name, chatted, and is to move."""
    clock = Clock()
    with patch("time.time", clock.time):
        club = Outside(tmp_path_factory.mktemp("club"), clock)
        for game, name in (("won", "Zoë Quillon"), ("left", "Zedda"), ("race", "Zoë Quillon")):
            seats = f"--player '{name} <{ZOE}>' --player bob@rig.test"
            club.gm(f"new timbuktu {game} {seats} --seed test")
        club.new("timbuktu", "other", "Bob Cy")
        club.skip(6, "won")
        say(club, "Bob", "resign", "won")
        say(club, "Bob", "yes")
        club.gm("replace left Zedda Cy")
        club.gm(f"announce other Ask Zoë Quillon at {ZOE.upper()}.")
        say(club, ZOE, f"set alias {ALIAS}\nset name Xanthe\nwatch other", "race")
        say(club, ZOE, "say Come to my secret garden", "race")
        say(club, ZOE, "gm The key to my secret garden is lost")
        say(club, ZOE, "create timbuktu later players=3 bob@rig.test")
        say(club, "Bob", "say Hello Xanthe", "race")
        club.write(ALIAS, "help")
        club.write("zq.private+tag@rig.test", "help")
        club.gm("tournament timbuktu cup --format league --player Xanthe --player Bob --player Cy")
        club.gm("open timbuktu table --seats 3 --player Xanthe")
        club.ok("archive won")
        (club.folder / "games" / "old").mkdir()
        shutil.copy(club.file("won"), club.folder / "games" / "old")
        club.file("race").write_text(f"# Xanthe's game\n{club.file('race').read_text()}")
        club.ok(f"backup {club.folder / 'old.tar.gz'}")
        club.gm("resend race")
        club.gm(f"restore {club.folder / 'old.tar.gz'}")
        kept = club.folder / "data" / "kept"
        shutil.copy(club.folder / "data" / "pbem.sqlite", kept / "pbem.format-2.abcdef.sqlite")
    assert {trace for _, trace in left_in(club)} == set(TRACES)
    return club.folder


@pytest.fixture
def club(built, tmp_path, clock):
    return Outside(shutil.copytree(built, tmp_path / "club"), clock)


def test_the_gms_forget_leaves_no_byte_and_games_go_on(club):
    rating = club.write("Bob", "ratings timbuktu").words.partition("Bob")[2][:20]
    club.ok("announce race Xanthe is leaving")  # This mail has yet to leave.
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as serving:
        serving.execute("SELECT count(*) FROM people").fetchall()  # So the log file stays.
        club.ok("forget Xanthe")
        assert left_in(club) == set()
    club.tick()
    assert any("Former member is leaving" in mail for mail in club.mails("Bob"))
    assert (club.show("race")["players"], club.mover("race")) == (["Bot", "Bob"], "Bob")
    assert club.show("won")["players"] == ["Former member", "Bob"]
    ratings = club.write("Bob", "ratings timbuktu")
    assert rating in ratings and "Former member" not in ratings
    for game in ("won", "left", "race", "other"):
        club.ok(f"verify {game}")
    table = json.loads(club.ok("standings cup --json"))["table"]
    assert sorted(row["player"] for row in table) == ["Bob", "Cy", "Former member"]
    club.play(1, "race")
    club.ok("status")
    assert [each["name"] for each in json.loads(club.ok("members --json"))] == ["Bob", "Cy"]
    club.ok(f"site {club.folder / 'site'}")
    assert found_in(club.folder / "site") == left_in(club) == set()


def test_forget_me_asks_says_farewell_and_lets_her_start_afresh(club):
    question = club.reply(ZOE, "Forget me.", club.last(ZOE, "race"))
    assert "erased here for good" in question and "race. If you only" in question
    assert club.show("race")["players"] == ["Xanthe", "Bob"]
    assert "the last mail" in club.reply(ZOE, "yes")
    assert left_in(club) == set()
    club.gm(f"invite {ZOE}")
    assert "invites you" in club.last(ZOE)


def test_the_gms_own_mails_about_it_go_too(club):
    club.deliver(typed_mail("gm", "yes", club.write("gm", f"forget {ZOE}")))
    club.tick()
    assert any("They are forgotten" in mail for mail in club.mails("gm"))
    assert left_in(club) == set()


@pytest.mark.parametrize(
    "step",
    ["server.erase._reword_copy", "store.erasures.Erasures.sweep", "store.erasures.Erasures.wipe"],
)
def test_the_next_pass_finishes_what_a_crash_began(club, step):
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as serving:
        serving.execute("SELECT count(*) FROM people").fetchall()
        with patch(f"pbem.{step}", side_effect=SystemExit(137)):
            assert club.run(f"forget {ZOE}").status == 137
        assert left_in(club)
        club.tick()
        assert left_in(club) == set()


def test_it_is_erased_while_serve_runs(built, tmp_path):
    club = Outside(shutil.copytree(built, tmp_path / "club"), None)
    club.ok("answer Bob Ready?")
    with club.spawn("serve", stderr=subprocess.PIPE) as server:
        try:
            assert any("to bob@rig.test: sent" in line for line in server.stderr)
            assert "Warning" not in club.run(f"forget {ZOE}").err
            assert any("to bob@rig.test: sent" in line for line in server.stderr)
            assert left_in(club) == set()
        finally:
            server.terminate()
            server.communicate()


def test_a_reader_only_delays_the_emptying_of_the_log(club, monkeypatch):
    monkeypatch.setattr("pbem.store.erasures._WAIT_FOR_READERS", 1)
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM people").fetchall()
        assert "some traces are left" in club.run(f"forget {ZOE}").err
        reader.rollback()
        club.tick()
        assert left_in(club) == set()


def test_a_restore_forgets_her_again(club):
    club.gm(f"forget {ZOE}")
    before = len(club.mails(ZOE))
    club.gm(f"restore {club.folder / 'old.tar.gz'}")
    assert left_in(club) == set() and len(club.mails(ZOE)) == before
    assert club.mover("race") == "Bob"


def test_a_damaged_game_refuses_it_whole(club):
    club.file("left").write_text("damaged")
    result = club.run(f"forget {ZOE}")
    assert result.status == 1 and "left is on hold" in result.err
    assert club.show("race")["players"] == ["Xanthe", "Bob"]


def test_claiming_anothers_address_as_an_alias_erases_nothing_of_theirs(club):
    say(club, ZOE, "set alias bob@rig.test")
    club.gm(f"forget {ZOE}")
    assert club.show("other")["players"] == ["Bob", "Cy"]
    club.play(1, "other")


def test_forget_it_is_no_command(dunes):
    dunes.gm("replace dunes Bob gm@rig.test")
    for name in ("Ann", "gm"):
        mail = dunes.reply(name, "forget it")
        assert "Not done" not in mail and "Please confirm" not in mail


def test_only_whole_names_and_addresses_are_traces():
    traces = Traces(["kim@x.test"], ["Kim", "Jo Öz"], "gone@x.invalid", spared=["Kim Lee"])
    kept = "Kim Lee, Kimberly, kim, akim@x.test, kim@x.test.org, "
    assert traces.removed(f"{kept}Kim's, Jo\n Öz, <KIM@x.test>.") == (
        f"{kept}Former member's, Former member, <gone@x.invalid>."
    )
