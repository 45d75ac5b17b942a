"""Real processes that are killed, run side by side, or run out of disk."""

import itertools
import resource
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from pbem.match import file
from tests.club import typed_mail
from tests.provider import waits_for
from tests.soak import soak


def doomed(club, step, line):
    """Where the process died, or None if it ran to its end."""
    program = [sys.executable, "-m", "tests.doomed", str(step)]
    with club.spawn(line, program, stdout=subprocess.PIPE) as process:
        where = process.stdout.read().strip()
    assert process.returncode in (0, -signal.SIGKILL)
    return where if process.returncode else None


def distinct(club, name):
    return len({mail.id for mail in club.mails(name)})


@pytest.mark.slow
def test_a_kill_at_every_step_of_a_mailed_turn(live):
    live.new()
    deaths = []
    for turn in itertools.count(1):
        mover = live.mover()
        live.deliver(typed_mail(mover, orders := live.hint(), live.last(mover)))
        if (where := doomed(live, turn, "tick")) is None:
            break
        deaths.append(where)
        assert file.load(live.file().read_bytes(), where).turn in (turn - 1, turn)
        live.tick()
        log = file.load(live.file().read_bytes(), where).game.log
        assert (len(log), log[-1].orders) == (turn, orders), where
        assert distinct(live, "Ann") == distinct(live, "Bob") == turn + 1, where
    kinds = {
        "before commit",
        "after commit",
        "after fsync",
        "after replace",
        "after send",
        "after move",
    }
    assert set(deaths) == kinds
    assert "All is well" in live.ok("status") and not (live.folder / "data" / "kept").exists()


@pytest.mark.slow
def test_a_kill_at_every_step_of_a_gms_move(live):
    live.new()
    for step in itertools.count(1):
        before = live.turn()
        where = doomed(live, step, f"move dunes --as {live.mover()} '{live.hint()}'")
        live.tick()
        assert live.turn() in (before, before + 1)
        assert distinct(live, "Ann") == distinct(live, "Bob") == live.turn() + 1
        assert file.load(live.file().read_bytes(), "the file").turn == live.turn()
        if where is None:
            break
    assert 0 < live.turn() < step


@pytest.mark.slow
def test_a_short_soak(live):
    assert soak(live, kills=15, seed=1)["turns"] >= 6


def test_a_mail_that_keeps_crashing_the_server_is_set_aside_alone(live):
    live.new()
    live.deliver(typed_mail("Bob", "poison", live.last("Bob")))
    live.deliver(typed_mail("Ann", live.hint(), live.last("Ann")))
    # The first crash only makes suspects of its batch.
    assert [doomed(live, "mail", "tick") is not None for _ in range(5)] == [True] * 4 + [False]
    assert live.turn() == 1 and "crashed on it 3 times" in live.last("gm")
    assert live.run("status").status == 1
    live.gm("retry")
    assert "No order or command" in live.last("Bob") and live.run("status").status == 0


class Killed(BaseException):
    pass


def crash_until_set_aside(club, monkeypatch):
    """Returns how many passes died."""

    def die(*_):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr("pbem.server.work.read_mail", die)
        for deaths in range(10):
            with suppress(Killed):
                club.tick()
                return deaths
    pytest.fail("The mail was never set aside.")


def test_a_mail_set_aside_after_kills_holds_its_deadline_and_comes_back(club, monkeypatch):
    club.new(more="--deadline 10m --grace 0")
    club.deliver(typed_mail("Ann", "red a4", club.last("Ann")))
    assert crash_until_set_aside(club, monkeypatch) == 4
    club.wait("14m")
    assert club.turn() == 0 and waits_for(club) == ("gm", "fault", "2026-03-10T12:15Z")
    club.wait("1m")
    assert club.show()["log"] == [{"player": "Ann", "orders": "red a4"}]
    assert club.run("status").status == 0


def test_a_mail_that_always_crashes_comes_back_only_four_times(dunes, monkeypatch):
    dunes.deliver(typed_mail("Ann", "red a4", dunes.last("Ann")))
    deaths = []
    for _ in range(6):
        deaths.append(crash_until_set_aside(dunes, monkeypatch))
        dunes.clock.now += 86400
    assert deaths == [4, 1, 1, 1, 1, 0]
    assert ["by itself" in mail for mail in dunes.mails("gm")] == [True, False]


