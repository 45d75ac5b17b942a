"""A mail provider that refuses and returns mail by a test's rules, around the local Maildirs."""

import itertools
import json

from pbem.mail.transport.base import Deferred
from pbem.mail.transport.maildir import MaildirOutbox
from tests.club import JUDGE, address

FULL = "452 4.2.2 The mailbox is full"
SPAM = "550 5.7.1 This looks like spam"
DEAD = "550 5.1.1 No such user"
LIMIT = "550 5.4.5 Daily user sending limit exceeded"
_numbers = itertools.count()


def refusing(monkeypatch):
    """Returns a dict. While an address is in it, each mail to that address raises its value."""
    refusals, send = {}, MaildirOutbox.send

    def send_or_refuse(self, recipient, message):
        if recipient in refusals:
            raise refusals[recipient]
        send(self, recipient, message)

    monkeypatch.setattr(MaildirOutbox, "send", send_or_refuse)
    return refusals


def defer(refusals, *names):
    for name in names:
        refusals[address(name)] = Deferred("554 5.7.1 Relay access denied", dropped=False)


def bounce(mail, reply, message_id=None, action="failed"):
    """A delivery report (RFC 3464) that returns the mail's Message-ID."""
    return f"""From: MAILER-DAEMON@rig.test
To: {JUDGE}
Subject: Undelivered mail
Message-ID: <report{next(_numbers)}@rig.test>
Auto-Submitted: auto-replied
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: text/plain

Your mail could not be delivered.
--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; {mail.to}
Action: {action}
Status: {reply.split()[1]}
Diagnostic-Code: smtp; {reply}
--b
Content-Type: text/rfc822-headers

Message-ID: {message_id or mail.id}
--b--
""".encode()


def waits_for(club, name="dunes"):
    games = json.loads(club.ok("list --json"))
    wait = next(game for game in games if game["name"] == name)["waits_for"]
    return wait and tuple(wait.values())


def alarms(club):
    """Set `alert_command`, and return a function that gives what each run of it was told."""
    log = club.folder / "alarms"
    log.touch()
    club.configure(alert_command=f"(cat; echo ===) >> {log}")
    return lambda: log.read_text().split("===\n")[:-1]
