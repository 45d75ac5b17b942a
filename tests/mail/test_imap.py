import os
from contextlib import closing

import pytest

from pbem.errors import TryLater
from pbem.mail.transport import base as transport
from pbem.mail.transport import imap_session
from pbem.mail.transport.base import LoginRefused
from pbem.mail.transport.choice import open_inbox
from pbem.mail.transport.connection import Endpoint
from pbem.settings import ImapAccount, Limits
from tests.mail.inboxes import batches_of, waiting_in
from tests.mail.servers import JUDGE, Account, imap_settings, numbered, scripted_server
from tests.mailrig import PASSWORD, mail_rig

# One Dovecot serves the module; each test has a mailbox of its own.


@pytest.fixture(scope="module")
def servers():
    with mail_rig() as rig:
        yield rig


@pytest.fixture
def account(servers):
    made = Account(servers, f"{os.urandom(6).hex()}@rig.test")
    yield made
    for inbox in made.inboxes:
        inbox.close()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(transport, "BATCH_MAILS", 2)


def drain(inbox):
    return [mail.raw for batch in batches_of(inbox) for mail in batch]


def mails(*numbers):
    return [numbered(number) for number in numbers]


def wakes(inbox, on_first_glance=lambda: None, glances=12):
    """Whether `wait` returned by itself, rather than by being interrupted."""
    calls = []

    def interrupted():
        calls.append(None)
        if len(calls) == 2:
            on_first_glance()
        return len(calls) > glances

    inbox.wait(60, interrupted)
    return len(calls) <= glances


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_mail_is_fetched_unchanged_and_then_moved(account, security):
    account.deliver(1, 2)
    assert drain(account.inbox(security=security)) == mails(1, 2)
    assert (account.count(), account.count("Processed")) == (0, 2)


def test_a_batch_stays_unseen_in_the_inbox_until_the_next_is_asked_for(account):
    account.deliver(1)
    inbox = account.inbox()
    next(batches_of(inbox))
    with account.other_client() as client:
        assert client.search(None, "UNSEEN")[1] == [b"1"]
    assert drain(inbox) == mails(1)


def test_a_backlog_comes_oldest_first_in_hundreds(account):
    account.deliver(*range(205))
    batches = list(batches_of(account.inbox()))
    assert [len(batch) for batch in batches] == [100, 100, 5]
    assert [mail.raw for batch in batches for mail in batch] == mails(*range(205))


def test_arrival_is_the_servers_date(account):
    with account.other_client() as client:
        client.append("INBOX", None, '" 3-Mar-2026 10:00:00 +0100"', numbered(1))
    assert next(batches_of(account.inbox()))[0].arrived == 1772528400


def test_only_the_headers_of_an_oversized_mail_are_fetched(account):
    account.rig.deliver(account.user, b"Subject: big\r\n\r\n" + b"0123456789\r\n" * 100_000)
    settings = imap_settings(account.rig, user=account.user, limits=Limits(mail_mb=1))
    with closing(open_inbox(settings)) as inbox:
        [[mail]] = batches_of(inbox)
    assert (mail.raw, mail.too_big) == (b"Subject: big\r\n\r\n", True)


def test_empty_and_unparsable_mail_is_fetched_like_any_other(account):
    for raw in (b"", b"From: a@\r\nMessage-ID: <\r\n\r\n\xff\r\n"):
        account.rig.deliver(account.user, raw)
    assert len(drain(account.inbox())) == 2


def test_someone_else_reading_the_mailbox_hides_and_invents_nothing(account, small_batches):
    account.deliver(1, 2, 3, 4, 5)
    batches = batches_of(account.inbox())
    found = next(batches)
    with account.other_client() as client:
        client.store("1:5", "+FLAGS", r"(\Seen \Flagged)")
        client.store("4", "+FLAGS", r"(\Deleted)")
        client.expunge()
    found += [mail for batch in batches for mail in batch]
    assert [mail.raw for mail in found if mail.raw != numbered(4)] == mails(1, 2, 3, 5)


