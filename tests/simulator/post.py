"""The two kinds of mail: a `Mail` that the server sent, and a `Letter` that someone wrote to it.

The patterns here are all of the server's wording that the simulator knows.
"""

import binascii
import re
from copy import copy
from dataclasses import dataclass
from email.utils import formatdate, parsedate_to_datetime

JUDGE, GM = "judge@rig.test", "gm@rig.test"
AUTHSERV = "mx.rig.test"
GAME_NAME = re.compile(r"\bg\d{5}(?:-\d+[a-z]2?)?\b")
UNDONE = "takes back turn"

_TOKEN = re.compile(r"(?<=[+\[])[a-z2-7]{16}(?=[@\]])")
_CALL = re.compile(r"It is your turn|\] Your turn \(")
_QUESTION = re.compile(r'(?i)reply "yes"')
_UNDO = re.compile(r"take back turn (\d+)")
_HAND = re.compile(r"you are seat (\d)")
_ASKED_ABOUT = re.compile(r'^ *"([^"]+)"$', re.M)
_EXAMPLE = re.compile(r'A legal turn would be: "([^"]+)"')
_LAST_ANSWER = "many answers"
_STOP_NOTICE = '"start"'
_FIELD = re.compile(r"^([\w-]+): (.*(?:\n .*)*)", re.M)
_SECTION = re.compile(r"^== (g[\w-]+) .*?(?=^== |\Z)", re.M | re.S)
_PLAIN = re.compile(r"Content-Type: text/plain.*\n.*Encoding: (\S+)\n\n")


class Mail:
    def __init__(self, to, raw):
        self.to, self.raw = to, raw
        whole = raw.decode().replace("\r\n", "\n")
        self.head = whole[: whole.index("\n\n")]
        fields = dict(_FIELD.findall(self.head))
        self.id, self.subject = fields["Message-ID"], fields["Subject"]
        self.made = parsedate_to_datetime(fields["Date"].replace("-0000", "+0000")).timestamp()
        self.reply_to = fields["Reply-To"].rpartition("<")[2].rstrip(">")
        self.token = _TOKEN.search(f"{self.reply_to} {self.subject}")[0]
        self.refers_to = f"{fields.get('References', '')} {fields.get('In-Reply-To', '')}".split()
        self.is_answer = fields["Auto-Submitted"] == "auto-replied"
        self.is_digest = "] Your digest" in self.subject
        tag = None if self.is_digest else GAME_NAME.search(self.subject)
        self.game = tag and tag[0]
        plain = _PLAIN.search(whole)
        self.text = whole[plain.end() :].partition("\n--=_")[0]
        if plain[1] == "quoted-printable":
            self.text = binascii.a2b_qp(self.text.encode()).decode()
        self.is_for_all = bool(re.search(r"\] Your (?:turn in \d|games)", self.subject))
        self.is_for_all |= "These have not been done yet" in self.text
        self._read()

    @property
    def parts(self):
        """What a mail about several games says of each, as if that were a mail of its own."""
        for section in _SECTION.finditer(self.text) if self.is_for_all and not self.game else ():
            part = copy(self)
            part.game, part.text = section[1], section[0]
            part._read()
            yield part

    def _read(self):
        self.words = " ".join(self.text.split())
        self.calls_to_move = bool(self.game and _CALL.search(f"{self.subject} {self.words}"))
        self.asks = bool(_QUESTION.search(self.words))
        asked = self.asks and _ASKED_ABOUT.search(self.text)
        self.asked_about = asked and " ".join(asked[1].split())
        self.examples = _EXAMPLE.findall(self.words)
        self.is_last_answer = _LAST_ANSWER in self.words
        self.is_stop_notice = _STOP_NOTICE in self.words
        self.hands = [int(seat) for seat in _HAND.findall(self.words)]
        undo = _UNDO.search(self.words)
        self.undo_to = int(undo[1]) - 1 if undo and self.asks else None

    def __str__(self):
        return f'"{_TOKEN.sub("...", self.subject)}" to {self.to}'


