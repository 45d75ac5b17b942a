"""A busy club as a release leaves it, for the upgrade tests. Each matter has a game.

benchmarks/freeze_club.py has a release act out `build`, and stores the club in `CLUBS`.
"""

import json
import re
import shutil
import tarfile
from pathlib import Path
from typing import NamedTuple

from tests.club import Mail

CLUBS = Path(__file__).with_name("fixtures") / "clubs"
FIRST_RELEASE = "9a72662"
FOOTER = "Sent with the club's own template."
# Every key of the first release's config.example.yaml, but those of the mail servers.
SETTINGS = {
    "name": "Old Club",
    "open_to": ["@club.test"],
    "plus_addressing": True,
    "games_dir": "games",
    "data_dir": "data",
    "maildir": "data/mail",
    "inbox": "data/mail/judge@rig.test",
    "templates_dir": "my-templates",
    "pictures": False,
    "timezone": "Europe/Lisbon",
    "deadline": "3d",
    "grace": "1d",
    "on_timeout": "bot",
    "vacation": "30d",
    "outage": "2d",
    "poll": "60s",
    "retention": "14d",
    "limits": {"per_minute": 1000, "per_day": 10000, "answers_per_hour": 30, "mail_mb": 40},
}


class OldClub(NamedTuple):
    release: str
    folder: Path
    now: float
    mails: dict[str, Mail]  # Those that the tests reply to, by what they are about.
    games: dict[str, dict]  # As `show --all --json` gave them.
    listing: list[dict]
    deadlines: dict[str, str]
    ratings: list[str]


def write_facts(old, folder):
    mails = {about: mail.raw.decode("latin-1") for about, mail in old.mails.items()}
    facts = old._asdict() | {"folder": old.folder.name, "mails": mails}
    (folder / "facts.json").write_text(json.dumps(facts, indent=1))


