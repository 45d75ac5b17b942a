"""Write tests/fixtures/finished/: whole games, played by the first release as installed from git.

Run `python -m benchmarks.finished_games FOLDER`. Every turn is the bot's or a random legal one.
"""

import re
import sys
import tarfile
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import yaml

from benchmarks.releases import anonymous, install_release
from tests.club import Clock
from tests.old_club import FIRST_RELEASE
from tests.releases import RemoteClub, console

EXAMPLES = "games/examples"
# The name, which starts with the ruleset; the seats; the options; and what happens on the way.
GAMES = [
    ("desert-2", "Ann bot", "", ""),
    ("desert-3", "bot Ann bot", "map=mountains modules=none", ""),
    ("desert-4", "bot bot bot bot", "", ""),
    ("desert-5", "bot bot bot bot Ann", "scores=hidden", ""),
    ("desert-river-2", "bot bot", "map=river", ""),
    ("desert-river-3", "bot bot bot", "map=river scores=open", ""),
    ("desert-river-4", "bot bot bot bot", "map=river short_opening=1", ""),
    ("desert-river-5", "bot bot bot bot bot", "map=river modules=all", ""),
    ("desert-bazaars", "bot bot bot", "modules=bazaars", ""),
    ("desert-specials", "bot bot", "modules=specials short_opening=2", ""),
    ("desert-djinns", "Ann bot bot", "modules=djinns", ""),
    ("desert-nomads", "bot bot bot bot", "modules=nomads", ""),
    ("desert-all-2", "bot bot", "modules=all", ""),
    ("desert-all-4", "bot Ann bot bot", "modules=all map=river", ""),
    ("desert-chosen-nomads", "bot bot bot", "map=river nomads=river,long", ""),
    ("desert-own-map", "bot bot", f"map={EXAMPLES}/map.yaml modules=bazaars,specials", ""),
    ("desert-own-djinns", "bot bot bot", f"djinn_deck={EXAMPLES}/djinns.yaml", ""),
    ("desert-own-nomads", "bot bot", f"nomad_deck={EXAMPLES}/nomads.yaml", ""),
    ("desert-resigned-2", "Ann Bob", "", "resign"),
    ("desert-resigned-4", "Ann Bob bot bot", "modules=specials", "resign"),
    ("desert-replaced", "Ann bot bot", "modules=nomads", "replace"),
    ("desert-rewound", "Ann bot bot", "modules=djinns", "rewind"),
    ("desert-edited", "Ann bot bot bot", "", "edit"),
    ("desert-timeouts", "Ann bot bot", "modules=all", "time_out"),
    ("desert-undone", "Ann bot bot bot", "", "undo"),
    ("timbuktu-2", "Ann bot", "", ""),
    ("timbuktu-3", "Ann Bob bot", "hands=hidden discards=top", ""),
    ("timbuktu-4", "bot bot bot bot", "", ""),
    ("timbuktu-5", "bot bot Ann bot bot", "", ""),
    ("timbuktu-6", "bot bot bot bot bot bot", "", ""),
    ("timbuktu-open", "bot bot bot", "hands=open", ""),
    ("timbuktu-bottom", "bot bot bot bot", "discards=bottom", ""),
    ("timbuktu-own-track", "bot Ann", f"track={EXAMPLES}/track.yaml", ""),
    ("timbuktu-resigned-3", "Ann Bob bot", "", "resign"),
    ("timbuktu-replaced", "Ann bot", "", "replace"),
    ("timbuktu-rewound", "Ann bot bot", "", "rewind"),
    ("timbuktu-reopened", "Ann bot", "", "reopen"),
    ("timbuktu-edited", "Ann bot", "", "edit"),
    ("timbuktu-timeouts", "Ann bot", "", "time_out"),
    ("timbuktu-forfeited", "Ann Bob", "", "forfeit"),
    ("timbuktu-ended", "Ann bot bot", "", "end"),
]


def resign(club: RemoteClub, name: str) -> None:
    club.reply("Ann", "yes", club.reply("Ann", "resign"))


def replace(club: RemoteClub, name: str) -> None:
    club.gm(f"replace {name} Ann 'Cy <cy@rig.test>'")


def rewind(club: RemoteClub, name: str) -> None:
    club.gm(f"rewind {name} --to {club.turn(name) // 2}")


def reopen(club: RemoteClub, name: str) -> None:
    """Rewind a finished game, which gives its dice a second seed."""
    club.play(1000, name)
    rewind(club, name)


def edit(club: RemoteClub, name: str) -> None:
    head, state = club.file(name).read_text().split("\nstate:")
    old, new = (r"~1", "~3") if name.startswith("desert") else (r"camels: \d+", "camels: 77")
    club.file(name).write_text(f"{head}\nstate:{re.sub(old, new, state, count=1)}")
    club.gm(f"adopt {name}")


def time_out(club: RemoteClub, name: str) -> None:
    club.wait("14d", step="1d")


def undo(club: RemoteClub, name: str) -> None:
    club.reply("Ann", "undo")


def end(club: RemoteClub, name: str) -> None:
    club.gm(f"end {name}")


INCIDENTS: dict[str, Callable[[RemoteClub, str], None]] = {
    step.__name__: step for step in (resign, replace, rewind, reopen, edit, time_out, undo, end)
} | {"forfeit": time_out}


def play(club: RemoteClub, name: str, seats: str, options: str, incident: str) -> dict[str, object]:
    """Play one game to its end, and return the result that the release reports."""
    flags = [f"--option {option}" for option in options.split()]
    flags += [f"--seed {name}", "--on-timeout forfeit" * (incident == "forfeit")]
    club.configure(outage="2d")
    club.new(name.partition("-")[0], name, seats, " ".join(flags))
    if incident:
        club.play(7, name)
        INCIDENTS[incident](club, name)
    club.play(1000, name)
    game = club.show(name)
    assert game["over"]
    scores = {who: hand.get("score", hand.get("field")) for who, hand in game["hands"].items()}
    return {"turn": game["turn"], "winners": game["winners"], "scores": scores}


def main(target: Path) -> None:
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        source, site = install_release(FIRST_RELEASE, Path(scratch))
        archive = tarfile.open(target / "games.tar.xz", "w:xz")  # noqa: SIM115
        with archive, chdir(source), console(site) as program:
            for name, *story in GAMES:
                club = RemoteClub(Path(scratch, name), Clock(), program)
                results[name] = play(club, name, *story)
                archive.add(club.file(name), f"{name}.yaml", filter=anonymous)
                print(name, results[name], flush=True)
    table = yaml.safe_dump(results, sort_keys=False, default_flow_style=None, width=100)
    (target / "results.yaml").write_text(f"# As release {FIRST_RELEASE} reports them.\n{table}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
