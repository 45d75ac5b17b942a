"""One club on one machine: the real server, with a fake clock, fake entropy and crashes."""

import io
import logging
import random
import shlex
import shutil
import sqlite3
import tempfile
from contextlib import (
    AbstractContextManager,
    ExitStack,
    chdir,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
)
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import yaml

from pbem.cli.main import main
from pbem.commands.arguments import parse_words
from pbem.commands.authorize import authorize
from pbem.commands.command import GM_FORMS, Instruction
from pbem.commands.context import CONSOLE, Context
from pbem.errors import PbemError
from pbem.gm.health import Status
from pbem.render.templates import Templates
from pbem.server import tick, work
from pbem.server.server import Server
from pbem.server.transact import transact
from pbem.store.store import DATABASE, Store
from tests.simulator.ledger import OUTSIDERS, PLAYERS, Ledger
from tests.simulator.post import AUTHSERV, GM, JUDGE
from tests.simulator.provider import FakeInbox, FakeOutbox, Provider

START = 1_773_144_000.0
_SCRATCH = "/dev/shm" if Path("/dev/shm").is_dir() else None
_SHORT_TRACK = """mask: 20
snake: [4]
oasis: [13]
road: [[6, 11]]
forward: [1, 2, 4, 6, 9, 12, 16, 20, 25, 30]
back: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30]
"""


class Crash(BaseException):
    """The process dies. Nothing in pbem catches it."""


class Result(NamedTuple):
    status: int | None  # None after a crash.
    text: str = ""


class _TakingTurns(AbstractContextManager):
    """Stands in for the sending thread. Its job runs wholly before or after the work beside it."""

    def __init__(self, entropy):
        self._is_first = entropy.random() < 0.5

    def submit(self, job, *arguments):
        result = cache(partial(job, *arguments))
        if self._is_first:
            result()
        return SimpleNamespace(result=result)

    def __exit__(self, *_):
        return None


def settings_for(rng):
    login = {"host": "mx.rig.test", "password": "unused"}
    return {
        "address": JUDGE,
        "gms": [GM],
        "imap": login,
        "smtp": dict(login),
        "pictures": False,
        "deadline": "4h",
        "grace": "1h",
        "outage": "2h",
        "plus_addressing": rng.random() < 0.8,
        "authserv_id": rng.choice([None, AUTHSERV]),
        "alert_command": rng.choice([None, "notify"]),
        "retention": rng.choice(["14d", "3d"]),
        "limits": {"per_day": rng.choice([None, None, 300])},
        "bounces_by_mail": rng.random() < 0.85,
    }


@cache
def _shared_templates():
    """Compiling them afresh for each server would be most of a run."""
    return Templates(None, None)