@pytest.mark.parametrize(
    "offered", [b"MOVE UIDPLUS", b"UIDPLUS", b""], ids=["move", "uidplus", "neither"]
)
def test_unrelated_deleted_mail_is_never_purged(account, monkeypatch, offered):
    monkeypatch.setattr(imap_session.Session, "capabilities", offered.split())
    account.deliver(1, 2)
    with account.other_client() as client:
        client.store("1", "+FLAGS", r"(\Deleted)")
    inbox = account.inbox()
    assert (drain(inbox), drain(inbox)) == (mails(2), [])
    inbox.close()
    assert account.count("Processed") == 1
    assert numbered(1) in [path.read_bytes() for path in account.files()]


def test_the_oldest_servers_still_get_an_empty_inbox(account, monkeypatch):
    monkeypatch.setattr(imap_session.Session, "capabilities", [])
    account.deliver(1)
    assert (drain(account.inbox()), account.count()) == (mails(1), 0)


def test_a_held_connection_sees_new_mail(account):
    inbox = account.inbox()
    assert drain(inbox) == []
    account.rig.deliver(account.user, numbered(1))
    assert drain(inbox) == mails(1)


def test_a_failed_move_holds_up_no_mail_and_does_not_wake_us(account, small_batches):
    account.deliver(1, 2, 3)
    inbox, found = account.inbox(processed="~no//such"), []
    with pytest.raises(TryLater, match=r"imap 127\.0\.0\.1:\d+: .*not be moved.*Check processed"):
        for batch in batches_of(inbox):
            found += [mail.raw for mail in batch]
    assert found == mails(1, 2, 3)
    assert not wakes(inbox, glances=2)


def test_an_unfetchable_mail_holds_up_no_other(account):
    account.deliver(1, 2, 3)
    next(path for path in account.files() if path.read_bytes() == numbered(2)).chmod(0)
    found = []
    with pytest.raises(TryLater, match=r"1 mail.* could not be fetched"):
        for batch in batches_of(account.inbox()):
            found += [mail.raw for mail in batch]
    assert found == mails(1, 3)


def test_wait_sees_mail_that_came_just_before(account):
    inbox = account.inbox()
    drain(inbox)
    account.rig.deliver(account.user, numbered(1))
    assert wakes(inbox)


def test_wait_sees_mail_that_comes_during_idle(account):
    inbox = account.inbox()
    assert wakes(inbox, lambda: account.rig.deliver(account.user, numbered(1)), glances=40)
    assert drain(inbox) == mails(1)


def test_wait_polls_where_there_is_no_idle(account, monkeypatch):
    monkeypatch.setattr(imap_session.Session, "capabilities", [])
    monkeypatch.setattr("pbem.mail.transport.imap._POLL_WITHOUT_IDLE", 0.1)
    assert wakes(account.inbox(), lambda: account.deliver(1), glances=40)


def test_the_connection_is_usable_after_an_interrupted_wait(account):
    inbox = account.inbox()
    assert not wakes(inbox, glances=2)
    account.deliver(1)
    assert drain(inbox) == mails(1)


def test_peek_finds_one_mail_and_moves_none(account):
    account.deliver(1, 2)
    inbox = account.inbox()
    assert inbox.peek("Subject", "mail 2") == b"Subject: mail 2\r\n\r\n"
    assert inbox.peek("Subject", 'no "such"\r\nmail') is None
    assert waiting_in(inbox) == 2


