"""Servers full of three-player Desert games, and the bare I/O to compare them with."""

import imaplib
import multiprocessing
import os
import smtplib
import socket
import time
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Began
from pbem.engine.transaction import Transaction
from pbem.features import FEATURES
from pbem.match import play, replay
from pbem.match.bots import bot_turn
from pbem.match.match import Match
from pbem.match.options import configure
from pbem.match.record import Seat, Timing
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.store.tokens import Token
from pbem.text.yaml_read import read_file
from tests.club import Club
from tests.mailrig import HOST, PASSWORD, mail_rig

SCRIPTS = 16  # Different games, played beforehand by the bot.
FIRST_CAMELS, MIDDLE = 15, 36
_PEOPLE = 300
_numbers = count()


@contextmanager
def servers():
    """The rig, with SMTP in a process of its own so that it shares no interpreter lock."""
    with mail_rig() as rig:
        rig.stop_smtp()
        context = multiprocessing.get_context("fork")
        ready = context.Event()

        def listen():
            rig.start_smtp()
            ready.set()
            time.sleep(4 * 3600)

        process = context.Process(target=listen, daemon=True)
        process.start()
        ready.wait(30)
        try:
            yield rig
        finally:
            process.kill()


@cache
def script(number):
    """A finished game and all its states."""
    seats = [Seat(name, f"{name}@rig.test") for name in ("ann", "bob", "cy")]
    setup, when = configure("desert", 3, {}, read_file), play.Occasion("2026-01-01T00:00Z")
    terms = play.Terms("desert", {}, setup, Timing("3d", "1d", "bot"))
    match = play.start("script", terms, seats, f"script {number}", when.at)
    while seat := match.to_move:
        match = play.play_for(match, seat, bot_turn(match), "player", when)
    return match.game, list(replay.states(match))


class Stage:
    """A server whose games stand at `turn`; a negative one counts from each game's end."""

    def __init__(self, rig, folder: Path, games, turn=MIDDLE, **settings):
        self.rig, self.address = rig, f"judge{next(_numbers)}@rig.test"
        self.club = Club(folder / self.address, None, rig)
        self.club.configure(address=self.address, **settings)
        self.server = Server(self.club.config)
        self.store, self.size = self.server.store, games
        for first in range(0, games, 500):
            with self.store.work():
                for number in range(first, min(games, first + 500)):
                    self._add(number, turn)
        self.quote = "\r\n> ".join(["", *self.club.ok("show g0 --as P0").splitlines()])
        tick(self.server)

    def _add(self, number, turn):
        game, states = script(number % SCRIPTS)
        turn %= len(game.log)
        people = [(3 * number + seat) % _PEOPLE for seat in range(3)]
        seats = [Seat(f"P{person}", f"p{person}@rig.test") for person in people]
        copy = replace(
            game, name=f"g{number}", seats=tuple(seats), state=states[turn], log=game.log[:turn]
        )
        record(Transaction(self.server, FEATURES), Match(copy), Began())  # It posts no mail.
        for address, token in self.store.seats.tokens(copy.name).items():
            self.store.tokens.add(Token(token, address, copy.name, token, time.time()))

    def reply(self, number):
        """The next turn of this game as a mail, or None if the game is over."""
        name, log = f"g{number}", script(number % SCRIPTS)[0].log
        if (turn := self.store.games.find(name).turn) == len(log):
            return None
        sender = f"p{(3 * number + log[turn].seat - 1) % _PEOPLE}@rig.test"
        to = self.address.replace("@", f"+{self.store.seats.tokens(name)[sender]}@")
        head = f"From: {sender}\r\nTo: {to}\r\nSubject: Re: [{name}] Your turn\r\n"
        body = f"{log[turn].orders}\r\n{self.quote}\r\n"
        return f"{head}Message-ID: <{next(_numbers)}@rig.test>\r\n\r\n{body}".encode()

    def deliver(self, numbers):
        replies = list(filter(None, map(self.reply, numbers)))
        for raw in replies:
            self.rig.deliver(self.address, raw)
        return len(replies)

    def number(self, query):
        return self.store.db.execute(query).fetchall()[0][0]

    def turns_played(self):
        return self.number("SELECT sum(turn) FROM games")

    def seconds_a_turn(self, numbers, in_new_process=False):
        before, turns = self.turns_played(), self.deliver(numbers)
        os.sync()
        start = time.perf_counter()
        if in_new_process:
            assert self.club.spawn("tick").wait() == 0
        else:
            tick(self.server)
        spent = time.perf_counter() - start
        assert self.turns_played() == before + turns and not self.store.outbox.in_state("queued")
        return spent / turns

    def last_mails(self):
        """The latest mail to each player of the first game."""
        boxes = (self.rig.maildir(f"p{seat}@rig.test") / "new" for seat in range(3))
        return [max(box.iterdir()).read_bytes() for box in boxes]


def floor(rig, folder: Path, reply, mails, turns):
    """Seconds for a turn's bare I/O: fetch in a batch, one fsync, three sends, move."""
    address, context = f"floor{next(_numbers)}@rig.test", rig.client_context()
    for _ in range(turns):
        rig.deliver(address, reply)
    imap = imaplib.IMAP4_SSL(HOST, rig.imaps_port, ssl_context=context)
    imap.login(address, PASSWORD)
    imap.create("Processed")
    os.sync()
    start = time.perf_counter()
    with (
        imap,
        smtplib.SMTP(HOST, rig.smtp_port, "bench") as smtp,
        (folder / "floor").open("wb") as file,
    ):
        smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        smtp.starttls(context=context)
        smtp.login(address, PASSWORD)
        imap.select()
        uids = imap.uid("SEARCH", "ALL")[1][0].decode().split()
        for first in range(0, turns, 100):
            batch = ",".join(uids[first : first + 100])
            fetched = imap.uid("FETCH", batch, "(BODY.PEEK[])")[1]
            for raw in (item[1] for item in fetched if isinstance(item, tuple)):
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
                for seat, mail in enumerate(mails):
                    smtp.sendmail(address, f"floor-p{seat}@rig.test", mail)
            imap.uid("MOVE", batch, "Processed")
        return (time.perf_counter() - start) / turns
