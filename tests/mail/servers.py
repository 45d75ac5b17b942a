"""Settings that point at the loopback servers, and a stand-in for servers that misbehave."""

import imaplib
import socket
import threading
import time
from contextlib import contextmanager, suppress

from pbem import settings
from pbem.mail.transport.choice import open_inbox
from pbem.settings import ImapAccount, Limits, Settings
from tests.mailrig import HOST, PASSWORD

JUDGE = "judge@rig.test"


def numbered(number):
    return b"Subject: mail %d\r\n\r\nbody\r\n" % number


def _login(rig):
    return {
        "host": HOST,
        "user": JUDGE,
        "password": PASSWORD,
        "ca_file": str(rig.ca_file),
        "timeout": "10s",
    }


def imap_settings(rig, limits=None, security="tls", **changes):
    port = rig.imaps_port if security == "tls" else rig.imap_port
    account = ImapAccount(**{**_login(rig), "port": port, "security": security, **changes})
    return Settings(address=JUDGE, imap=account, limits=limits or Limits())


def smtp_settings(rig, **changes):
    keys = {**_login(rig), "port": rig.smtp_port, "security": "starttls", **changes}
    return Settings(address=JUDGE, smtp=settings.Account(**keys))


class Account:
    def __init__(self, rig, user):
        self.rig, self.user, self.inboxes = rig, user, []

    def inbox(self, **changes):
        self.inboxes.append(open_inbox(imap_settings(self.rig, **{"user": self.user, **changes})))
        return self.inboxes[-1]

    def deliver(self, *numbers):
        for number in numbers:
            self.rig.deliver(self.user, numbered(number))
        if numbers:
            self.count()  # Dovecot gives out UIDs when it first sees the files.

    @contextmanager
    def other_client(self, folder="INBOX"):
        context = self.rig.client_context()
        with imaplib.IMAP4_SSL(HOST, self.rig.imaps_port, ssl_context=context, timeout=5) as client:
            client.login(self.user, PASSWORD)
            assert client.select(folder)[0] == "OK"
            yield client

    def count(self, folder="INBOX"):
        with self.other_client(folder) as client:
            return len(client.search(None, "ALL")[1][0].split())

    def files(self):
        return sorted((self.rig.maildir(self.user) / "cur").iterdir())


@contextmanager
def scripted_server(greeting, answer):
    """Answer line by line, hanging up on None. Gives the port and the lines heard."""
    heard = []
    done = threading.Event()

    def serve():
        while not done.is_set():
            with suppress(OSError), listener.accept()[0] as client, client.makefile("rb") as lines:
                client.sendall(greeting)
                for line in lines:
                    heard.append(line)
                    if (reply := answer(line)) is None:
                        break
                    client.sendall(reply)

    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(0.1)
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield listener.getsockname()[1], heard
        finally:
            done.set()


@contextmanager
def confirming_server(confirm):
    """An SMTP server that answers a mail's final dot with `confirm()`. Gives settings and mails."""
    mails, text = [], None

    def answer(line):
        nonlocal text
        if text is None:
            text = b"" if line == b"DATA\r\n" else None
            return b"250 OK\r\n" if text is None else b"354 Go on\r\n"
        if line != b".\r\n":
            text += line
            return b""
        mails.append(text)
        text = None
        return confirm()

    with scripted_server(b"220 ready\r\n", answer) as (port, _):
        yield {"host": HOST, "port": port, "security": "none", "timeout": "1s"}, mails


def wait_until(condition):
    """Wait for another process or thread to bring this about."""
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)
