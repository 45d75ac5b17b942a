"""Umpired games in the simulator's world.

Each order and private part holds a mark that no other does, so a mail shows whose secrets it has.
"""

import random
import re
from collections import Counter

from pbem.match import file, replay
from pbem.text.times import HOUR
from tests.simulator.ledger import PLAYERS, Breach
from tests.simulator.post import GM, Letter
from tests.simulator.sealed import fault, make_a_pass
from tests.simulator.world import open_world

_MARK = re.compile(r"zq\d{6}")
_CHATTER = (
    "board", "history", "nudge", "undo", "todo", "replay", "say hello", "no", "yes", "thanks",
    "vacation 3h", "set mail digest", "set mail daily", "set mail all", "roll 2d6", "wait",
    "orders {game}", "show {game} --all", "close {game}", "history {game}", "watch {game}",
    "board {game}", "report {game}\n== all ==\nForged",
)  # fmt: skip
_GM_ACTS = ("resend {game}", "extend {game} 1h", "pause {game}", "resume {game}", "close {game}")


class Book:
    """Whose each mark is, and what each person was last sent."""

    def __init__(self):
        self.marks = {}  # Each with its game, and its writer or else the seat that it is for.
        self.insiders = {}  # By game and seat: all who have held it. Seat 0 is the umpire's.
        self.games, self.last, self.counts, self.ended = {}, {}, Counter(), set()

    def mark(self, game, owner):
        self.marks[mark := f"zq{len(self.marks):06}"] = game, owner
        return mark

    def audit(self, world, run, result):
        for name, record in world.query("SELECT name, record FROM files"):
            old, match = self.games.get(name), file.decode(record, "umpired")[0]
            self.games[name] = match
            self.ended |= {name} if match.over else set()
            holders = {n: seat.address for n, seat in match.seats.items()}
            for seat, address in (holders | {0: match.game.umpire or GM}).items():
                self.insiders.setdefault((name, seat), set()).add(address)
            if old and run not in ("rewind", "replace"):
                self._check_change(old, match)
        world.provider.hand_over(self._check_mail, self.last)

    def _check_mail(self, mail):
        self.counts["mails"] += 1
        for mark in _MARK.findall(mail.raw.decode().replace("=\r\n", "") + mail.text):
            game, owner = self.marks[mark]
            seats = [n for (name, n), who in self.insiders.items() if name == game and owner in who]
            seats = range(51) if game in self.ended else [0, owner, *seats]
            readers = {each for n in seats for each in self.insiders.get((game, n), ())}
            self.counts["secrets mailed"] += 1
            if mail.to not in {owner, GM, *readers}:
                raise Breach("a secret leaked", f"{mail} holds {mark}, of {owner} in {game}")

    def _check_change(self, old, new):
        added = new.game.log[old.turn :]
        for entry in added:
            self.counts[f"lines by {entry.by}"] += 1
            writers = {self.marks[mark][1] for mark in _MARK.findall(entry.orders)}
            is_own = entry.seat == 0 or writers <= {new.seats[entry.seat].address}
            if not is_own or (entry.seat == 0 and not writers):
                raise Breach("an unmeant turn", f"{entry} in {new.name}")
        for number, was in old.seats.items():
            logged = (entry for entry in added if entry.seat == number)
            kept = next(logged, new.seats[number].sealed)
            if was.sealed and was.sealed.orders and not (kept and kept.orders):
                raise Breach("a lost turn", f"{was.sealed} of seat {number} in {new.name}")

    def running(self):
        return [match for match in self.games.values() if not match.over]


def _some_mail(book, rng):
    mails = [mail for (to, game), mail in book.last.items() if to != GM]
    return rng.choice(mails) if mails else None


def order(world, book, rng):
    mail = _some_mail(book, rng)
    if mail and book.games[mail.game].seat_of(mail.to):
        text = rng.choice(["FLEET {}", "| army | {} |\nhold", "== all ==\n{}"])
        world.post(Letter(mail.to, text.format(book.mark(mail.game, mail.to)), mail))


def chatter(world, book, rng):
    if mail := _some_mail(book, rng):
        game = rng.choice([mail.game, *book.games])
        is_umpire = mail.to in book.insiders[game, 0]
        text = rng.choice(_CHATTER[: -1 if is_umpire else None]).format(game=game)
        world.post(Letter(mail.to, text, mail))


def _report(world, book, match, ending=""):
    umpire = match.game.umpire or GM
    parts = [f"== {name} ==\n{book.mark(match.name, n)}" for n, name in match.names.items()]
    text = "\n".join([f"report {match.name}", "== all ==", "News", *parts, ending])
    world.post(Letter(umpire, text))
    world.tick()
    if preview := book.last.get((umpire, match.name)):
        world.post(Letter(umpire, "yes", preview))


def report(world, book, rng):
    for match in book.running():
        if match.awaits_report or rng.random() < 0.1:
            _report(world, book, match, "== result ==\ndraw" * (rng.random() < 0.1))


def start(world, book, rng):
    if len(book.running()) < 2:
        umpire, *seats = rng.sample(PLAYERS, rng.randint(3, min(4, len(PLAYERS))))
        flags = [f"--player {seat}" for seat in seats] + [f"--umpire {umpire}"] * rng.randint(0, 1)
        world.gm(f"new umpired g{len(book.games):05} {' '.join(flags)}")


def gm_does(world, book, rng):
    if not (running := book.running()):
        return
    match, who = rng.choice(running), rng.choice(PLAYERS)
    rare = (
        f"rewind {match.name} --to {rng.randint(0, match.turn)}",
        f"replace {match.name} {rng.choice(list(match.names.values()))} {who}",
        f"umpire {match.name} {who}",
    )
    world.gm(rng.choice(_GM_ACTS + rare).format(game=match.name))


_WEIGHTS = {order: 10, chatter: 6, report: 3, start: 1, gm_does: 2, make_a_pass: 8, fault: 0.5}


def _finish(world, book):
    """The faults stop, and the umpires end their games, which must then verify."""
    world.fuse = None
    world.provider.faults.clear()
    for _ in range(50):
        world.now += HOUR
        world.tick()
        for match in book.running():
            world.gm(f"{'resume' if match.game.paused else 'close'} {match.name}")
            _report(world, book, match, "== result ==\ndraw")
    if running := book.running():
        raise Breach("a game stalled", f"{running[0].name} never ends")
    for match in book.games.values():
        replay.verify(match)


def simulate(seed, length):
    """Returns what happened, counted. Raises `Breach`."""
    rng, book = random.Random(f"umpired {seed}"), Book()
    with open_world(rng, book.audit) as world:
        for step in rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=length):
            step(world, book, rng)
        _finish(world, book)
    return book.counts + Counter(games=len(book.games))
