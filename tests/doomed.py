"""The real program, which sends itself SIGKILL at one step: `python -m tests.doomed STEP ARGS`.

A step is the moment before or after a commit, an fsync, a rename, a send or a move. STEP "mail"
dies on reading any mail that holds the word "poison", and STEP "send 3" once
the third mail has left.
"""

import os
import signal
import sqlite3
import sys
from collections import Counter
from pathlib import Path

from pbem.cli.main import main
from pbem.mail.transport.imap_session import Session
from pbem.mail.transport.smtp import SmtpOutbox
from pbem.server import work as working

fatal, *arguments = sys.argv[1:]
steps = Counter()


def step(name):
    steps[name] += 1
    if fatal in (str(steps.total()), f"{name.removeprefix('after ')} {steps[name]}"):
        print(name, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)


def watch(owner, name):
    real = getattr(owner, name)

    def watched(*args, **kwargs):
        result = real(*args, **kwargs)
        step(f"after {name}")
        return result

    setattr(owner, name, watched)


class Connection(sqlite3.Connection):
    def execute(self, statement, *values):
        if statement != "COMMIT":
            return super().execute(statement, *values)
        step("before commit")
        cursor = super().execute(statement)
        step("after commit")
        return cursor


def read_mail(raw, *settings, real=working.read_mail):
    if fatal == "mail" and b"poison" in raw:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(raw, *settings)


def connect(*args, real=sqlite3.connect, **kwargs):
    return real(*args, factory=Connection, **kwargs)


sqlite3.connect, working.read_mail = connect, read_mail
for owner, name in ((os, "fsync"), (Path, "replace"), (SmtpOutbox, "send"), (Session, "move")):
    watch(owner, name)
main(arguments)