@dataclass(eq=False)
class Letter:
    """What was typed, and what its writer meant by it."""

    sender: str
    text: str
    answering: Mail | None = None
    means: str = ""  # turn, turns, queue, resign, undo, stop, command, or nothing at all.
    game: str | None = None
    orders: str = ""
    condition: str = ""  # The rival's turn, after which alone its orders may be played.
    genuine: bool = True  # The owner of the From address wrote it.
    robot: bool = False
    plain: bool = False  # It leaves no doubt, so it must be played without a question.
    headers: tuple[str, ...] = ()
    quotes: bool = False
    # What became of it:
    id: str = ""
    raw: bytes = b""
    written: float = 0
    is_spam: bool = False
    fetched: float = 0  # When the server first got it.
    confirmed: bool = False  # Its writer said yes to a question about it.
    confirmed_for: str | None = None  # The game that the question named.
    stale: bool = False  # Its token was spent for certain when it was written.
    spent_on: int | None = None  # The turn that it played.
    is_overtaken: bool = False  # Its game went back while it was in hand and unanswered.

    @property
    def needs_its_token(self):
        """Whether only a known token tells it from spam or a list's mail."""
        return self.is_spam or bool(self.headers)

    @property
    def wish(self):
        """What a question about it must show, for its writer to say yes."""
        return self.orders if self.means == "turn" else self.text

    def seal(self, number, now):
        self.id, self.written, mail = f"<{number}@people.test>", now, self.answering
        fields = [
            f"From: {self.sender}",
            f"To: {mail.reply_to if mail else JUDGE}",
            f"Subject: Re: {mail.subject}" if mail else "Subject: Hello",
            f"Date: {formatdate(now)}",
            f"Message-ID: {self.id}",
            *([f"In-Reply-To: {mail.id}"] if mail else []),
            *self.headers,
            "Content-Type: text/plain; charset=utf-8",
        ]
        body = self.text
        if mail and self.quotes:
            body += "\n> ".join([f"\n\nOn Monday, pbem <{JUDGE}> wrote:", *mail.text.splitlines()])
        self.raw = "\n".join([*fields, "", body, ""]).replace("\n", "\r\n").encode()

    def __str__(self):
        who = self.sender if self.genuine else f"someone, as {self.sender},"
        what = f"answers {self.answering} with" if self.answering else "writes"
        more = f" ({self.headers[0]})" if self.headers else ""
        return f"{who} {what} {self.text[:100]!r}{more}"


@dataclass(eq=False)
class Share:
    """One game's turn in a letter that has several."""

    whole: Letter
    orders: str
    stale: bool  # Only a yes can play it.
    spent_on: int | None = None
    means = "turn"

    def __getattr__(self, name):
        return getattr(self.whole, name)


def report(mail, reply, number, from_afar, action="failed"):
    """A delivery report (RFC 3464) that returns the mail's headers, as Postfix writes it."""
    status = re.search(r"\b[45]\.\d\.\d+", reply)
    remote = f"Remote-MTA: dns; mx.{mail.to.partition('@')[2]}\n" if from_afar else ""
    return _from_daemon(
        number,
        "Subject: Undelivered Mail Returned to Sender\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nYour message could not be delivered.\n\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.rig.test\n\n"
        f"Final-Recipient: rfc822; {mail.to}\nAction: {action}\n"
        f"Status: {status[0] if status else '5.0.0'}\n{remote}Diagnostic-Code: smtp; {reply}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{mail.head}\n\n--b--\n",
    )


def notice(mail, text, number):
    """A bounce in prose that only refers to the mail, as Gmail writes for its own limit."""
    return _from_daemon(number, f"Subject: Re: {mail.subject}\nIn-Reply-To: {mail.id}\n\n{text}\n")


def _from_daemon(number, rest):
    head = (
        f"Return-Path: <>\nFrom: Mail Delivery System <MAILER-DAEMON@rig.test>\nTo: {JUDGE}\n"
        f"Message-ID: <bounce.{number}@rig.test>\nAuto-Submitted: auto-replied\n"
    )
    return (head + rest).replace("\n", "\r\n").encode()
