"""Mails to one player of four-player Desert games, at a round a day: `python -m benchmarks.mails`.

Each turn is the bot's choice, sent as a reply to the turn mail. The clock is fake.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from pbem.text.times import DAY
from tests.club import Clock, Club, typed_mail

PLAYERS = ("Ann", "Bob", "Cy", "Di")
CASES = (  # What `mail` is, the option `leaders`, and the games at once.
    ("all", "placed", 1),
    ("all", "auto", 1),
    ("turn", "auto", 1),
    ("digest", "placed", 1),
    ("digest", "auto", 1),
    ("digest", "auto", 5),
)


def count_mails(club, volume, leaders, games, seed):
    """How many each player gets, from the welcome to the last digest."""
    club.configure(mail=volume, outage="2d")
    running = [f"g{number}" for number in range(games)]
    for number, name in enumerate(running):
        order = PLAYERS[number % 4 :] + PLAYERS[: number % 4]
        seats = " ".join(f"--player '{each} <{each.lower()}@rig.test>'" for each in order)
        club.gm(f"new desert {name} {seats} --seed {seed}-{name} --option leaders={leaders}")
    while running:
        club.clock.now += DAY / len(PLAYERS)
        club.tick()  # A digest that is due leaves before the turns that could make it needless.
        for name in running:
            mover = club.mover(name)
            club.deliver(typed_mail(mover, club.hint(name), club.last(mover, name)))
        before = {name: club.turn(name) for name in running}
        club.tick()
        assert all(club.turn(name) > turn for name, turn in before.items())
        running = [name for name in running if not club.show(name)["over"]]
    club.wait("2d", step="6h")
    return [len(club.mails(name)) for name in PLAYERS]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mails")
    parser.add_argument("--seeds", type=int, default=5, help="runs of each case")
    seeds = parser.parse_args().seeds
    print(
        "| `mail` | `leaders` | games at once | mails a player, mean | most |\n|---|---|---|---|---|"
    )
    for volume, leaders, games in CASES:
        counts = []
        for seed in range(seeds):
            with (
                tempfile.TemporaryDirectory() as folder,
                patch("pbem.engine.app.time", Clock()) as c,
            ):
                counts += count_mails(Club(Path(folder), c), volume, leaders, games, seed)
        print(
            f"| `{volume}` | `{leaders}` | {games} | {mean(counts):.0f} | {max(counts)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
