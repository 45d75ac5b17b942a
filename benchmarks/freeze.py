"""Freeze what this checkout stores, in a new folder of tests/fixtures.

Run it once, when a format is released. tests/store/test_formats.py opens every such folder and
plays on, so each must tell the story below.
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import yaml

from tests.club import Clock, Club
from tests.formats import EXTRAS, TODAY

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"


def finished_desert(club: Club) -> dict[str, object]:
    """With every module, a spectator, a resignation and a substitution."""
    club.new("desert", "desert", "Ann Bob bot", "--option map=river --option modules=all")
    club.confirmed("Eve", "watch desert")
    club.play(4, "desert")
    club.reply("Ann", "yes", club.reply("Ann", "resign"))
    club.gm("replace desert Bob bot")
    return result_of(club, "desert")


def finished_timbuktu(club: Club) -> dict[str, object]:
    club.new("timbuktu", "timbuktu", "Ann Bob bot")
    while not club.show("timbuktu")["over"]:
        club.play(1, "timbuktu")
    return result_of(club, "timbuktu")


def result_of(club: Club, name: str) -> dict[str, object]:
    game = club.show(name)
    assert game["over"]
    scores = [hand.get("score", hand.get("field")) for hand in game["hands"].values()]
    return {"turn": game["turn"], "winners": game["winners"], "scores": scores}


def busy_club(club: Club) -> dict[str, bytes]:
    """A rating, a running game with a queue, a lobby, a question, and a mail yet to leave."""
    club.new()
    club.play(2)
    club.reply("Ann", "set zone Europe/Berlin")
    club.reply("Ann", "create timbuktu open players=3")
    turn = club.reply("Ann", "board", club.last("Ann", "dunes"))
    choices = " or ".join(f"blue {column}11" for column in "fhjln")
    club.reply("Bob", f"queue {choices}", club.last("Bob", "dunes"))
    question = club.write("gm", "announce dunes Confirmed")
    club.ok("announce dunes 'Still queued'")
    return {"turn.eml": turn.raw, "question.eml": question.raw}


def finished_extras(club: Club, folder: Path) -> None:
    """A game of each optional ruleset, and its winners."""
    folder.mkdir()
    for name, more in EXTRAS.items():
        club.new(name, name, "bot bot", more)
        shutil.copyfile(club.file(name), folder / f"{name}.yaml")
    winners = {name: club.show(name)["winners"] for name in EXTRAS}
    (folder / "winners.txt").write_text(yaml.safe_dump(winners, default_flow_style=None))


def organised_club(club: Club) -> None:
    """A tournament, an archived game, a ban, sealed orders, a draw offer and a waiting digest."""
    club.gm("invite ann@rig.test bob@rig.test cy@rig.test di@rig.test")
    club.gm("ban di@rig.test")
    club.new("timbuktu", "old", "bot bot")
    club.gm("archive old")
    club.gm("tournament timbuktu cup --format league --player Ann --player Bob --player Cy")
    club.new("goofspiel", "bids")
    club.reply("Ann", "bid 7")
    club.new("chess", "board")
    club.reply("Ann", "e4\noffer draw")
    club.reply("Cy", "set mail digest\nvacation from 2026-03-11 until 2026-03-20")
    club.gm("broadcast Kept for the digest")


def season(club: Club) -> Path:
    """Time banks, a conditional turn, a ruling, daily mail and umpired games, in a daily backup."""
    club.new("chess", "banked", more="--bank 30d --increment 3d")
    club.reply("Bob", "if e4 then c5")
    club.new("chess", "ruled", "Cy Di")
    club.play(2, "ruled")
    club.gm("result ruled --winner Di --why 'An engine was used'")
    club.reply("Di", "set mail daily")
    for name, end in (("won", "== result ==\nEve"), ("war", "")):
        club.new("umpired", name, "Eve Fay")
        for text in ("== all ==\nThe wind is {roll 2d6}.\n== Eve ==\nA secret", end):
            if text:
                (report := club.folder / "report.txt").write_text(text)
                club.gm(f"report {name} {report}")
    club.reply("Eve", "roll 2d6")
    club.reply("Eve", "Sail   north")
    club.wait("1d")
    return max((club.folder / "backups").iterdir())


def freeze(target: Path) -> None:
    clock = Clock()
    with tempfile.TemporaryDirectory() as scratch, patch("pbem.engine.app.time", clock):
        made = Path(scratch, "made")
        made.mkdir()
        apart, club = Club(Path(scratch, "apart"), clock), Club(Path(scratch, "club"), clock)
        results = {
            "desert": finished_desert(apart),
            "timbuktu": finished_timbuktu(club),
        }
        files = {
            "results.yaml": yaml.safe_dump(results, default_flow_style=None).encode(),
            "desert.yaml": apart.file("desert").read_bytes(),
            "timbuktu.yaml": club.file("timbuktu").read_bytes(),
        }
        for name, data in (files | busy_club(club)).items():
            (made / name).write_bytes(data)
        club.ok(f"backup {made / 'backup.tar.gz'}")
        finished_extras(apart, made / "extras")
        organised_club(organised := Club(Path(scratch, "organised"), clock))
        organised.ok(f"backup {made / 'organised.tar.gz'}")
        shutil.copyfile(organised.folder / "games" / ".cup.tournament", made / "cup.tournament")
        daily = season(Club(Path(scratch, "season"), clock))
        shutil.copyfile(daily, made / "season.tar.gz")
        shutil.copytree(made, target, copy_function=shutil.copyfile)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FIXTURES / TODAY)
    if (folder := parser.parse_args().folder).exists():
        parser.error(f"{folder} exists, and a frozen format is never written again.")
    freeze(folder)
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    main()
