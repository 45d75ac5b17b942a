"""The accounting rule: what each game waits for, and how the GM hears when mail is broken."""

import imaplib
import subprocess
import time

import pytest

from pbem.errors import TryLater
from pbem.mail.transport.base import LoginRefused, Rejected
from pbem.mail.transport.maildir import MaildirInbox, MaildirOutbox, deliver
from tests.club import JUDGE, address, typed_mail
from tests.mailrig import HOST, PASSWORD
from tests.provider import alarms, defer, refusing, waits_for


def failing(monkeypatch, owner, method, error):
    """Returns the list of calls."""
    calls = []

    def fail(*_):
        calls.append(method)
        raise error

    monkeypatch.setattr(owner, method, fail)
    return calls


def test_a_new_game_waits_for_its_mail_and_then_for_its_player(club):
    club.ok("new desert dunes --player 'Ann <ann@rig.test>' --player bot")
    assert waits_for(club) == ("mail", "sending", "2026-03-10T12:00Z")
    assert "mail to Ann (next pass)" in club.ok("list")
    club.tick()
    assert waits_for(club) == ("player", "clock", "2026-03-13T12:00Z")
    assert "Waiting: 1 for players, 0 for mail, 0 for the GM" in club.ok("status")


def test_a_game_without_a_deadline_waits_for_its_mail_too(club, monkeypatch):
    defer(refusals := refusing(monkeypatch), "Ann")
    club.new(more="--deadline none")
    club.tick()
    assert waits_for(club) == ("mail", "sending", "2026-03-10T12:01Z")
    refusals.clear()
    club.wait("1m")
    assert waits_for(club) == ("player", "no deadline", None)


def test_a_vacation_a_pause_and_the_end(dunes):
    dunes.reply("Ann", "vacation 2d")
    assert waits_for(dunes) == ("player", "vacation", "2026-03-12T12:00Z")
    assert "Ann, on vacation until Thu 12 Mar" in dunes.ok("list")
    dunes.gm("pause dunes")
    assert waits_for(dunes) == ("gm", "pause", None) and dunes.run("status").status == 0
    dunes.gm("end dunes")
    assert waits_for(dunes) is None


def test_a_late_player_under_the_policy_wait(club):
    club.new(more="--deadline 1h --grace 0 --on-timeout wait")
    club.wait("1h")
    assert waits_for(club) == ("gm", "late", None) and "Ann is out of time" in club.ok("list")


def test_a_server_that_has_stopped_is_a_fault(dunes):
    dunes.clock.now += 3 * 3600
    assert waits_for(dunes) == ("gm", "fault", None) and dunes.run("status").status == 1


def test_mail_for_a_held_game_is_kept_and_its_sender_is_told_once(dunes):
    turn_mail, orders = dunes.last("Ann"), dunes.hint()
    dunes.file().write_text("damaged")
    assert "Your mail is kept" in dunes.reply("Ann", orders, turn_mail)
    assert dunes.reply("Ann", "board", turn_mail) is None
    assert dunes.write("Bob", "board", subject="[dunes]") is None
    assert waits_for(dunes) == ("gm", "hold", None) and dunes.run("status").status == 1
    dunes.gm("revert dunes")
    assert dunes.turn() == 1


def test_a_game_that_fails_at_its_deadline_is_a_fault_until_it_works(club, monkeypatch):
    club.new(more="--deadline 1h --grace 0 --on-timeout bot")
    with monkeypatch.context() as patch:
        patch.setattr("pbem.match.bots.bot_turn", lambda *_: 1 / 0)
        club.wait("1h")
    assert waits_for(club) == ("gm", "fault", None) and "ZeroDivision" in club.last("gm")
    club.wait("1h")
    assert club.turn() == 1 and club.run("status").status == 0


def test_a_reply_in_the_spam_folder_beats_the_deadline_and_other_spam_stays(club):
    club.new(more="--deadline 1h --grace 0")
    spam = club.maildir(JUDGE) / ".Spam"
    deliver(spam, typed_mail("Ann", "red a4", club.last("Ann")))
    deliver(spam, typed_mail("Eve", "help"))
    club.wait("1h")
    assert club.show()["log"] == [{"player": "Ann", "orders": "red a4"}]
    assert len(list(spam.glob("new/*"))) == 1 and not club.mails("Eve")


