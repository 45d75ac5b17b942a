"""`pbem verify`. It reads files as they are, and adopts nothing."""

import sys
from contextlib import closing
from pathlib import Path

from pbem.cli.terminal import with_progress
from pbem.commands.desk import Desk
from pbem.commands.office import Office
from pbem.errors import Refusal
from pbem.game import file, replay
from pbem.text.names import GAME_NAME
from pbem.text.spelling import count
from pbem.text.yaml_read import read_bytes


def verify_games(config: Path, name: str | None) -> bool:
    if name and not GAME_NAME.fullmatch(name):
        return _verify(Path(name), quiet=False)
    with closing(Office(config)) as office, office.store.work():
        games = office.store.games
        paths = list(map(games.path, [Desk(office).listing(name).name] if name else games.names()))
    passed = sum(_verify(path, quiet=not name) for path in with_progress(paths, "Replaying"))
    if not name:
        print(f"{passed} of {count(len(paths), 'game')} verified.")
    return passed == len(paths)


def _verify(path: Path, quiet: bool) -> bool:
    try:
        match = file.load(read_bytes(path), str(path))
        edits = replay.verify(match)
    except Refusal as error:
        print(f"{path.stem} FAILED. {error}", file=sys.stderr)
        return False
    game = match.game
    if edits:
        print(f"{game.name}: the GM edited the position after turn {', '.join(map(str, edits))}.")
    if not quiet:
        print(f"{game.name} verified: the seed and {count(match.turn, 'turn')} give this state.")
        print(f"The first mail must show this SHA-256:\n{game.seed_hash}")
        for later in game.later_seeds:
            print(f"After the rewind to turn {later.turn}:\n{later.seed_hash}")
    return True
