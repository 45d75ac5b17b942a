"""Kill `pbem serve` at random while games are played, and check that nothing is lost or doubled."""

import random
import subprocess
import time
from collections import Counter, defaultdict

from pbem.match import file
from tests.club import Club, Mail, typed_mail

TABLES = 6


class Players:
    """Each answers every mail that asks for a turn, once, with the legal turn that it shows."""

    def __init__(self, club: Club, chance: random.Random) -> None:
        self.club, self.chance = club, chance
        self.tables: list[str | None] = [None] * TABLES
        self.games: dict[str, list[str]] = {}
        self.sent: dict[str, list[str]] = defaultdict(list)
        self.copies: Counter[str] = Counter()
        self.received: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.duplicates = 0

    def act(self, playing: bool = True) -> None:
        for table, game in enumerate(self.tables):
            names = [f"T{table}a", f"T{table}b"]
            if game is None and playing:
                game = self.tables[table] = f"g{len(self.games)}"
                self.games[game] = names
                seats = " ".join(f"--player {name}@rig.test" for name in names)
                self.club.ok(
                    f"new {('desert', 'timbuktu')[table % 2]} {game} {seats} --seed {game}"
                )
            for name in names:
                for path in sorted((self.club.maildir(name) / "new").iterdir()):
                    self._read(table, name, Mail(path.read_bytes()), playing)
                    path.unlink()

    def _read(self, table: int, name: str, mail: Mail, playing: bool) -> None:
        self.copies[mail.id] += 1
        if self.copies[mail.id] > 1:
            return
        game = mail.subject[1:].partition("]")[0]
        self.received[game, name].append(mail.subject)
        if "Game over" in mail.subject and self.tables[table] == game:
            self.tables[table] = None
        elif "Your turn" in mail.subject and playing:
            # A mail has no example where every turn would end the game.
            turn = mail.example if "A legal turn" in mail else self.club.hint(game)
            self.sent[game].append(turn)
            raw = typed_mail(name, turn, mail)
            twice = self.chance.random() < 0.1
            self.duplicates += twice
            for _ in range(1 + twice):
                self.club.deliver(raw)


def soak(club: Club, kills: int, seed: int) -> dict[str, int]:
    chance = random.Random(seed)
    players = Players(club, chance)
    killed, window = 0, 0.45
    while killed < kills or sum(map(len, players.sent.values())) < TABLES:
        killed, before = killed + 1, len(players.copies)
        players.act()
        # On any machine, some lives must end before the first mail leaves, and some after.
        window *= 0.8 if len(players.copies) > before else 1.2
        assert window < 120, "the server makes no progress"
        with club.spawn("serve", stderr=subprocess.PIPE) as server:
            assert "Serving" in server.stderr.readline()
            time.sleep(chance.uniform(0, window))
            assert server.poll() is None, server.stderr.read()
            server.kill()
        for game in filter(None, players.tables):
            file.load(club.file(game).read_bytes(), f"a torn file: {game}")
    club.ok("retry")  # A mail that was in hand at three kills would wait for 15 minutes.
    club.tick()
    players.act(playing=False)
    for game, names in players.games.items():
        log = file.load(club.file(game).read_bytes(), game).game.log
        played = [entry.orders for entry in log if entry.by == "player"]
        assert played == players.sent[game], f"{game}: a turn was lost or doubled"
        for name in names:
            assert len(players.received[game, name]) == 1 + len(played), f"{game}: a mail was lost"
    club.ok("verify")
    club.ok("status")
    return {
        "kills": killed,
        "games": len(players.games),
        "turns": sum(map(len, players.sent.values())),
        "replies delivered twice": players.duplicates,
        "mails received": len(players.copies),
        "mails repeated with the same Message-ID": players.copies.total() - len(players.copies),
    }
