import ssl
from contextlib import closing

import pytest

from pbem import settings
from pbem.errors import TryLater
from pbem.mail.transport.base import Deferred, LoginRefused, OverQuota, Rejected
from pbem.mail.transport.choice import open_outbox
from pbem.mail.transport.connection import Endpoint
from tests.mail.servers import JUDGE, numbered, scripted_server, smtp_settings
from tests.mailrig import DROP, PASSWORD, STALL, mail_rig

ANN = "ann@rig.test"


@pytest.fixture(scope="module")
def running():
    with mail_rig() as rig:
        yield rig


@pytest.fixture
def servers(running):
    for path in (running.maildir(ANN) / "new").iterdir():
        path.unlink()
    for queue in running.faults.values():
        queue.clear()
    return running


@pytest.fixture
def outbox(servers):
    with closing(open_outbox(smtp_settings(servers))) as made:
        yield made


def received(rig):
    return [path.read_bytes() for path in (rig.maildir(ANN) / "new").iterdir()]


def test_the_bytes_arrive_unchanged_from_our_address(servers, outbox):
    message = b"In-Reply-To: <%s@x>\r\n\r\n.\r\n..\r\n\xc3\xa9\r\n" % (b"a" * 200)
    outbox.send(ANN, message)
    trace = f"Return-Path: <{JUDGE}>\r\nDelivered-To: {ANN}\r\n".encode()
    assert received(servers) == [trace + message]


def test_one_login_with_a_fresh_token_serves_until_close(servers, tmp_path):
    command = f"echo >> {tmp_path}/log; echo {PASSWORD}"
    outbox = open_outbox(smtp_settings(servers, password=None, token_command=command))
    for _ in range(2):
        outbox.send(ANN, numbered(1))
        outbox.send(ANN, numbered(2))
        outbox.close()
    assert (len(received(servers)), (tmp_path / "log").read_text()) == (4, "\n\n")


@pytest.mark.parametrize(
    ("stage", "fault", "kind", "details"),
    [
        ("rcpt", "550 5.1.1 No such user", Rejected, {}),
        ("rcpt", "550 Mailbox unavailable", Rejected, {}),
        ("data", "550 5.1.1 No such user", Rejected, {}),
        ("data", "550 Request failed; Mailbox unavailable", Deferred, {"dropped": False}),
        ("rcpt", "550 Request failed; Mailbox unavailable", Deferred, {"dropped": False}),
        ("mail", "550 Request failed; Mailbox unavailable", TryLater, {}),
        ("data", "550 Mailbox unavailable", Deferred, {"dropped": False}),
        ("data", "554 5.2.1 This account is disabled", Deferred, {"dropped": False}),
        ("data", "550 5.1.0 Invalid address", Deferred, {"dropped": False}),
        ("data", "553 5.1.3 Invalid From: address", Deferred, {"dropped": False}),
        ("data", f"550 5.1.1 <{JUDGE}>: User unknown", Deferred, {"dropped": False}),
        ("rcpt", f"550 5.1.1 <{JUDGE}>: User unknown", Deferred, {"dropped": False}),
        ("rcpt", f"550 5.1.1 From {JUDGE} to {ANN}: User unknown", Rejected, {}),
        ("data", "501 5.1.7 Invalid address", OverQuota, {}),
        ("rcpt", "501 5.1.7 Invalid address", OverQuota, {}),
        ("data", "553 5.1.8 Domain does not exist", OverQuota, {}),
        ("mail", "550 5.1.1 No such user", TryLater, {}),
        ("rcpt", "550 5.7.1 Relaying denied", Deferred, {"dropped": False}),
        ("rcpt", "552 5.2.2 Mailbox over quota", Deferred, {"dropped": False}),
        ("data", "554 5.7.1 Looks like spam", Deferred, {"dropped": False}),
        ("data", "552 5.3.4 Over the sending size limit", Deferred, {"dropped": False}),
        ("rcpt", "450 4.2.0 Greylisted", Deferred, {"dropped": False}),
        ("rcpt", "450 4.2.1 The user is receiving too many messages", Deferred, {"dropped": False}),
        ("data", "451 4.3.0 Try later", Deferred, {"dropped": False}),
        ("rcpt", DROP, Deferred, {"dropped": True}),
        ("data", DROP, Deferred, {"dropped": True}),
        ("mail", "550 5.4.5 Daily user sending limit exceeded", OverQuota, {}),
        ("rcpt", "550 5.4.5 Daily user sending limit exceeded", OverQuota, {}),
        ("data", "550 5.4.5 Daily user sending limit exceeded", OverQuota, {}),
        ("data", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceeded", OverQuota, {}),
        ("data", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", OverQuota, {}),
        ("rcpt", "550 5.1.8 Access denied", OverQuota, {}),
        ("mail", "553 5.7.1 Not your address", TryLater, {}),
        ("mail", DROP, TryLater, {}),
        ("rcpt", "553 5.7.1 Sender address rejected: not owned by user", OverQuota, {}),
        ("rcpt", "530 5.7.0 Log in first", OverQuota, {}),
        ("data", "421 4.3.2 Shutting down", TryLater, {}),
    ],
)
def test_a_refusal_is_sorted_and_spares_the_next_mail(servers, outbox, stage, fault, kind, details):
    servers.faults[stage].append(fault)
    with pytest.raises(kind, match=r"^smtp 127\.0\.0\.1:\d+: ") as failure:
        outbox.send(ANN, numbered(1))
    assert type(failure.value) is kind
    assert {name: getattr(failure.value, name) for name in details} == details
    outbox.send(ANN, numbered(2))
    [mail] = received(servers)
    assert mail.endswith(numbered(2))


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("550 5.1.2 <ratelimit@nowhere.test>: Domain not found", Rejected),
        ("550 Cannot route to ratelimit at nowhere.test", Deferred),
    ],
)
def test_a_recipients_name_in_the_reply_fails_only_that_mail(servers, outbox, reply, kind):
    servers.faults["rcpt"].append(reply)
    with pytest.raises(kind):
        outbox.send("ratelimit@nowhere.test", numbered(1))


