"""A throwaway Postfix on 127.0.0.1, with the settings of docs/hosting.md. It relays nowhere.

Mail for club.example is local. Mail for rig.test goes to a test server on loopback, and any other
is refused.
"""

import os
import pwd
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.mailrig import HOST

MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"
_SERVICES = """\
{host}:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 1 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
error unix - - n - - error
retry unix - - n - - error
local unix - n n - - local
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix(NamedTuple):
    port: int
    maildir: Path
    root: Path

    def settle(self):
        """Wait until every mail that it has taken is delivered, bounced or put off."""
        end, quiet = time.monotonic() + 20, 0
        while quiet < 3:
            assert time.monotonic() < end, (self.root / "log").read_text()
            folders = (self.root / "queue" / name for name in ("incoming", "active"))
            quiet = 0 if any(any(folder.iterdir()) for folder in folders) else quiet + 1
            time.sleep(0.03)

    def wait_until(self, condition):
        end = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < end, (self.root / "log").read_text()
            time.sleep(0.1)


def _printed_settings():
    lines = re.findall(r"(?m)^postconf (.*)", MANUAL.read_text())
    pairs = (each.split(" = ") for line in lines for each in shlex.split(line))
    # Postfix does not follow the tests' clock, so a second stands for an hour.
    return {key: re.sub(r"^(\d+)h$", r"\1s", v) for key, v in pairs if key != "smtpd_milters"}


@contextmanager
def postfix(players_port):
    program = shutil.which("postfix", path="/usr/sbin:/usr/local/sbin")
    if program is None or os.geteuid():
        pytest.skip("Postfix must be installed, and starts only as root")
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="postfix-") as folder:
        root = Path(folder)
        root.chmod(0o755)
        for name, owner in {"queue": "root", "data": "postfix", "home": "nobody"}.items():
            (root / name).mkdir()
            os.chown(root / name, pwd.getpwnam(owner).pw_uid, -1)
        settings = _printed_settings()
        maildir = f"{root}/home/{settings['home_mailbox']}"
        settings |= {
            "compatibility_level": "3.6",
            "queue_directory": root / "queue",
            "data_directory": root / "data",
            "maillog_file": root / "log",
            "maillog_file_prefixes": root,
            "inet_interfaces": HOST,
            "inet_protocols": "ipv4",
            "mynetworks": "127.0.0.0/8",
            "alias_maps": f"inline:{{judge={maildir}}}",  # In place of a user of the machine.
            "alias_database": "",
            "default_transport": "error:5.1.2 Host not found",
            "relay_transport": "$default_transport",
            "transport_maps": f"inline:{{rig.test=smtp:[{HOST}]:{players_port}}}",
            "smtp_dns_support_level": "disabled",
            "smtp_host_lookup": "native",
            "smtpd_peername_lookup": "no",
            "biff": "no",
            "queue_run_delay": "1s",
            "minimal_backoff_time": "1s",
            "maximal_backoff_time": "1s",
        }
        config = root / "config"
        config.mkdir()
        (config / "main.cf").write_text("".join(f"{k} = {v}\n" for k, v in settings.items()))
        (config / "master.cf").write_text(_SERVICES.format(host=HOST, port=port))
        for file in config.iterdir():
            os.utime(file, (1e9, 1e9))  # Postfix waits for a fresh file to stop changing.
        started = subprocess.run([program, "-c", config, "start"], capture_output=True, text=True)
        try:
            assert not started.returncode, started.stderr + (root / "log").read_text()
            yield Postfix(port, Path(maildir), root)
        finally:
            with suppress(OSError):
                subprocess.run([program, "-c", config, "stop"], capture_output=True)
