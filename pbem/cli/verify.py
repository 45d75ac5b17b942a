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
from pbem.features import FEATURES
from pbem.match import file, replay
from pbem.rules.registry import ExtraMissing
from pbem.text.names import GAME_NAME
from pbem.text.spelling import count
from pbem.text.yaml_read import read_bytes

WORTH_SHARING = 100  # From this many games on, every core replays some.


class Source(NamedTuple):
    path: Path
    archived: bytes | None = None  # The database's text, which stands in for a retired file.


class Verdict(NamedTuple):
    passed: bool
    lines: list[str]


def verify_games(config: Path, name: str | None) -> bool:
    sources = _sources(config, name)
    passed = 0
    for verdict in with_progress(_verdicts(sources, brief=not name), len(sources), "Replaying"):
        passed += verdict.passed
        for line in verdict.lines:
            print(line, file=sys.stdout if verdict.passed else sys.stderr)
    if not name:
        print(f"{passed} of {count(len(sources), 'game')} verified.")
    return passed == len(sources)


def _sources(config: Path, name: str | None) -> list[Source]:
    if name and not GAME_NAME.fullmatch(name):
        return [Source(Path(name))]
    with closing(App(config)) as app, app.store.work():
        names = [Transaction(app, FEATURES).listing(name).name] if name else app.store.games.names()
        files, archived = app.store.files, app.store.archive.names()
        return [
            Source(files.path(n), files.committed(n).text.encode() if n in archived else None)
            for n in names
        ]


def _verdicts(sources: list[Source], brief: bool) -> Iterator[Verdict]:
    verify = partial(_verify, brief=brief)
    if len(sources) < WORTH_SHARING:
        yield from map(verify, sources)
        return
    # Spawned, since the progress bar's thread makes a fork unsafe. Ctrl-C is ours alone to take.
    with multiprocessing.get_context("spawn").Pool(
        initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        yield from pool.imap(verify, sources, chunksize=20)


def _verify(source: Source, brief: bool) -> Verdict:
    path, archived = source
    try:
        match = file.load(archived or read_bytes(path, file.LARGEST), str(path))
        edits = ", ".join(map(str, replay.verify(match)))
    except ExtraMissing as error:
        return Verdict(False, [f"{path.stem} was not checked. {error}"])
    except Refusal as error:
        return Verdict(False, [f"{path.stem} FAILED. {error}"])
    game = match.game
    lines = [f"{game.name}: the GM edited the position after turn {edits}."] if edits else []
    if game.ruling:
        names = ", ".join(match.names[seat] for seat in match.winners)
        ruled = f"won by {names}" if names else "a draw"
        lines.append(f"{game.name}: the result is the GM's ruling, {ruled}.")
    if not brief:
        means = "the seed and " * match.rules.has_chance() + count(match.turn, "turn")
        lines.append(f"{game.name} verified: {means} give this state.")
    if not brief and match.rules.has_chance():
        lines.append(f"The first mail must show this SHA-256:\n{game.seed_hash}")
        lines += [f"The new seed after turn {s.turn}:\n{s.seed_hash}" for s in game.later_seeds]
    return Verdict(True, lines)