def test_refused_mails_cost_no_further_login(servers, tmp_path):
    command = f"echo >> {tmp_path}/log; echo {PASSWORD}"
    servers.faults["rcpt"].extend(["450 Later"] * 3)
    with closing(open_outbox(smtp_settings(servers, password=None, token_command=command))) as box:
        for _ in range(3):
            with pytest.raises(Deferred):
                box.send(ANN, numbered(1))
    assert (tmp_path / "log").read_text() == "\n"


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        ("535 5.7.8 Bad credentials", "Check user and password"),
        ("535 5.7.139 SmtpClientAuthentication is disabled for the Tenant", "Authenticated SMTP"),
        ("535 5.7.139 Unsuccessful, basic authentication is disabled", "Use token_command"),
        ("454 4.7.0 Too many login attempts", "run `pbem serve` in place of cron"),
    ],
)
def test_a_refused_login_is_tried_once_and_names_its_fix(servers, reply, fix):
    def answer(line):
        offer = "250-rig.test\r\n250 AUTH CRAM-MD5 PLAIN LOGIN"
        return f"{offer if line.startswith(b'EHLO') else reply}\r\n".encode()

    with (
        scripted_server(b"220 ready\r\n", answer) as (port, heard),
        closing(open_outbox(smtp_settings(servers, port=port, security="none"))) as outbox,
        pytest.raises(LoginRefused, match=fix),
    ):
        outbox.connect()
    assert [line[:4] for line in heard] == [b"EHLO", b"AUTH"]


def test_a_stall_after_delivery_is_deferred_and_not_repeated_here(servers, monkeypatch):
    monkeypatch.setattr("pbem.mail.transport.smtp._CONFIRMATION_WAIT", 1)
    servers.faults["stored"].append(STALL)
    outbox = open_outbox(smtp_settings(servers, timeout="1s"))
    with closing(outbox), pytest.raises(Deferred) as failure:
        outbox.send(ANN, numbered(1))
    assert (failure.value.dropped, len(received(servers))) == (True, 1)


def test_any_reply_of_success_confirms_a_mail(servers, outbox):
    servers.faults["stored"].append("251 Will be forwarded")
    outbox.send(ANN, numbered(1))
    assert len(received(servers)) == 1


