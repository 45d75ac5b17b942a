"""`pbem verify`. It reads files as they are, and adopts nothing."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pbem.cli.terminal import with_progress
from pbem.engine.app import App
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.game import file, replay
from pbem.text.names import GAME_NAME
from pbem.text.spelling import count
from pbem.text.yaml_read import read_bytes

WORTH_SHARING = 100  # From this many games on, every core replays some.


class Verdict(NamedTuple):
    passed: bool
    lines: list[str]


def verify_games(config: Path, name: str | None) -> bool:
    paths = _paths(config, name)
    passed = 0
    for verdict in with_progress(_verdicts(paths, brief=not name), len(paths), "Replaying"):
        passed += verdict.passed
        for line in verdict.lines:
            print(line, file=sys.stdout if verdict.passed else sys.stderr)
    if not name:
        print(f"{passed} of {count(len(paths), 'game')} verified.")
    return passed == len(paths)


def _paths(config: Path, name: str | None) -> list[Path]:
    if name and not GAME_NAME.fullmatch(name):
        return [Path(name)]
    with closing(App(config)) as app, app.store.work():
        names = [Transaction(app).listing(name).name] if name else app.store.games.names()
        return list(map(app.store.files.path, names))


def _verdicts(paths: list[Path], brief: bool) -> Iterator[Verdict]:
    verify = partial(_verify, brief=brief)
    if len(paths) < WORTH_SHARING:
        yield from map(verify, paths)
        return
    # Spawned, since the progress bar's thread makes a fork unsafe. Ctrl-C is ours alone to take.
    with multiprocessing.get_context("spawn").Pool(
        initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        yield from pool.imap(verify, paths, chunksize=20)


def _verify(path: Path, brief: bool) -> Verdict:
    try:
        match = file.load(read_bytes(path), str(path))
        edits = ", ".join(map(str, replay.verify(match)))
    except Refusal as error:
        return Verdict(False, [f"{path.stem} FAILED. {error}"])
    game = match.game
    lines = [f"{game.name}: the GM edited the position after turn {edits}."] if edits else []
    if not brief:
        lines += [
            f"{game.name} verified: the seed and {count(match.turn, 'turn')} give this state.",
            f"The first mail must show this SHA-256:\n{game.seed_hash}",
            *(f"After the rewind to turn {s.turn}:\n{s.seed_hash}" for s in game.later_seeds),
        ]
    return Verdict(True, lines)
