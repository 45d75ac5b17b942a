"""Real processes that are killed, run side by side, or run out of disk."""

import itertools
import resource
import signal
import subprocess
import sys

import pytest

from benchmarks.soak import soak
from pbem.game import file
from tests.club import typed_mail


def doomed(club, step, line):
    """Where the process died, or None if it ran to its end."""
    program = [sys.executable, "-m", "tests.doomed", str(step)]
    with club.spawn(line, program, stdout=subprocess.PIPE) as process:
        where = process.stdout.read().strip()
    assert process.returncode in (0, -signal.SIGKILL)
    return where if process.returncode else None


def distinct(club, name):
    return len({mail.id for mail in club.mails(name)})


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
    assert live.turn() == 1 and distinct(live, "Bob") == 2 and not live.mails("gm")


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
