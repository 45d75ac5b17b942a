"""A club whose server is a process of its own: this checkout, or an installed release."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.club import JUDGE, Club, Result, address

ROOT = Path(__file__).parent.parent


@contextmanager
def console(program=ROOT, *plug_ins):
    """Start tests/console.py on the pbem in `program`. Yields a function that runs a command."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (program, *plug_ins)))}
    command = [sys.executable, "-P", ROOT / "tests" / "console.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=env | {"COLUMNS": "100"}, text=True, **pipes) as process:
        assert Path(json.loads(process.stdout.readline())) == program / "pbem" / "__init__.py"

        def run(now, arguments):
            print(json.dumps([now, arguments]), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, f"pbem crashed on {arguments}: see its standard error"
            return Result(*json.loads(answer))

        yield run


class RemoteClub(Club):
    """Each mail to it takes a minute. The same story always gives the same dice."""

    def __init__(self, folder, clock, program):
        super().__init__(folder, clock)
        self.program = program

    def run(self, line):
        return self.program(self.clock.now, ["--config", str(self.config), *shlex.split(line)])

    def send(self, name, text, to=None, subject="Hello"):
        """Deliver a mail, with the token only in In-Reply-To, which the dice do not hash."""
        self.clock.now += 60
        head = [f"From: {address(name)}", f"To: {JUDGE}", f"Subject: {subject}"]
        head += [f"Message-ID: <{self.clock.now:.0f}@players.test>"]
        head += [f"In-Reply-To: {to.id}"] if to else []
        self.deliver("\r\n".join([*head, "", *text.splitlines(), ""]).encode())
        newest = max((self.maildir(JUDGE) / "new").iterdir())
        os.utime(newest, (self.clock.now, self.clock.now))

    def answers(self, name, text, to=None, subject="Hello"):
        """Send a mail and make a pass. Returns the last new mail that `name` got, if any."""
        before = len(self.mails(name))
        self.send(name, text, to, subject)
        self.tick()
        return next(reversed(self.mails(name)[before:]), None)

    def reply(self, name, text, to=None):
        return self.answers(name, text, to or self.last(name))

    def write(self, name, text, subject="Hello"):
        return self.answers(name, text, None, subject)
