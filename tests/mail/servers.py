"""Settings that point at the loopback servers, and a stand-in for servers that misbehave."""

import socket
import threading
from contextlib import contextmanager, suppress

from pbem.settings import Account, ImapAccount, Limits, Settings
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
    account = Account(**{**_login(rig), "port": rig.smtp_port, "security": "starttls", **changes})
    return Settings(address=JUDGE, smtp=account)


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