def thaw(release, folder):
    """Unpack a release's club.

    Beside it are that release's `plug-in` and `config.example.yaml`, and `later`, which is the
    club after `play_on_and_lose_the_database`.
    """
    with tarfile.open(CLUBS / f"{release}.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "tar_filter", None)  # From Python 3.11.4.
        archive.extractall(folder)
    facts = json.loads((folder / "facts.json").read_text())
    mails = {about: Mail(raw.encode("latin-1")) for about, raw in facts["mails"].items()}
    return OldClub(**facts | {"folder": folder / facts["folder"], "mails": mails})


def deadlines(club, games):
    found = {game: re.search("Deadline: (.*)", club.ok(f"show {game}")) for game in games}
    return {game: match and match[1] for game, match in found.items()}


def ratings(club):
    """Ranks and records. The first release rated on another scale."""
    lines = re.findall(r"No\. \d.*?on time", club.write("gm", "ratings").words)
    return [re.sub(r": -?[\d.]+,", ",", line) for line in lines]


def build(club, source, release):
    """`club` runs the release in the current folder, and `source` is that release's tree."""
    shutil.copytree(source / "games", club.folder / "games")
    templates = shutil.copytree(source / "templates", club.folder / "my-templates")
    with (templates / "mail.txt.j2").open("a") as file:
        file.write(f"\n{FOOTER}\n")
    club.configure(**SETTINGS)
    mails = running_games(club) | open_questions(club)
    if release != FIRST_RELEASE:
        mails |= organised_play(club)
    people(club)
    club.ok("backup old.tar.gz")

    listing = json.loads(club.ok("list --json"))
    games = {game["name"]: club.show(game["name"], "--all") for game in listing}
    facts = games, listing, deadlines(club, games), ratings(club)
    waiting_mail(club)
    return OldClub(release, club.folder, club.clock.now, mails, *facts)


def running_games(club):
    examples = "games/examples"
    club.new(more=f"--option modules=all --option map={examples}/map.yaml")
    spent = club.last("Ann")
    club.confirmed("Eve", "watch dunes")
    club.play(2)
    club.gm("announce dunes Welcome")
    club.new("timbuktu", "race", "Cy Dan", f"--option track={examples}/track.yaml")
    for name, orders in (("Cy", "roll"), ("Dan", "draw"), ("Dan", "queue back 9 or forward 2")):
        club.reply(name, orders)
    club.new("tricks", "cards", "Fay Gus")
    club.play(1, "cards")
    club.new("timbuktu", "swap", "Ned bot")
    club.play(1, "swap")
    revoked = club.last("Ned")
    club.gm("replace swap Ned 'Oz <oz@rig.test>'")
    for game, players in (("held", "Pat bot"), ("slow", "Quin bot"), ("unread", "Wes bot")):
        club.new("timbuktu", game, players)
    club.new("timbuktu", "paused", "Xia bot")
    club.gm("pause paused")
    club.new("timbuktu", "done", "Uma Val")
    club.reply("Uma", "roll")
    club.reply("Uma", "yes", club.reply("Uma", "resign"))
    turns = {name: club.last(name) for name in ("Ann", "Cy", "Gus", "Oz", "Xia")}
    return turns | {"spent": spent, "revoked": revoked}


def open_questions(club):
    club.new("desert", "back", "Hal Ivy")
    club.play(1, "back")
    club.reply("Hal", "undo")
    club.new("timbuktu", "asked", "Jo Kit Lou")
    club.reply("Lou", "yes", club.reply("Lou", "set address lou@home.test"))
    club.new("timbuktu", "alias", "Max bot")
    club.answers("max@work.test", "forward 1", club.last("Max"))
    club.gm("invite rae@rig.test")
    club.gm("invite sue@rig.test")
    club.reply("Rae", "create timbuktu open sue@rig.test players=3 hands=open deadline=5d")
    answered = club.write("gm", "announce alias Only once")
    questions = {
        "alias": club.last("Max"),
        "undo": club.last("Ivy"),
        "invitation": club.last("Sue"),
        "new address": club.last("lou@home.test"),
        "old address": club.reply("Kit", "set address kit@home.test"),
        "turn": club.write("Jo", "forward 3"),
        "gm": club.write("gm", "new timbuktu fresh --player 'Al B <al@rig.test>' --player bot"),
        "answered": answered,
    }
    club.reply("gm", "yes", answered)
    return questions


def organised_play(club):
    """What the first release lacked: a tournament, sealed orders, a draw offer and a digest."""
    entrants = " ".join(f"--player '{name} <{name.lower()}@rig.test>'" for name in ("Abe", "Bea"))
    club.gm(f"tournament chess cup --format knockout {entrants}")
    mover = club.mover("cup-1a")
    club.new("goofspiel", "bids", "Cal Dot")
    club.reply("Cal", "bid 7")
    club.new("chess", "board", "Eli Flo")
    club.reply("Eli", "e4\noffer draw")
    club.reply("Eli", "set language de")
    club.reply("Cal", "set mail digest")
    club.gm("announce bids 'Kept for the digest'")
    return {"cup": club.last(mover, "cup-1a"), "bid": club.last("Dot"), "draw": club.last("Flo")}


def people(club):
    club.reply("Quin", "vacation 10d")
    club.reply("Bob", "set mail turn\nset zone Asia/Tokyo\nset format plain\nset pictures off")
    club.reply("Bob", "set alias bob@work.test")
    club.write("Val", "stop")


def waiting_mail(club):
    """A turn that waits for a held game, one that is not yet fetched, and mail not yet sent."""
    club.file("held").write_text("damaged")
    club.reply("Pat", "forward 3")
    club.send("Wes", "forward 3", club.last("Wes"))
    club.ok("announce cards 'Still in the outbox'")


def play_on_and_lose_the_database(club, old):
    club.configure(**SETTINGS)
    club.tick()
    club.reply("Cy", "forward 1", old.mails["Cy"])
    (club.folder / "data" / "pbem.sqlite").unlink()