def test_the_token_command_runs_at_each_login(account, tmp_path):
    log = tmp_path / "log"
    inbox = account.inbox(password=None, token_command=f"echo >> {log}; echo {PASSWORD}")
    for _ in range(2):
        assert waiting_in(inbox) == 0
        inbox.close()
    assert log.read_text() == "\n\n"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ca_file": None}, "certificate is not trusted.*ca_file"),
        ({"ca_file": None, "security": "starttls"}, "certificate is not trusted.*ca_file"),
        ({"host": "localhost"}, "certificate is not trusted.*Check host"),
        ({"password": "hunter2"}, "login .* was refused.*password"),
        ({"password": "hunter2ü"}, "login .* was refused.*password"),
        ({"password": None, "token_command": "echo hunter2"}, "was refused.*token_command"),
        ({"password": None, "password_env": "PBEM_UNSET"}, "PBEM_UNSET is not set"),
        ({"folder": "Nowhere"}, "cannot be opened.*Check folder"),
        ({"port": "imap_port"}, "TLS could not be started.*security: tls"),
        ({"port": "imaps_port", "security": "starttls", "timeout": "1s"}, "timed out.*security"),
    ],
)
def test_a_failure_names_the_server_the_cause_and_the_fix(account, changes, words):
    if "port" in changes:
        changes = {**changes, "port": getattr(account.rig, changes["port"])}
    with pytest.raises(TryLater, match=rf"^imap [\w.]+:\d+: .*{words}") as failure:
        waiting_in(account.inbox(**changes))
    assert "hunter2" not in str(failure.value)


def test_waiting_does_not_repeat_a_refused_login(account, tmp_path):
    log = tmp_path / "log"
    inbox = account.inbox(password=None, token_command=f"echo >> {log}; echo stale")
    with pytest.raises(LoginRefused):
        drain(inbox)
    assert not wakes(inbox, glances=2)
    assert log.read_text() == "\n"


def test_exchange_refuses_a_wrong_token_only_after_the_login(account):
    def answer(line):
        tag = line.split()[0]
        if b"SELECT" in line:
            return tag + b" BAD User is authenticated but not connected.\r\n"
        return b"* CAPABILITY IMAP4rev1\r\n" + tag + b" OK done\r\n"

    with (
        scripted_server(b"* OK ready\r\n", answer) as (port, _),
        pytest.raises(LoginRefused, match=r"another account.*IMAP\.AccessAsUser\.All"),
    ):
        waiting_in(account.inbox(port=port, security="none"))


@pytest.mark.parametrize(
    ("host", "user", "fix"),
    [
        ("imap.gmail.com", "j@gmail.com", "2-Step Verification"),
        ("imap.gmx.net", "j@gmx.de", "Switch on POP3/IMAP"),
        ("imap.web.de", "j@web.de", "Switch on POP3/IMAP"),
        ("imap.mail.me.com", "j@icloud.com", "before the @"),
        ("imap.mail.me.com", "j", "app password"),
    ],
)
def test_the_fix_for_a_refused_login_suits_the_provider(host, user, fix):
    endpoint = Endpoint("imap", ImapAccount(host=host, user=user, password="secret"))
    assert fix in str(endpoint.login_refused("Authentication failed."))


def test_we_name_ourselves_before_opening_a_folder_if_the_server_asks(account):
    def answer(line):
        return b"* CAPABILITY IMAP4rev1 ID\r\n* SEARCH\r\n" + line.split()[0] + b" OK done\r\n"

    with scripted_server(b"* OK ready\r\n", answer) as (port, heard):
        inbox = account.inbox(port=port, security="none")
        waiting_in(inbox)
        inbox.close()
    commands = [line.split()[1] for line in heard]
    assert commands.index(b"LOGIN") < commands.index(b"ID") < commands.index(b"SELECT")


def test_no_password_is_sent_if_starttls_is_not_offered(account):
    def answer(line):
        return b"* CAPABILITY IMAP4rev1\r\n" + line.split()[0] + b" OK done\r\n"

    with (
        scripted_server(b"* OK ready\r\n", answer) as (port, heard),
        pytest.raises(TryLater, match="STARTTLS is not offered"),
    ):
        waiting_in(account.inbox(port=port, security="starttls"))
    assert PASSWORD.encode() not in b"".join(heard)


