"""The mail provider: its folders, its faults, and the two transports that reach it.

It refuses in a real server's words, so pbem's own classifier decides what they mean.
"""

import itertools
from hashlib import sha256
from typing import NamedTuple

from aiosmtplib import SMTPResponseException

from pbem.errors import TryLater
from pbem.mail.transport.base import Fetched
from pbem.mail.transport.smtp import SmtpOutbox
from tests.simulator import post
from tests.simulator.post import Letter, Mail

IMAP, SMTP = "imap", "smtp"


class Fault(NamedTuple):
    until: float
    reply: str = ""  # {to} stands for the recipient. With none, the server cannot be reached.
    way: str = "reply"  # Or after acceptance: a "report", a "far report" or a "notice" in prose.
    dead: bool = False


class Stored(NamedTuple):
    raw: bytes
    arrived: float
    letter: Letter | None


class Attempt(NamedTuple):
    mail: Mail
    fault: Fault | None

    @property
    def accepted(self):
        return self.fault is None or self.fault.way != "reply"


class Provider:
    def __init__(self, clock, crash_point):
        self.clock, self.crash_point = clock, crash_point
        self.inbox, self.spam = [], []
        self.faults = {}  # By IMAP, SMTP or the address that they strike.
        self.numbers = itertools.count()
        self.digest = sha256()
        # Since the last audit:
        self.attempts, self.met, self.emptied = [], set(), False

    def fault(self, key):
        fault = self.faults.get(key)
        return fault if fault and self.clock() < fault.until else None

    def receive(self, raw, letter=None, as_spam=False):
        (self.spam if as_spam else self.inbox).append(Stored(raw, self.clock(), letter))

    def bounce(self, mail, fault):
        reply, number = fault.reply.format(to=mail.to), next(self.numbers)
        if fault.way == "notice":
            self.receive(post.notice(mail, reply, number))
        else:
            self.receive(post.report(mail, reply, number, fault.way == "far report"))


class FakeInbox:
    def __init__(self, provider):
        self._provider = provider

    def _connect(self):
        if self._provider.fault(IMAP):
            self._provider.met.add(IMAP)
            raise TryLater("imap mx.rig.test:993: the connection was refused.")

    def batches(self):
        self._connect()
        provider = self._provider
        while batch := provider.inbox[:100]:
            for each in batch:
                if each.letter:
                    each.letter.fetched = True
            yield [Fetched(each.raw, each.arrived, False) for each in batch]
            provider.crash_point("before a move")
            del provider.inbox[: len(batch)]
        provider.emptied = True

    def rescue(self, is_ours):
        self._connect()
        provider, ours = self._provider, []
        while provider.spam:  # Other spam is not shown again.
            if is_ours(provider.spam[0].raw.partition(b"\r\n\r\n")[0] + b"\r\n\r\n"):
                provider.crash_point("before a rescue")
                ours.append(provider.spam[0])
                provider.inbox.append(provider.spam[0])
            del provider.spam[0]
        return len(ours)

    def clear_processed(self, before):
        self._connect()
        return 0

    def junk_folders(self):
        return ["Spam"]

    def close(self):
        """Nothing is held open."""


class FakeOutbox(SmtpOutbox):
    def __init__(self, provider, settings):
        super().__init__(settings)
        self._provider = provider

    def connect(self):
        if (fault := self._provider.fault(SMTP)) and not fault.reply:
            self._provider.met.add(SMTP)
            raise self._endpoint.unreachable(ConnectionRefusedError())

    def send(self, recipient, message):
        provider = self._provider
        self.connect()
        provider.crash_point("before a send")
        mail, fault = Mail(recipient, message), provider.fault(SMTP) or provider.fault(recipient)
        provider.attempts.append(Attempt(mail, fault))
        if recipient != post.GM:  # Alerts name the run's own folder.
            provider.digest.update(message)
        if fault and fault.way == "reply":
            code, _, words = fault.reply.format(to=recipient).partition(" ")
            raise self._refusal("the recipient", SMTPResponseException(int(code), words), recipient)
        if fault:
            provider.bounce(mail, fault)
        provider.crash_point("after a send")