def test_the_invitation_to_send_the_text_has_only_the_usual_timeout(servers):
    def answer(line):
        return b"" if line.startswith(b"DATA") else b"250 OK\r\n"

    with scripted_server(b"220 ready\r\n", answer) as (port, _):
        changes = {"port": port, "security": "none", "password": None, "user": None}
        outbox = open_outbox(smtp_settings(servers, timeout="1s", **changes))
        with closing(outbox), pytest.raises(Deferred, match="Timed out"):
            outbox.send(ANN, numbered(1))


@pytest.mark.parametrize("fault", [DROP, "421 4.4.2 Idle for too long"])
def test_a_held_connection_that_died_is_replaced(servers, outbox, fault):
    outbox.connect()
    servers.faults["mail"].append(fault)
    outbox.send(ANN, numbered(1))
    assert len(received(servers)) == 1


def test_a_server_that_is_down_is_reported_and_found_again(servers, outbox):
    servers.stop_smtp()
    try:
        with pytest.raises(TryLater, match=r"connection was refused.*Check host and port"):
            outbox.send(ANN, numbered(1))
    finally:
        servers.start_smtp()
    outbox.send(ANN, numbered(1))
    assert len(received(servers)) == 1


def test_a_recipient_cannot_carry_a_command(outbox):
    with pytest.raises(Rejected):
        outbox.send(f"{ANN}>\r\nRCPT TO:<bob@rig.test", numbered(1))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ca_file": None}, "certificate is not trusted.*ca_file"),
        ({"ca_file": __file__}, "ca_file cannot be used"),
        ({"password": "hunter2"}, "login .* was refused.*password"),
        ({"password": None, "token_command": "echo hunter2"}, "was refused.*token_command"),
        ({"password": None, "token_command": "false"}, "token_command exited"),
        ({"password": None, "token_command": "no-such-oama"}, "127.*not found.*full path"),
        ({"security": "tls"}, "TLS could not be started.*security: tls"),
        ({"security": "none"}, "no login by password is offered.*security"),
        ({"password": None, "user": None}, "sender .* was refused.*login"),
    ],
)
def test_a_failure_names_the_server_the_cause_and_the_fix(servers, changes, words):
    with (
        closing(open_outbox(smtp_settings(servers, **changes))) as outbox,
        pytest.raises(TryLater, match=rf"^smtp 127\.0\.0\.1:\d+: .*{words}") as failure,
    ):
        outbox.send(ANN, numbered(1))
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    ("security", "words", "commands"),
    [
        ("starttls", "STARTTLS is not offered", [b"EHLO"]),
        ("none", r"454 Too many logins with \*\*\*.*try later", [b"EHLO", b"AUTH"]),
    ],
)
def test_a_password_goes_in_clear_only_if_security_is_none(servers, security, words, commands):
    def answer(line):
        if line.startswith(b"EHLO"):
            return b"250-rig.test\r\n250 AUTH PLAIN\r\n"
        return f"454 Too many logins with {PASSWORD}\r\n".encode()

    with (
        scripted_server(b"220 ready\r\n", answer) as (port, heard),
        closing(open_outbox(smtp_settings(servers, port=port, security=security))) as outbox,
        pytest.raises(TryLater, match=words),
    ):
        outbox.connect()
    assert [line[:4] for line in heard] == commands


def test_tls_from_the_first_byte():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    options = {"tls_context": None, "require_starttls": False, "auth_require_tls": False}
    with mail_rig(**options, auth_required=False) as rig:
        rig.stop_smtp()
        context.load_cert_chain(rig.root / "server.pem")
        rig.start_smtp(ssl_context=context)
        with closing(open_outbox(smtp_settings(rig, security="tls"))) as outbox:
            rig.faults["data"].append(DROP)
            with pytest.raises(Deferred):
                outbox.send(ANN, numbered(1))
            outbox.send(ANN, numbered(1))
        assert len(received(rig)) == 1


def test_a_private_authority_in_the_folder_of_hashes_hides_no_other(tmp_path, monkeypatch):
    (tmp_path / "00000000.0").touch()
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    trusted = Endpoint("smtp", settings.Account(host="mail.test")).tls_context().get_ca_certs()
    assert trusted and trusted == ssl.create_default_context().get_ca_certs()
