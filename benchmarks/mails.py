"""How much mail players get: `python -m benchmarks.mails`. The clock is fake.

By default it plays four-player Desert at a round a day, and each turn is the bot's choice.
`--league` plays a chess league of twelve at once, with random moves and `set mail daily`.
"""

import argparse
import random
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import chess

from pbem.engine.games import open_game
from pbem.engine.todo import games_waiting_for
from pbem.engine.transaction import Transaction
from pbem.features import FEATURES
from pbem.match.bots import bot_turn
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.text.times import DAY
from tests.club import JUDGE, Clock, Club, address, typed_mail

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


def league_reply(server, address, rng):
    """A line for each game that waits. After 40 moves each, White resigns."""
    tx, lines = Transaction(server, FEATURES), []
    for game in games_waiting_for(tx, address):
        match = open_game(tx, game.name)
        board = chess.Board()
        for entry in match.game.log:
            board.push_san(entry.orders)
        moves = rng.sample(list(board.legal_moves), board.legal_moves.count())
        move = board.san(next(move for move in moves if goes_on(board, move)))
        lines.append(f"{game.name}: {move if match.turn < 80 else 'resign'}")
    return "\n".join(lines)


def goes_on(board, move):
    after = board.copy()
    after.push(move)
    return not (after.is_game_over() or after.is_check() or after.is_repetition(2))


def league(club):
    """Each person writes once a day, at nine, in reply to the last daily mail or question."""
    rng, names, days = random.Random(0), [f"p{number}" for number in range(12)], []
    for name in names:
        club.gm(f"invite {address(name)}")
        club.reply(name, "set mail daily")
    entrants = " ".join(f"--player {address(name)}" for name in names)
    before = [len(club.mails(name)) for name in names]
    club.gm(f"tournament chess cup --format league --at-once {entrants}")
    club.wait("21h")
    with closing(Server(club.config)) as server:
        while server.store.games.running(1):
            for name in names:
                mails = club.mails(name)  # All reply before the pass, so none sees a new turn.
                question = next((mail for mail in mails[-2:] if "Please confirm" in mail), None)
                text = "yes" if question else league_reply(server, address(name), rng)
                call = question or next(m for m in reversed(mails) if "Your turn in" in m.subject)
                if text:
                    club.deliver(typed_mail(name, text, call))
            club.tick()
            club.wait("24h", step="90m")
            now = [len(club.mails(name)) for name in names]
            days.append([new - old for new, old in zip(now, before, strict=True)])
            before = now
    counts = [count for day in days[1:] for count in day]
    print(f"66 games of 40 moves took {len(days) + 1} days.")
    print(f"A person got a mean of {mean(counts):.2f} mails a day, and at most {max(counts)}.")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mails")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each case")
    parser.add_argument("--league", action="store_true", help="play the league")
    options = parser.parse_args()
    if options.league:
        with (
            tempfile.TemporaryDirectory() as folder,
            patch("pbem.engine.app.time", Clock()) as clock,
        ):
            return league(Club(Path(folder), clock))
    seeds = range(options.seeds)
    print("| `mail` | `leaders` | games at once | mails a player, mean | most |")
    print("|---|---|---|---|---|")
    for case in CASES:
        counts = [count for seed in seeds for count in run(case, seed)]
        print(
            "| `{}` | `{}` | {} | {:.0f} | {} |".format(*case, mean(counts), max(counts)),
            flush=True,
        )
    return None


if __name__ == "__main__":
    main()
