"""The mail provider: its folders, its faults, and the two transports that reach it.

It refuses in a real server's words, so pbem's own classifier decides what they mean.
"""

import itertools
from hashlib import sha256
from typing import NamedTuple

from aiosmtplib import SMTPResponseException

from pbem.errors import TryLater
from pbem.mail.transport.base import Census, Fetched, filed_at
from pbem.mail.transport.smtp import SmtpOutbox
from pbem.text.times import DAY
from tests.simulator import post
from tests.simulator.ledger import PLAYERS
from tests.simulator.post import Letter, Mail

IMAP, SMTP = "imap", "smtp"
AUNT = "aunt@family.test"
_COPY_EVERY = 5  # Of this many mails that pbem files, the mailbox's owner files a copy of one.


class Fault(NamedTuple):
    until: float
    reply: str = ""  # {to} stands for the recipient. With none, the server cannot be reached.
    way: str = "reply"  # Or after acceptance: a "report", a "far report" or a "notice" in prose.
    dead: bool = False


class Stored(NamedTuple):
    raw: bytes
    arrived: float
    letter: Letter | None


class Kept(NamedTuple):
    """A mail in the processed folder."""

    raw: bytes
    since: float
    is_foreign: bool


class Attempt(NamedTuple):
    mail: Mail
    fault: Fault | None

    @property
    def accepted(self):
        return self.fault is None or self.fault.way != "reply"


_FOREIGN = ((AUNT, 1.01), (AUNT, 400), (post.GM, 20), (PLAYERS[0], 3))


def _foreign(sender, arrived):
    """A mail that was in the mailbox before pbem, and that would get an answer if it were new."""
    letter = Letter(sender, "help")
    letter.seal(f"foreign.{arrived:.0f}", arrived)
    return Stored(letter.raw, arrived, letter)


def _head(raw):
    return raw.partition(b"\r\n\r\n")[0] + b"\r\n\r\n"


class Provider:
    def __init__(self, clock, crash_point):
        self.clock, self.crash_point = clock, crash_point
        self.inbox, self.spam = [], []
        self.foreign = [_foreign(sender, clock() - days * DAY) for sender, days in _FOREIGN]
        self.old = list(self.foreign)  # What passes leave in the inbox.
        self.processed = {
            str(uid): Kept(each.raw, each.arrived, True) for uid, each in enumerate(self.foreign)
        }
        self.uids = itertools.count(len(self.processed))
        self.first_read = None
        self.deleted = []  # From the processed folder, since the last audit.
        self.faults = {}  # By IMAP, SMTP or the address that they strike.
        self.numbers = itertools.count()
        self.digest = sha256()
        # Since the last audit:
        self.attempts, self.met, self.emptied = [], set(), False

    def end_audit(self):
        self.attempts, self.met, self.emptied = [], set(), False

    def hand_over(self, check, last):
        """Check each mail that was tried, note those that arrived in `last`, and end the audit."""
        for mail, fault in self.attempts:
            check(mail)
            if fault is None and mail.game:
                last[mail.to, mail.game] = mail
        self.end_audit()

    def fault(self, key):
        fault = self.faults.get(key)
        return fault if fault and self.clock() < fault.until else None

    def receive(self, raw, letter=None, as_spam=False):
        (self.spam if as_spam else self.inbox).append(Stored(raw, self.clock(), letter))

    def file(self, raw):
        """Put a mail in the processed folder for pbem, and return its UID."""
        if (uid := next(self.uids)) % _COPY_EVERY == 0:
            self.processed[str(next(self.uids))] = Kept(raw, self.clock(), True)
        self.processed[str(uid)] = Kept(raw, self.clock(), False)
        return uid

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

    def census(self, cutoff):
        self._connect()
        provider = self._provider
        mails, provider.old, provider.inbox = [*provider.old, *provider.inbox], [], []
        for each in mails:
            is_early = each.arrived < cutoff.time
            is_old = is_early and not cutoff.is_ours(_head(each.raw), each.arrived)
            (provider.old if is_old else provider.inbox).append(each)
        return Census(len(provider.inbox), len(provider.old))

    def batches(self, cutoff, on_filed):
        self.census(cutoff)
        provider = self._provider
        provider.first_read = provider.first_read or provider.clock()
        while batch := provider.inbox[:100]:
            for each in batch:
                if each.letter:
                    each.letter.fetched = each.letter.fetched or provider.clock()
            yield [Fetched(each.raw, each.arrived, False) for each in batch]
            provider.crash_point("before a move")
            del provider.inbox[: len(batch)]
            on_filed([filed_at(provider.file(each.raw), each.raw) for each in batch])
        provider.emptied = True

    def rescue(self, is_ours):
        self._connect()
        provider, ours = self._provider, []
        while provider.spam:  # Other spam is not shown again.
            if is_ours(_head(provider.spam[0].raw)):
                provider.crash_point("before a rescue")
                ours.append(provider.spam[0])
                provider.inbox.append(provider.spam[0])
            del provider.spam[0]
        return len(ours)

    def clear_processed(self, filed):
        self._connect()
        provider = self._provider
        for each in filed:
            kept = provider.processed.get(each.place)
            if kept and filed_at(each.place, kept.raw) == each:
                provider.deleted.append(provider.processed.pop(each.place))

    def junk_folders(self):
        return ["Spam"]

    def close(self):
        """Nothing is held open."""


class FakeOutbox(SmtpOutbox):
    def __init__(self, provider, settings, is_stopping):
        super().__init__(settings, is_stopping)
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
