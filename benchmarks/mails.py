"""Mails to one player of four-player Desert games, at a round a day: `python -m benchmarks.mails`.

Each turn is the bot's choice, sent as a reply to the turn mail. The clock is fake.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.features import FEATURES
from pbem.match.bots import bot_turn
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.text.times import DAY
from tests.club import JUDGE, Clock, Club, address

PLAYERS = ("Ann", "Bob", "Cy", "Di")
CASES = (  # What `mail` is, the option `leaders`, and the games at once.
    ("all", "placed", 1),
    ("turn", "auto", 1),
    ("digest", "placed", 1),
    ("digest", "auto", 1),
    ("digest", "auto", 5),
)
_STEP = DAY / len(PLAYERS)


def start(club, server, leaders, games, seed):
    with server.store.work():
        for name in PLAYERS:  # Plain mail is as many mails, and quicker to make.
            server.store.people.update(address(name), html=False)
    for number in range(games):
        order = PLAYERS[number % 4 :] + PLAYERS[: number % 4]
        seats = " ".join(f"--player '{name} <{address(name)}>'" for name in order)
        club.ok(f"new desert g{number} {seats} --seed {seed}-{number} --option leaders={leaders}")


def reply(server, game):
    """The mover's answer to their latest mail of this game, which must be a call to move."""
    match, mover = open_game(Transaction(server, FEATURES), game.name), game.owed[0].address
    call = next(m for m in server.store.outbox.sent_to(mover, 50) if m.game == game.name)
    assert call.state == "sent" and f"Your turn ({game.turn + 1})" in call.subject, call
    head = f"From: {mover}\r\nTo: {JUDGE.replace('@', f'+{call.token}@')}\r\n"
    return f"{head}Subject: Re: {call.subject}\r\n\r\n{bot_turn(match)}\r\n".encode()


def count_mails(club, volume, leaders, games, seed):
    """How many each player gets, from the welcome to the last digest."""
    club.configure(mail=volume, outage="2d")
    with closing(Server(club.config)) as server:
        start(club, server, leaders, games, seed)
        tick(server)
        while running := server.store.games.running(games):
            club.clock.now += _STEP
            tick(server)  # A digest leaves before the turns that could make it needless.
            for game in running:
                club.deliver(reply(server, game))
            tick(server)
            assert all(server.store.games.find(game.name).turn > game.turn for game in running)
        for _ in range(2 * len(PLAYERS)):
            club.clock.now += _STEP
            tick(server)
    return [len(list((club.maildir(name) / "new").iterdir())) for name in PLAYERS]


def run(case, seed):
    with tempfile.TemporaryDirectory() as folder, patch("pbem.engine.app.time", Clock()) as clock:
        return count_mails(Club(Path(folder), clock), *case, seed)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mails")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each case")
    seeds = range(parser.parse_args().seeds)
    print("| `mail` | `leaders` | games at once | mails a player, mean | most |")
    print("|---|---|---|---|---|")
    for case in CASES:
        counts = [count for seed in seeds for count in run(case, seed)]
        print(
            "| `{}` | `{}` | {} | {:.0f} | {} |".format(*case, mean(counts), max(counts)),
            flush=True,
        )


if __name__ == "__main__":
    main()