def test_a_kill_while_mail_leaves_beside_the_work_repeats_at_most_one(live):
    live.new()
    for step in (3, 7):
        before = distinct(live, "Bob")
        for _ in range(10):
            live.deliver(typed_mail("Bob", "board", live.last("Bob")))
        assert doomed(live, f"send {step}", "tick") == "after send"
        live.tick()
        assert distinct(live, "Bob") == before + 10
    assert len(live.mails("Bob")) == distinct(live, "Bob") + 2


def test_a_receipt_counts_for_no_other_mail_with_the_same_number(club):
    club.ok("new desert dunes --player ann@rig.test --player bot")
    (club.folder / "data" / "sent.log").write_text("1:0:0123456789abcdef\n1:0\xff")
    club.tick()
    assert len(club.mails("Ann")) == 1


def test_huge_junk_costs_little_disk_and_is_known_by_all_of_its_bytes(dunes):
    for last in "abb":
        filler = b"x" * 70 + b"\r\n"
        head = typed_mail("Robot", "", Auto_Submitted="auto-generated", Message_ID="<r@rig.test>")
        dunes.deliver(head + filler * 100_000 + last.encode())
    dunes.play(1)
    assert dunes.ok("trace robot@rig.test").count("ignored") == 2
    assert sum(path.stat().st_size for path in dunes.folder.glob("data/pbem.sqlite*")) < 2**20


@pytest.mark.parametrize("error", [KeyError("bug"), FileNotFoundError(2, "bug")])
def test_an_exception_sets_one_mail_aside_and_holds_its_senders_deadline(club, monkeypatch, error):
    def broken(*_):
        raise error

    club.new(more="--deadline 1h --grace 0")
    with monkeypatch.context() as patch:
        patch.setattr("pbem.games.desert.play.finish", broken)
        club.deliver(typed_mail("Ann", "say hello\nred a4", club.last("Ann")))
        answer = club.reply("Bob", "board")
    assert "hello" not in answer and "was set aside" in club.last("gm")
    club.wait("3h")
    assert club.turn() == 0
    club.gm("retry")
    assert club.show()["log"] == [{"player": "Ann", "orders": "red a4"}]


def test_a_full_disk_stops_the_pass_and_blames_no_mail(live):
    live.new()
    live.deliver(typed_mail("Ann", live.hint(), live.last("Ann")))
    for size in (0, 33_000, 50_000, 66_000, 66_000, 66_000, 66_000, 90_000):

        def fill(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        with live.spawn("tick", stderr=subprocess.PIPE, preexec_fn=fill) as process:
            message = process.stderr.read()
        assert process.returncode == 75 and "Nothing is lost" in message
        assert "Traceback" not in message
    live.tick()
    assert live.turn() == 1 and len(live.mails("Bob")) == 2
    assert [mail.subject for mail in live.mails("gm")] == [
        "[pbem] The server's disk is full",
        "[pbem] The server's disk has room again",
    ]


@pytest.mark.slow
def test_the_daemon_two_cron_passes_and_gm_commands_overlap(live, tmp_path):
    names = [f"g{n}" for n in range(4)]
    for name in names:
        live.new(name=name, players=f"{name}a {name}b")
    with live.spawn("serve", stderr=subprocess.DEVNULL) as server:
        try:
            for turn in range(3):
                for name in names:
                    mover = live.mover(name)
                    live.deliver(typed_mail(mover, live.hint(name), live.last(mover)))
                lines = ["tick", "tick", f"announce g0 hello{turn}", f"backup {tmp_path}/b.tar.gz"]
                assert [p.wait(120) for p in list(map(live.spawn, lines))] == [0] * 4
                live.tick()
                assert [live.turn(name) for name in names] == [turn + 1] * 4
            live.gm(f"restore {tmp_path}/b.tar.gz")
            live.play(1, "g1")
        finally:
            server.terminate()
    assert server.returncode == 0 and "4 of 4" in live.ok("verify")
    assert sum("hello0" in mail for mail in live.mails("g0a")) >= 1


def test_whoever_wrote_a_mail_that_is_given_up_is_told(dunes, monkeypatch):
    dunes.deliver(typed_mail("Ann", "red a4", dunes.last("Ann")))
    crash_until_set_aside(dunes, monkeypatch)
    dunes.gm("dismiss")
    assert "nothing in it was done. Send it again." in dunes.last("Ann", "dunes")
    dunes.play()