@pytest.mark.parametrize(
    "go_ahead",
    [b"+ idling\r\n* 1 EXISTS\r\n", b"* 1 EXISTS\r\n+ idling\r\n"],
    ids=["after", "before"],
)
def test_news_in_one_packet_with_the_start_of_idle_is_not_missed(account, go_ahead):
    idling = []

    def answer(line):
        tag = line.split()[0]
        if b"IDLE" in line:
            idling.append(tag)
            return go_ahead
        if tag == b"DONE":
            return idling[-1] + b" OK done\r\n"
        if b"SEARCH" in line:
            return b"* SEARCH%s\r\n%s OK done\r\n" % (b" 7" if idling else b"", tag)
        return b"* CAPABILITY IMAP4rev1 IDLE\r\n" + tag + b" OK done\r\n"

    with scripted_server(b"* OK ready\r\n", answer) as (port, _):
        inbox = account.inbox(port=port, security="none")
        assert wakes(inbox, glances=4)
        inbox.close()


@pytest.mark.parametrize(("reply", "logins"), [(None, 12), (b"", 5)], ids=["drop", "stall"])
def test_a_server_that_fails_every_fetch_is_not_tried_for_each_mail(
    account, monkeypatch, reply, logins
):
    monkeypatch.setattr("pbem.text.times.seconds", lambda _: 0.3)
    uids = " ".join(map(str, range(1, 500))).encode()

    def answer(line):
        untagged = b"* SEARCH " + uids if b"SEARCH" in line else b"* CAPABILITY IMAP4rev1"
        return reply if b"FETCH" in line else b"%s\r\n%s OK done\r\n" % (untagged, line.split()[0])

    with (
        scripted_server(b"* OK ready\r\n", answer) as (port, heard),
        pytest.raises(TryLater, match="broke or stalled"),
    ):
        drain(account.inbox(port=port, security="none"))
    assert sum(b"LOGIN" in line for line in heard) <= logins


def test_folders_take_the_servers_prefix_and_separator():
    extra = "namespace inbox {\n inbox = yes\n prefix = INBOX.\n separator = .\n}"
    with (
        mail_rig(extra) as rig,
        closing(open_inbox(imap_settings(rig, processed="Old/Züge"))) as box,
    ):
        rig.deliver(JUDGE, numbered(1))
        assert drain(box) == mails(1)
        assert Account(rig, JUDGE).count("INBOX.Old.Z&APw-ge") == 1


def test_a_server_that_dies_is_reported_and_found_again(small_batches):
    with mail_rig() as rig, closing(open_inbox(imap_settings(rig))) as inbox:
        account = Account(rig, JUDGE)
        account.deliver(1, 2, 3)
        batches = batches_of(inbox)
        next(batches)
        rig.stop_imap()
        rig.start_imap()
        assert [mail.raw for batch in batches for mail in batch] == mails(3)
        assert account.count() == 0

        assert not wakes(inbox, rig.stop_imap, glances=4)
        with pytest.raises(TryLater, match="connection was refused"):
            drain(inbox)
        rig.start_imap()
        account.deliver(4)
        assert drain(inbox) == mails(4)


def test_old_uids_move_nothing_after_uidvalidity_changes():
    with mail_rig() as rig, closing(open_inbox(imap_settings(rig))) as inbox:
        account = Account(rig, JUDGE)
        account.deliver(1)
        batches = batches_of(inbox)
        next(batches)
        rig.stop_imap()
        folder = rig.maildir(JUDGE)
        for path in [*account.files(), *folder.glob("dovecot*index*")]:
            path.unlink()
        (folder / "dovecot-uidlist").write_text("3 V12345 N1\n")
        rig.deliver(JUDGE, numbered(2))  # It gets the UID that the fetched mail had.
        rig.start_imap()
        assert [mail.raw for batch in batches for mail in batch] == mails(2)