def test_serve_takes_a_reply_out_of_the_spam_folder_of_a_real_mailbox(live):
    live.configure(poll="1s")
    live.new()
    with live.spawn("serve", stderr=subprocess.PIPE) as server:
        try:
            assert "Serving" in server.stderr.readline()
            with imaplib.IMAP4_SSL(
                HOST, live.rig.imaps_port, ssl_context=live.rig.client_context()
            ) as imap:
                imap.login(JUDGE, PASSWORD)
                imap.create("Spam")
                imap.append("Spam", None, None, typed_mail("Ann", "red a4", live.last("Ann")))
            give_up = time.monotonic() + 60
            while len(live.mails("Bob")) < 2 and time.monotonic() < give_up:
                time.sleep(0.1)
        finally:
            server.terminate()
    assert live.turn() == 1


def test_an_unreadable_spam_folder_holds_deadlines_but_no_mail(club, monkeypatch):
    club.new(more="--deadline 1h --grace 0")
    failing(monkeypatch, MaildirInbox, "rescue", TryLater("Spam is locked."))
    club.deliver(typed_mail("Bob", "help", club.last("Bob")))
    club.clock.now += 5000
    assert club.run("tick") == (75, "", "Spam is locked.\n")
    assert club.turn() == 0 and len(club.mails("Bob")) == 2
    assert waits_for(club)[:2] == ("mail", "fetching")


def test_a_failure_to_delete_it_is_told_and_holds_no_deadline(club, monkeypatch):
    club.configure(outage="2d")
    club.new(more="--deadline 26h --grace 0 --on-timeout bot")
    calls = failing(monkeypatch, MaildirInbox, "clear_processed", TryLater("Read-only."))
    club.wait("26h", step="13h")
    club.tick()
    assert club.turn() == 1 and len(calls) == 1 and "Read-only." in club.last("gm")


@pytest.mark.parametrize(("owner", "method"), [(MaildirInbox, "rescue"), (MaildirOutbox, "send")])
def test_a_refused_login_is_told_at_once_and_tried_ever_more_rarely(
    dunes, monkeypatch, owner, method
):
    sounded = alarms(dunes)
    calls = failing(monkeypatch, owner, method, LoginRefused("Wrong password."))
    dunes.ok("announce dunes hello")
    tried_at = []
    for minute in range(22):
        dunes.run("tick")
        tried_at += [minute] * (len(calls) - len(tried_at))
        assert len(sounded()) == 1
        dunes.clock.now += 60
    assert tried_at == [0, 5, 20] and "Wrong password." in sounded()[0]
    dunes.ok("outbox --retry")
    dunes.run("tick")
    assert len(calls) == 4
    dunes.configure(name="Judge")
    dunes.run("tick")
    assert len(calls) == 5


def test_an_outage_is_told_once_it_has_lasted_and_the_next_one_again(dunes, monkeypatch):
    sounded = alarms(dunes)
    for earlier in (0, 1):
        with monkeypatch.context() as patch:
            failing(patch, MaildirInbox, "batches", TryLater("No route."))
            for told in (0, 0, 1, 1):
                assert dunes.run("tick").status == 75
                assert len(sounded()) == len(dunes.mails("gm")) == earlier + told
                dunes.clock.now += 600
        assert dunes.run("status").out.count("No route.") == 1
        dunes.tick()
        assert dunes.run("status").status == 0


def test_an_alert_that_leaves_by_mail_needs_no_command(dunes):
    sounded = alarms(dunes)
    dunes.file().write_text("damaged")
    dunes.run("status")
    dunes.wait("1h", step="20m")
    assert "on hold" in dunes.last("gm") and not sounded()


@pytest.mark.parametrize("refusal", ["dead", "deferred", "no gm"])
def test_an_alert_that_cannot_leave_goes_to_the_command(dunes, monkeypatch, refusal):
    sounded, refusals = alarms(dunes), refusing(monkeypatch)
    if refusal == "dead":
        refusals[address("gm")] = Rejected("No such user")
    elif refusal == "deferred":
        defer(refusals, "gm")
    else:
        dunes.configure(gms=[])
    dunes.file().write_text("damaged")
    dunes.run("status")
    dunes.wait("1h", step="20m")
    assert "".join(sounded()).count("dunes is on hold") == 1


def test_a_command_that_fails_is_shown_and_run_again(dunes):
    log = dunes.folder / "later" / "alarms"
    dunes.configure(gms=[], alert_command=f"cat >> {log}")
    dunes.file().write_text("damaged")
    dunes.run("status")
    dunes.tick()
    assert "Problem: alert_command" in dunes.run("status").out
    log.parent.mkdir()
    dunes.wait("15m")
    assert "on hold" in log.read_text() and "alert_command" not in dunes.run("status").out