class World:
    """Every run of pbem, be it a pass or a command, ends with a call of `audit`."""

    def __init__(self, folder, settings, audit):
        self.folder, self.settings, self._audit = folder, settings, audit
        self.config = folder / "config.yaml"
        self.database = folder / "data" / DATABASE
        self.now, self.entropy = START, random.Random(0)
        self.provider = Provider(self.time, self.crash_point)
        self.ledger = Ledger(START)
        self.fuse = None  # Counts crash points down. At 0 the process is dead.
        self.crash_at = ""  # Only points whose name holds this count.
        self.backups, self.events = [], []
        self._server = self._reader = None

    def time(self):
        return self.now

    def file(self, name):
        return self.folder / "games" / f"{name}.yaml"

    def crash_point(self, name):
        if self.fuse and self.crash_at in name:
            self.fuse -= 1
            if not self.fuse:
                self.events.append(f"the process dies {name}")
        if self.fuse == 0:
            raise Crash

    def query(self, sql, *values):
        """Read what is committed, past all of pbem's code."""
        if self._reader is None:
            self._reader = sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)
        return self._reader.execute(sql, values).fetchall()

    def shut_down(self):
        for each in filter(None, (self._reader, self._server)):
            each.close()
        self._server = self._reader = None

    @property
    def server(self):
        self._server = self._server or Server(self.config)
        return self._server

    def post(self, letter, as_spam=False):
        letter.seal(next(self.provider.numbers), self.now)
        letter.is_spam = as_spam
        self.ledger.note_written(letter)
        self.provider.receive(letter.raw, letter, as_spam)
        return f"{letter}{', which is filed as spam' * as_spam}"

    def tick(self):
        return self._run("tick", lambda: tick.tick(self.server) or Result(0))

    def gm(self, line):
        """A command at the terminal. It shares the server, which saves most of its time."""
        name, *words = shlex.split(line)

        def job(tx):
            command = GM_FORMS[name]
            instruction = Instruction(command, parse_words(command, words), name)
            authorize(ctx := Context(tx, CONSOLE, instruction.game), instruction)
            result = instruction.run(ctx)
            if isinstance(result, Status):
                return Result(int(bool(result.problems)), result.for_mail())
            return Result(0, result if isinstance(result, str) else "")

        return self._run(name, lambda: transact(self.server, job))

    def program(self, line):
        """The whole `pbem` program, with a connection of its own."""

        def run():
            out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
            with redirect_stdout(out), redirect_stderr(out):
                try:
                    status = main(["--config", str(self.config), *shlex.split(line)])
                except SystemExit as exit:
                    status = exit.code
            return Result(status or 0, out.buffer.getvalue().decode())

        return self._run(line.split()[0], run)

    def _run(self, name, job):
        self.now += 1  # So a mail's date tells which run made it.
        try:
            result = job()
        except Crash:
            self.shut_down()
            result = Result(None)
        except PbemError as error:
            result = Result(error.exit_status, str(error))
        self.fuse, self.crash_at = None, ""
        self._audit(self, name, result)
        return result

    def _alert(self, command, text):
        self.ledger.note_gm_heard(text, self.now)

    def patches(self):
        committing = Store.committing

        @contextmanager
        def with_crash_points(store):
            with committing(store):
                yield
                self.crash_point("before a commit")
            self.crash_point("after a commit")

        def read_mail(*arguments, read=work.read_mail):
            self.crash_point("with a mail in hand")
            return read(*arguments)

        def urandom(size):
            return self.entropy.randbytes(size)

        return {
            "os.urandom": urandom,
            "random._urandom": urandom,
            "os.fsync": lambda _: self.crash_point("at an fsync, before or after a rename"),
            "pbem.store.store.Store.committing": with_crash_points,
            "concurrent.futures.ThreadPoolExecutor": lambda _: _TakingTurns(self.entropy),
            "pbem.engine.app.time": self,
            "pbem.server.mailbox.time": self,
            "pbem.server.work.time": SimpleNamespace(monotonic=self.time),
            "pbem.server.thinking.time": SimpleNamespace(monotonic=self.time),
            "pbem.server.work.read_mail": read_mail,
            "pbem.server.server.open_inbox": lambda _: FakeInbox(self.provider),
            "pbem.server.send.open_outbox": partial(FakeOutbox, self.provider),
            "pbem.shell.run_alert_command": self._alert,
            "pbem.engine.app.App.templates": _shared_templates(),
        }


@contextmanager
def open_world(rng, audit):
    with ExitStack() as stack:
        folder = Path(tempfile.mkdtemp(prefix="pbem-simulator-", dir=_SCRATCH))
        stack.callback(shutil.rmtree, folder)
        stack.enter_context(chdir(folder))  # Mails name the track, and must not differ by folder.
        world = World(folder, settings_for(rng), audit)
        world.config.write_text(yaml.safe_dump(world.settings))
        (folder / "track.yaml").write_text(_SHORT_TRACK)
        for target, fake in world.patches().items():
            stack.enter_context(patch(target, fake))
        logging.disable()
        stack.callback(logging.disable, logging.NOTSET)
        stack.callback(world.shut_down)
        with world.server.store.work():  # Most choose what is cheapest to write.
            for address in (GM, *PLAYERS, *OUTSIDERS):
                html, mail = rng.random() < 0.05, "all" if rng.random() < 0.2 else "turn"
                world.server.store.people.update(address, html=html, mail=mail)
        yield world
