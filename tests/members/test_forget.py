"""Forgetting someone leaves no byte of them in the data and games folders."""

import gzip
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from unittest.mock import patch

import pytest

from pbem.server.fetch import fetch_mail
from pbem.server.server import Server
from pbem.text.traces import Traces
from tests.club import Clock, Club, typed_mail
from tests.store.test_formats import FIXTURES, unpack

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
    [
        "server.copies._reworded",
        "server.copies.write_backup",
        "store.erasures.Erasures.sweep",
        "store.erasures.Erasures.wipe",
    ],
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
    monkeypatch.setattr("pbem.store.wiping._WAIT_FOR_READERS", 1)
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
    club.gm(f"restore {club.folder / 'old.tar.gz'} --discard-newer")
    assert left_in(club) == set() and len(club.mails(ZOE)) == before
    assert club.mover("race") == "Bob"


def kept(club, pattern):
    return sorted((club.folder / "data" / "kept").glob(pattern))


@pytest.mark.parametrize("pattern", ["before-restore-*", "pbem.format-*"])
def test_a_kept_copy_loses_her_and_nothing_else(club, tmp_path, pattern):
    (copy,) = kept(club, pattern)
    log = club.show("won")["log"]
    club.gm(f"forget {ZOE}")
    assert kept(club, pattern) == [copy] and copy.stat().st_mode & 0o777 == 0o600
    other = Outside(tmp_path / "other", club.clock)
    if copy.suffix == ".gz":
        other.gm(f"restore {copy}")
    else:
        (other.folder / "data").mkdir()
        shutil.copy(copy, other.folder / "data" / "pbem.sqlite")
        shutil.copytree(club.folder / "games", other.folder / "games")
    assert other.show("won")["players"] == ["Former member", "Bob"]
    assert [turn["orders"] for turn in other.show("won")["log"]] == [t["orders"] for t in log]
    assert other.show("other")["players"] == ["Bob", "Cy"]
    other.ok("verify")
    assert left_in(other) == set() and not other.mails(ZOE)


def test_the_only_copy_of_other_peoples_games_outlives_her(club):
    club.new("timbuktu", "late", "Dee Eve")
    club.skip(3, "late")
    turn, before = club.turn("late"), kept(club, "before-restore-*")
    club.deliver(typed_mail(ZOE, "say unread in my secret garden", club.last(ZOE, "race")))
    club.deliver(typed_mail("Dee", "say Who is Xanthe?", club.last("Dee", "late")))
    with closing(Server(club.config)) as server:
        fetch_mail(server, server.clock())
    club.gm(f"restore {club.folder / 'old.tar.gz'} --discard-newer")
    (copy,) = set(kept(club, "before-restore-*")).difference(before)
    club.reply(ZOE, "yes", club.write(ZOE, "forget me"))
    assert left_in(club) == set()
    club.gm(f"restore {copy} --discard-newer")
    assert club.turn("late") == turn and left_in(club) == set()
    club.ok("verify")


def test_a_database_of_the_first_release_is_rewritten_too(tmp_path, clock):
    club = Club(tmp_path, clock)
    unpack(club, FIXTURES / "format-1")
    club.tick()
    club.gm("forget ann@rig.test")
    (copy,) = kept(club, "pbem.format-1.*")
    assert b"ann@rig.test" not in copy.read_bytes()
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*) FROM files").fetchone() == (2,)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("data/kept/before-restore-1-abcd.tar.gz", gzip.compress(bytes(range(256)) * 9)[:99]),
        ("data/kept/pbem.format-1.abcdef.sqlite", f"damaged {ZOE}".encode()),
        ("data/kept/notes.txt", f"Bob owes {ZOE} a game".encode()),
        ("games/members.yaml", f"- {ZOE}\n- bob@rig.test\n".encode()),
    ],
    ids=["cut backup", "damaged database", "notes", "list"],
)
def test_a_file_that_cannot_be_rewritten_stays_and_the_gm_is_told(club, name, data):
    (path := club.folder / name).write_bytes(data)
    club.gm(f"forget {ZOE}")
    assert path.read_bytes() == data and path.name in club.run("status").out
    assert any("may still be in the file" in mail for mail in club.mails("gm"))
    path.unlink()
    assert left_in(club) == set()


def test_a_copy_of_a_game_verifies_whatever_its_players_were_called(tmp_path, clock):
    club = Club(tmp_path, clock)
    seats = "--player 'red <r@rig.test>' --player 'blue <b@rig.test>'"
    club.gm(f"new desert dunes {seats} --player 'red Fox <f@rig.test>'")
    club.skip(8)
    (club.folder / "games" / "old").mkdir()
    copy = shutil.copy(club.file(), club.folder / "games" / "old")
    for address in ("r@rig.test", "b@rig.test"):
        club.gm(f"forget {address}")
    assert "verified" in club.ok(f"verify {copy}")
    text = (club.folder / "games" / "old" / "dunes.yaml").read_text()
    assert "red Fox" in text and "r@rig.test" not in text and "Former member2" in text


def test_anothers_question_that_only_names_her_can_still_be_answered(club):
    question = club.write("gm", "announce other We shall miss Xanthe")
    ban = club.write("gm", "ban Xanthe")
    club.gm(f"forget {ZOE}")
    assert left_in(club) == set()
    club.reply("gm", "yes", question)
    assert "We shall miss Former member" in club.last("Cy")
    assert "is banned" not in club.reply("gm", "yes", ban)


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
