"""Sealed rounds in the simulator's world. The main ledger knows one mover, so these have their own.

Every bid is a number that nobody else bids, so a mail that holds it shows whose secret it has.
"""

import json
import random
import re
from collections import Counter

from pbem.match import file, replay
from pbem.text.times import HOUR, MINUTE
from tests import auction
from tests.simulator.actions import faults
from tests.simulator.ledger import PLAYERS, Breach
from tests.simulator.post import GM, Letter
from tests.simulator.world import open_world

_BID = re.compile(r"bid (7\d{5})\b")
_CHATTER = (
    "board", "history", "nudge", "undo", "todo", "replay", "say hello", "offer draw", "no",
    "vacation 3h", "set mail digest", "set mail all", "set mail turn", "preview bid 1",
)  # fmt: skip
_GM_LOOKS = ("show {game}", "list", "status", "outbox", "trace {address}", "history {game}")
_GM_ACTS = ("resend {game}", "extend {game} 1h", "pause {game}", "resume {game}")
_FAULTS = (
    faults.server_goes_down,
    faults.account_is_limited,
    faults.mailbox_refuses_for_a_while,
    faults.crash_soon,
)


class LongAuction(auction.Auction):
    LOTS, COINS = 6, 10**7


class Book:
    """Who bid what, what became of it, and what each person was last sent."""

    def __init__(self):
        self.bidders, self.published = {}, {}  # By amount: the sender, and when it was logged.
        self.games, self.last, self.counts = {}, {}, Counter()

    def audit(self, world, run, result):
        for name, record in world.query("SELECT name, record FROM files"):
            old, self.games[name] = self.games.get(name), json.loads(record)
            if old != self.games[name]:
                self._check_change(world, old or self.games[name], self.games[name], run)
        world.provider.hand_over(self._check_mail, self.last)

    def _check_mail(self, mail):
        self.counts["mails"] += 1
        for amount in _BID.findall(mail.raw.decode().replace("=\r\n", "") + mail.text):
            is_public = self.published.get(amount, float("inf")) <= mail.made
            if self.bidders[amount] != mail.to and not is_public:
                raise Breach("a secret leaked", f"{mail} holds the bid of {self.bidders[amount]}")

    def _check_change(self, world, old, new, run):
        added = new["log"][len(old["log"]) :]
        for entry in added:
            self.counts[f"orders by {entry.get('by', 'player')}"] += 1
            for amount in _BID.findall(entry["orders"]):
                seat = new["seats"][entry["seat"] - 1]
                if amount in self.published or self.bidders[amount] != seat.get("address"):
                    raise Breach("an unmeant or doubled turn", f"{entry} in {new['name']}")
                self.published[amount] = world.now
        for number, (was, now) in enumerate(zip(old["seats"], new["seats"], strict=True), 1):
            if "sealed" not in was or run in ("rewind", "replace"):
                continue
            logged = [entry for entry in added if entry["seat"] == number]
            kept, sealed = next(iter(logged), now.get("sealed")), was["sealed"]
            is_replaced = kept and kept.get("by", "player") == "player"
            if not (is_replaced or (kept and kept["orders"] == sealed["orders"])):
                raise Breach("a lost turn", f"{sealed} of seat {number} in {new['name']}")

    def running(self):
        return [name for name in self.games if not self.match(name).over]

    def match(self, name):
        return file.decode(json.dumps(self.games[name]).encode(), "auction")[0]


def _some_mail(book, rng):
    running = book.running()
    mails = [mail for (to, game), mail in book.last.items() if game in running and to != GM]
    return rng.choice(mails) if mails else None


def _bid(world, book, mail, form="bid {}"):
    book.bidders[amount := str(700_000 + len(book.bidders))] = mail.to
    world.post(Letter(mail.to, form.format(amount), mail))


def bid(world, book, rng):
    if mail := _some_mail(book, rng):
        _bid(world, book, mail, rng.choice(["bid {}"] * 6 + ["queue bid {}", "bid {}, bid 1"]))


def chatter(world, book, rng):
    if mail := _some_mail(book, rng):
        world.post(Letter(mail.to, rng.choice(_CHATTER), mail))


def start(world, book, rng):
    if len(book.running()) < 2:
        seats = rng.sample([*PLAYERS, GM, "bot"], rng.randint(2, 4))
        flags = " ".join(f"--player {seat}" for seat in seats)
        policy = rng.choice(["auto", "bot", "forfeit", "wait"])
        world.gm(f"new auction g{len(book.games):05} {flags} --on-timeout {policy}")


def gm_does(world, book, rng):
    if not (running := book.running()):
        return
    match = book.match(game := rng.choice(running))
    if rng.random() < 0.5:  # The GM may have a seat, and must learn nothing without a yes.
        line = rng.choice(_GM_LOOKS).format(game=game, address=rng.choice(PLAYERS))
        world.post(Letter(GM, line))
    elif rng.random() < 0.7:
        world.gm(rng.choice(_GM_ACTS).format(game=game))
    elif match.turn and rng.random() < 0.5:
        world.gm(f"rewind {game} --to {match.turn - len(match.seats)}")
    else:
        world.gm(f"replace {game} {rng.choice(list(match.names.values()))} {rng.choice(PLAYERS)}")


def make_a_pass(world, book, rng):
    world.now += rng.choice([1, 5, 15, 60]) * MINUTE
    world.tick()


def fault(world, book, rng):
    rng.choice(_FAULTS)(world, rng)


_WEIGHTS = {bid: 10, chatter: 4, start: 1, gm_does: 2, make_a_pass: 10, fault: 0.6}


def _finish(world, book):
    """The faults stop, and everyone bids on their latest mail. Every game must end, and verify."""
    world.fuse = None
    world.provider.faults.clear()
    for _ in range(100):
        world.now += HOUR
        world.tick()
        if not (running := book.running()):
            break
        for name in running:
            match = book.match(name)
            if match.game.paused:
                world.gm(f"resume {name}")
            for seat in match.movers:
                if mail := book.last.get((match.seats[seat].address, name)):
                    _bid(world, book, mail)
    else:
        raise Breach("a game stalled", f"{running[0]} never ends")
    for name in book.games:
        replay.verify(book.match(name))


def simulate(seed, length):
    """Returns what happened, counted. Raises `Breach`."""
    rng, book = random.Random(f"sealed {seed}"), Book()
    with auction.installed(auction=LongAuction), open_world(rng, book.audit) as world:
        for step in rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=length):
            step(world, book, rng)
        _finish(world, book)
    return book.counts + Counter(games=len(book.games))
