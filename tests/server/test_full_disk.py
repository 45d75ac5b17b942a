"""A disk that takes no more, as the kernel's limit on the size of files makes it."""

import errno
import os
import resource
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest

from pbem.errors import TryLater
from pbem.server.server import Server
from pbem.server.tick import make_pass
from tests.club import typed_mail
from tests.mail.servers import confirming_server, wait_until
from tests.provider import alarms, waits_for

NEW = "new desert dunes --player ann@rig.test --player bot"
FULL, ROOM = "[pbem] The server's disk is full", "[pbem] The server's disk has room again"
_, UNLIMITED = resource.getrlimit(resource.RLIMIT_FSIZE)


def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, UNLIMITED))


@contextmanager
def files_limited(size):
    limit_files(size)
    try:
        yield
    finally:
        limit_files(UNLIMITED)


def unlimited_alarms(club):
    """As `alarms`, with a command that has a disk of its own."""
    sounded = alarms(club)
    club.configure(alert_command=f"ulimit -S -f unlimited; {club.settings['alert_command']}")
    return sounded


@pytest.fixture
def provider(club):
    """Gives the mails that an SMTP server has taken. It keeps them in memory."""
    with confirming_server(lambda: b"250 Queued\r\n") as (smtp, mails):
        club.configure(smtp=smtp | {"timeout": "10s"})
        yield mails


def to(name, mails):
    return [mail.decode() for mail in mails if f"\nTo: {name}@rig.test".encode() in mail]


def one_pass(server):
    with server.watching_disk():
        make_pass(server)


def test_no_mail_leaves_while_only_its_receipt_has_no_room(club, provider):
    club.ok(NEW)
    (club.folder / "data" / "sent.log").write_bytes(b"\n" * (2**22 - 10))
    with files_limited(2**22):
        statuses = [club.run("tick").status for _ in range(3)]
    assert statuses == [75] * 3 and not to("ann", provider) and len(to("gm", provider)) == 1
    club.tick()
    assert len(to("ann", provider)) == 1


def test_a_disk_that_fills_while_a_mail_leaves_does_not_repeat_it(club):
    def fill():
        if len(mails) == 1:
            limit_files(0)
        return b"250 Queued\r\n"

    with confirming_server(fill) as (smtp, mails):
        club.configure(smtp=smtp | {"timeout": "10s"})
        club.ok(NEW)
        with closing(Server(club.config)) as server:
            with files_limited(UNLIMITED):
                for _ in range(3):
                    with pytest.raises(TryLater, match="full or failing"):
                        one_pass(server)
            one_pass(server)
    assert len(to("ann", mails)) == 1 and "No mail waits" in club.ok("outbox")


def test_the_database_records_a_mail_whose_receipt_is_lost(club):
    receipts = club.folder / "data" / "sent.log"
    with confirming_server(lambda: receipts.unlink() or b"250 Queued\r\n") as (smtp, mails):
        club.configure(smtp=smtp | {"timeout": "10s"})
        club.ok(NEW)
        assert [club.run("tick").status for _ in range(3)] == [75, 0, 0]
    assert len(mails) == 1


@pytest.mark.parametrize("size", [0, 40_000, 100_000])
def test_a_full_disk_is_told_once_and_costs_no_time(club, provider, size):
    sounded = unlimited_alarms(club)
    club.gm(f"{NEW} --deadline 2h --grace 0")
    club.deliver(typed_mail("Eve", "\n".join(["help"] * 20_000)))
    with files_limited(size):
        for _ in range(3):
            club.clock.now += 1800
            result = club.run("tick")
            assert result.status == 75 and "full or failing" in result.err
            assert len(sounded()) == len(to("gm", provider)) == 1
        status = club.run("status")
    assert status.status and "full or failing" in status.out + status.err
    assert "full or failing" in sounded()[0] and FULL in to("gm", provider)[0]
    assert "clocks stand still" in club.run("status").out
    club.wait("10m")
    assert waits_for(club) == ("player", "clock", "2026-03-10T15:40Z")
    club.wait("1h")
    assert waits_for(club) == ("player", "clock", "2026-03-10T15:40Z")
    assert [ROOM in mail for mail in to("gm", provider)] == [False, True]
    assert len(sounded()) == 1 and "All is well" in club.ok("status")


def test_status_finds_a_full_disk_that_no_pass_has_met(dunes):
    with files_limited(60_000):
        status = dunes.run("status")
    assert status.status == 1 and "full or failing" in status.out


def test_a_way_of_telling_that_failed_is_tried_again_later(club):
    replies = [b"250 Queued\r\n", b"451 Later\r\n"]
    with confirming_server(replies.pop) as (smtp, mails):
        sounded = unlimited_alarms(club)
        club.configure(smtp=smtp | {"timeout": "10s"})
        club.tick()
        tries = []
        with files_limited(0):
            for _ in range(5):
                club.run("tick")
                tries.append(len(mails))
                club.clock.now += 600
    assert tries == [1, 1, 2, 2, 2] and len(sounded()) == 1


def test_the_gm_hears_afterwards_if_no_mail_could_leave(dunes):
    with files_limited(0):
        assert dunes.run("tick").status == 75
    assert not dunes.mails("gm")
    dunes.wait("1h")
    assert "from Tue 10 Mar 2026 12:00 UTC until Tue 10 Mar 2026 13:00 UTC" in dunes.last("gm")


def test_a_daemon_tells_once_even_if_the_disk_takes_no_note(club, provider, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    club.tick()
    monkeypatch.setattr(os, "replace", refuse)
    with closing(Server(club.config)) as server, files_limited(0):
        for _ in range(3):
            with pytest.raises(TryLater):
                one_pass(server)
    assert len(to("gm", provider)) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_the_daemon_outlasts_a_full_disk(live):
    live.configure(poll="1s")
    live.new()
    turn = typed_mail("Ann", live.hint(), live.last("Ann"))
    with live.spawn("serve", stderr=subprocess.PIPE) as daemon:
        try:
            assert "Serving" in daemon.stderr.readline()
            resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (0, UNLIMITED))
            live.deliver(turn)
            for _ in range(3):
                assert "full or failing" in daemon.stderr.readline()
            resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (UNLIMITED, UNLIMITED))
            wait_until(lambda: len(live.mails("gm")) > 1)
        finally:
            daemon.terminate()
            daemon.communicate()
    assert [mail.subject for mail in live.mails("gm")] == [FULL, ROOM]
    assert live.turn() == 1 and len(live.mails("Bob")) == 2


@pytest.mark.parametrize(("free", "is_written"), [(100_000, False), (10**9, True)])
def test_the_database_is_written_afresh_only_where_it_fits(dunes, monkeypatch, free, is_written):
    usage = shutil.disk_usage(dunes.folder)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with closing(Server(dunes.config)) as server:
        before = server.store.meta.get("vacuumed", float)
        dunes.wait("2d", step="1d")
        assert (server.store.meta.get("vacuumed", float) != before) == is_written
