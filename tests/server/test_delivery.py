"""Mail servers that fail, and sending limits."""

import imaplib
import mailbox
import shutil
import subprocess
import sys

import pytest

from tests.club import JUDGE, rig_settings, typed_mail
from tests.mailrig import DROP, HOST, PASSWORD, STALL


def counts(club, names="Ann Bob Cy"):
    return [len({mail.id for mail in club.mails(name)}) for name in names.split()]


@pytest.fixture
def moved(online):
    """Ann's first turn lies in the server's mailbox."""
    online.new(players="Ann Bob Cy")
    online.deliver(typed_mail("Ann", online.hint(), online.last("Ann")))
    return online


@pytest.mark.parametrize("side", ["imap", "smtp"])
def test_a_server_that_is_down(moved, side):
    getattr(moved.rig, f"stop_{side}")()
    result = moved.run("tick")
    assert result.status == 75 and side in result.err
    assert side in moved.run("status").out
    getattr(moved.rig, f"start_{side}")()
    moved.tick()
    assert moved.turn() == 1 and counts(moved) == [2, 2, 2] and moved.run("status").status == 0


@pytest.mark.parametrize("side", ["imap", "smtp"])
@pytest.mark.parametrize(
    ("change", "cause"), [({"password": "hunter2"}, "login"), ({"ca_file": None}, "certificate")]
)
def test_a_refused_login_or_an_unknown_certificate(moved, side, change, cause):
    good = moved.settings[side]
    moved.configure(**{side: good | change})
    result = moved.run("tick")
    assert result.status == 75 and cause in result.err
    assert "hunter2" not in result.err and PASSWORD not in result.err
    moved.configure(**{side: good})
    moved.tick()
    assert counts(moved) == [2, 2, 2]


@pytest.mark.parametrize(
    ("stage", "fault"),
    [
        ("rcpt", "451 later"),
        ("data", "452 full"),
        ("rcpt", DROP),
        ("rcpt", STALL),
        ("stored", DROP),
    ],
)
def test_a_passing_fault_delays_one_mail_and_blocks_no_other(moved, stage, fault):
    moved.configure(smtp=rig_settings(moved.rig, timeout="3s")["smtp"])
    moved.rig.faults[stage].append(fault)
    moved.tick()
    assert counts(moved, "Bob Cy") == [2, 2] and "ann@rig.test" in moved.ok("outbox")
    moved.tick()
    assert counts(moved) == [2, 2, 2] and len(moved.mails("Ann")) == 2 + (stage == "stored")


def test_retries_back_off_and_keep_each_recipients_order(online):
    online.new(players="Ann bot")
    online.rig.faults["rcpt"].extend(["451 later"] * 3)
    for word in ("one", "two", "three"):
        online.gm(f"announce dunes {word}")
    assert len(online.rig.faults["rcpt"]) == 1
    online.wait("1m")
    online.wait("4m")
    assert counts(online, "Ann") == [1]
    online.gm("outbox --retry")
    assert [mail.text.count("announces") for mail in online.mails("Ann")] == [0, 1, 2, 3]


def test_gmails_quota_reply_pauses_sending_and_loses_nothing(moved):
    moved.rig.faults["data"].append("550 5.4.5 Daily user sending limit exceeded")
    assert moved.run("tick").status == 75
    moved.tick()
    assert counts(moved) == [1, 1, 1]
    moved.wait("31m")
    assert counts(moved) == [2, 2, 2] and not moved.mails("gm")


def test_a_dead_address_blocks_nobody_and_its_mail_can_be_tried_again(online):
    online.rig.faults["rcpt"].append("550 5.1.1 No such user")
    online.new()
    assert counts(online, "Ann Bob gm") == [0, 1, 1]
    assert "No such user" in online.last("gm") and "refused" in online.ok("outbox")
    online.gm("outbox --retry")
    online.play(1)
    assert online.run("status").status == 0


def test_dismiss_gives_up_refused_mail(online):
    online.rig.faults["rcpt"].append("550 5.1.1 No such user")
    online.new()
    assert online.run("status").status == 1
    online.gm("dismiss")
    assert online.run("status").status == 0


@pytest.mark.parametrize(("limit", "window"), [("per_minute", "61s"), ("per_day", "25h")])
def test_under_a_limit_the_mail_that_asks_for_a_turn_goes_first(moved, limit, window):
    moved.configure(limits={limit: 1})
    moved.tick()
    moved.tick()
    assert counts(moved) == [1, 2, 1]
    moved.wait(window, step=window)
    assert counts(moved) == [2, 2, 1]
    moved.wait(window, step=window)
    assert counts(moved) == [2, 2, 2]


def test_mail_that_someone_else_has_read_is_still_played(moved):
    with imaplib.IMAP4_SSL(
        HOST, moved.rig.imaps_port, ssl_context=moved.rig.client_context()
    ) as imap:
        imap.login(JUDGE, PASSWORD)
        imap.select()
        imap.store("1:*", "+FLAGS", "\\Seen")
    moved.tick()
    assert moved.turn() == 1


def test_a_rebuilt_mailbox_with_the_old_mail_back_in_it_plays_nothing_twice(moved):
    moved.tick()
    moved.rig.stop_imap()
    box = moved.rig.maildir(JUDGE)
    old = [path.read_bytes() for path in box.glob(".Processed/*/*") if path.parent.name != "tmp"]
    shutil.rmtree(box)
    moved.rig.start_imap()
    (raw,) = old
    moved.deliver(raw)
    moved.play(1)
    assert moved.turn() == 2 and counts(moved) == [3, 3, 3]


def test_an_oauth_token_is_asked_for_at_each_login(moved):
    token = moved.folder / "token"
    login = {"password": None, "token_command": f"cat {token}"}
    moved.configure(**{side: moved.settings[side] | login for side in ("imap", "smtp")})
    token.write_text("expired\n")
    assert moved.run("tick").status == 75
    token.write_text(PASSWORD)
    moved.wait("5m")
    assert counts(moved) == [2, 2, 2]


def test_either_side_may_be_local_alone(online):
    mailbox.Maildir(online.folder / "Maildir")
    online.configure(imap=None, inbox="Maildir")
    online.new()
    mail = typed_mail("Ann", online.hint(), online.last("Ann"))
    (online.folder / "Maildir" / "new" / "1.host").write_bytes(mail)
    online.tick()
    assert "Your turn" in online.last("Bob").subject


def test_an_idle_pass_opens_no_game_file_and_no_smtp_connection(online):
    online.new()
    online.rig.stop_smtp()
    online.file().unlink()
    online.tick()
    assert "running" in online.ok("list")


def test_an_idle_pass_loads_no_typer_jinja_or_game(live):
    live.new()
    timed = [sys.executable, "-X", "importtime", "-m", "pbem"]
    with live.spawn("tick", timed, stderr=subprocess.PIPE) as process:
        loaded = {line.rpartition("|")[2].strip() for line in process.stderr}
    assert process.returncode == 0 and "imap_tools" in loaded
    assert not loaded & {"typer", "jinja2", "PIL", "aiosmtplib", "pbem.games.desert"}
