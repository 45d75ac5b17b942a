"""A server with its GM and players, for tests: the real command line, real mail, a fake clock."""

import io
import itertools
import json
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from functools import cached_property
from typing import NamedTuple

import yaml

from pbem.cli.main import main
from pbem.mail.transport.maildir import deliver
from pbem.text.times import seconds
from tests import forms
from tests.mailrig import HOST, PASSWORD

JUDGE = "judge@rig.test"
PBEM = [sys.executable, "-m", "pbem"]
_numbers = itertools.count()


def address(name):
    return name if "@" in name else f"{name.lower()}@rig.test"


def rig_settings(rig, timeout="10s"):
    login = {"host": HOST, "password": PASSWORD, "ca_file": str(rig.ca_file), "timeout": timeout}
    return {
        "imap": {**login, "port": rig.imaps_port, "security": "tls"},
        "smtp": {**login, "port": rig.smtp_port, "security": "starttls"},
    }


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 12, tzinfo=UTC).timestamp()

    def time(self):
        return self.now


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Mail:
    def __init__(self, raw):
        self.raw = raw

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @cached_property
    def subject(self):
        return str(self.message["Subject"])

    @cached_property
    def id(self):
        return str(self.message["Message-ID"])

    @cached_property
    def to(self):
        return str(self.message["To"])

    @cached_property
    def reply_to(self):
        return parseaddr(self.message["Reply-To"])[1]

    @cached_property
    def text(self):
        return self.part("plain")

    @cached_property
    def words(self):
        return " ".join(self.text.split())

    def part(self, subtype):
        body = self.message.get_body((subtype,))
        return body and body.get_content().replace("\r\n", "\n")

    def file(self, media_type):
        found = (p for p in self.message.walk() if p.get_content_type() == media_type)
        return next((part.get_payload(decode=True) for part in found), None)

    @property
    def example(self):
        return re.search(r'A legal turn would be: "(.*?)"', self.words)[1]

    @property
    def original(self):
        return forms.Original(JUDGE, self.reply_to, self.to, self.subject, self.id, self.text)

    def __contains__(self, text):
        return text in self.words

    def __repr__(self):
        return f"<{self.subject}>\n{self.text}"


def typed_mail(sender, text, answering=None, subject="Hello", **headers):
    mail = EmailMessage()
    fields = {"From": address(sender), "To": JUDGE, "Subject": subject}
    fields["Message-ID"] = f"<{next(_numbers)}@players.test>"
    if answering:
        fields |= {"To": answering.reply_to, "Subject": f"Re: {answering.subject}"}
        fields["In-Reply-To"] = answering.id
        text = "\n> ".join([f"{text}\n", *answering.text.splitlines()])
    for key, value in (fields | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        if value is not None:
            mail[key] = value
    mail.set_content(text)
    return mail.as_bytes(policy=policy.SMTP)


class Club:
    def __init__(self, folder, clock=None, rig=None):
        self.folder, self.clock, self.rig = folder, clock, rig
        self.config = folder / "config.yaml"
        self.settings = {"address": JUDGE, "gms": [address("gm")], "pictures": False}
        self._read = {}
        self.configure(**(rig_settings(rig) if rig else {}))

    def configure(self, **settings):
        self.settings |= settings
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config.write_text(yaml.safe_dump(self.settings))
        self.config.chmod(0o600)

    def run(self, line):
        """The command line, in this process."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        status = 0
        with redirect_stdout(out), redirect_stderr(err):
            try:
                main(["--config", str(self.config), *shlex.split(line)])
            except SystemExit as exit:
                status = exit.code or 0
        return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def spawn(self, line, program=PBEM, **options):
        command = [*program, "--config", str(self.config), *shlex.split(line)]
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True, **options)

    def ok(self, line):
        result = self.run(line)
        assert result.status == 0, result
        return result.out

    def gm(self, line):
        """A command, and the pass that sends its mail."""
        out = self.ok(line)
        self.tick()
        return out

    def tick(self):
        assert self.ok("tick") == ""

    def wait(self, duration, step="1h"):
        """Let time go by, with cron running."""
        end = self.clock.now + seconds(duration)
        while self.clock.now < end:
            self.clock.now = min(end, self.clock.now + seconds(step))
            self.tick()

    def new(self, ruleset="desert", name="dunes", players="Ann Bob", more=""):
        seats = [p if p.startswith("bot") else f"{p} <{address(p)}>" for p in players.split()]
        flags = " ".join(f"--player {shlex.quote(seat)}" for seat in seats)
        self.gm(f"new {ruleset} {name} {flags} --seed test {more}")

    def show(self, name="dunes", more=""):
        return json.loads(self.ok(f"show {name} --json {more}"))

    def turn(self, name="dunes"):
        return self.show(name)["turn"]

    def hint(self, name="dunes"):
        return self.ok(f"hint {name}").strip()

    def file(self, name="dunes"):
        return self.folder / "games" / f"{name}.yaml"

    def maildir(self, name):
        if self.rig:
            return self.rig.maildir(address(name))
        return self.folder / "data" / "mail" / address(name)

    def mails(self, name):
        paths = sorted((self.maildir(name) / "new").glob("*"), key=_delivery_order)
        for path in paths:
            if path not in self._read:
                self._read[path] = Mail(path.read_bytes())
        return [self._read[path] for path in paths]

    def last(self, name, game=None):
        mails = self.mails(name)
        while game and f"[{game}]" not in mails[-1].subject:
            mails.pop()
        return mails[-1]

    def deliver(self, raw):
        if self.rig:
            self.rig.deliver(JUDGE, raw)
        else:
            deliver(self.maildir(JUDGE), raw)

    def post(self, raw, name):
        """Deliver a mail and make a pass. Returns the one answer that `name` got, if any."""
        before = len(self.mails(name))
        self.deliver(raw)
        self.tick()
        answers = self.mails(name)[before:]
        assert len(answers) <= 1, answers
        return answers[0] if answers else None

    def reply(self, name, text, to=None, **headers):
        return self.post(typed_mail(name, text, to or self.last(name), **headers), name)

    def send(self, name, text, to=None):
        """A reply that may bring its writer several mails."""
        self.deliver(typed_mail(name, text, to or self.last(name)))
        self.tick()

    def write(self, name, text, **headers):
        """A new mail, which carries no token."""
        return self.post(typed_mail(name, text, **headers), name)

    def confirmed(self, name, text):
        question = self.write(name, text)
        assert "Please confirm" in question, question
        return self.reply(name, "yes", question)

    def mover(self, name="dunes"):
        return self.show(name)["to_move"][0]

    def play(self, turns=1, name="dunes"):
        """The players answer their mails with the bot's turns, until the game ends."""
        for _ in range(turns):
            if (game := self.show(name))["over"]:
                return
            mover = game["to_move"][0]
            self.reply(mover, self.hint(name), self.last(mover, name))
            assert self.turn(name) > game["turn"], self.last(mover)

    def skip(self, turns, name="dunes"):
        """The GM enters the bot's turns, which is quicker than mail."""
        for _ in range(turns):
            if not (movers := self.show(name)["to_move"]):
                break
            self.ok(f"move {name} --as {shlex.quote(movers[0])} '{self.hint(name)}'")
        self.tick()


def _delivery_order(path):
    return [int(number) for number in re.findall(r"\d+", path.name)[:2]], path.name
