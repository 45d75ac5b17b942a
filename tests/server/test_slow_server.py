"""An SMTP server that takes longer than `timeout` to confirm a mail."""

import subprocess
import threading
import time
from contextlib import closing

from pbem.server.server import Server
from pbem.server.tick import make_pass
from tests.club import Club
from tests.mail.servers import confirming_server, wait_until

NEW = "new desert dunes --player ann@rig.test --player bot"
QUEUED = b"250 Queued\r\n"


def test_a_mail_that_is_confirmed_late_is_sent_once(club):
    with confirming_server(lambda: time.sleep(2) or QUEUED) as (smtp, mails):
        club.configure(smtp=smtp)
        club.gm(NEW)
        club.wait("2h")
    assert len(mails) == 1 and "No mail waits" in club.ok("outbox")


def test_neither_sigterm_nor_another_pass_repeats_a_mail_that_waits_to_be_confirmed(tmp_path):
    club, go_on = Club(tmp_path), threading.Event()
    with confirming_server(lambda: go_on.wait(60) and QUEUED) as (smtp, mails):
        club.configure(smtp=smtp)
        club.ok(NEW)
        with club.spawn("serve", stderr=subprocess.DEVNULL) as daemon:
            try:
                wait_until(lambda: mails)
                cron = club.spawn("tick")
            finally:
                daemon.terminate()
                time.sleep(2)
                go_on.set()
        assert (daemon.returncode, cron.wait(60), len(mails)) == (0, 0, 1)
    assert "No mail waits" in club.ok("outbox")


def test_a_stop_cuts_the_wait_short_and_keeps_the_mail(club, monkeypatch):
    monkeypatch.setattr("pbem.mail.transport.smtp._WAIT_WHEN_STOPPING", 0)

    def stop_and_say_nothing():
        server.stopping = True
        return b""

    with confirming_server(stop_and_say_nothing) as (smtp, _):
        club.configure(smtp=smtp)
        club.ok(NEW)
        with closing(Server(club.config)) as server:
            make_pass(server)
    assert "Connection lost" in " ".join(club.ok("outbox").split())
