"""The hard Desert bot against one kind of rival in every other seat. See docs/games.md."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from pbem.games.desert import Desert
from pbem.games.desert.hard import Effort, choose
from pbem.games.desert.state import Hand
from pbem.games.desert.table import Table
from pbem.rules import Dice, SeenTurn
from tests.duels.desert import Strategy, duel, quick_bot

FIRST_RELEASE = "9a72662"
# The sparring partner searches its own turn with the hard bot's estimate, and looks no further.
SPARRING = Effort(positions=900, depth=0)


@cache
def _first_release() -> Any:
    """Import that release's bot from git, and leave today's `pbem` in place."""

    def unload() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == "pbem"]
        return {name: sys.modules.pop(name) for name in names}

    root = Path(__file__).parent.parent
    tree = subprocess.check_output(["git", "-C", root, "archive", FIRST_RELEASE, "pbem"])
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        today = unload()
        sys.path.insert(0, folder)
        try:
            return import_module("pbem.rules.desert.bot")
        finally:
            sys.path.remove(folder)
            unload()
            sys.modules.update(today)


def old_bot(table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> str:
    old = _first_release()
    return str(old.choose(msgspec.convert(msgspec.to_builtins(table), old.Table), dice))


RIVALS: dict[str, Strategy] = {
    "old": old_bot,
    "quick": quick_bot,
    "search": partial(choose, effort=SPARRING),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=RIVALS, help=f"old is release {FIRST_RELEASE}'s bot")
    parser.add_argument("--hero", choices=RIVALS, help="a rival to play in the hard bot's place")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, choices=Desert.players, default=2)
    parser.add_argument(
        "--maps", nargs="+", default=["mountains", "river"], help="names, files or generated"
    )
    parser.add_argument("--modules", nargs="+", default=["none", "all"], help="used in turn")
    parser.add_argument("--positions", type=int, default=Effort().positions, help="the budget")
    parser.add_argument("--seed", default="duel")
    given = parser.parse_args()
    if given.games < 2:
        parser.error("--games must be at least 2")
    hero = RIVALS.get(given.hero) or partial(choose, effort=Effort(positions=given.positions))
    rival = RIVALS[given.rival]
    print(duel(hero, rival, given.games, given.players, given.maps, given.modules, given.seed))


if __name__ == "__main__":
    main()
