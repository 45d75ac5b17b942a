"""The turns of bots that think for long. They think under no lock, between passes.

A thought changes nothing until its turn is committed, so one that a crash loses is had again.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.changes import record
from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.game import file, play
from pbem.game.bots import bot_turn
from pbem.game.match import Match
from pbem.server.work import work_game
from pbem.text.messages import msg
from pbem.text.names import one_line

_LONGEST_THOUGHT = 600  # Seconds. Budgets are in positions, so this only ends a bot that hangs.


class Thought(NamedTuple):
    orders: str
    fault: str | None = None


def think(match: Match) -> Thought:
    """The turn of the game's first thinking bot."""
    seat = match.thinkers[0]
    try:
        return Thought(bot_turn(match, seat, match.seats[seat].level))
    except Exception as error:
        return Thought("", repr(error))


def next_to_think(app: App, name: str) -> Match | None:
    opened: list[Match] = []
    work_game(app, name, lambda tx: opened.append(open_game(tx, name)), is_step=False)
    return next((match for match in opened if match.thinkers and not match.game.paused), None)


def play_thought(app: App, before: Match, thought: Thought) -> bool:
    """Play the turn, unless the game has changed meanwhile. False if that failed."""
    return work_game(app, before.name, partial(_play, before=before, thought=thought))


def _play(tx: Transaction, before: Match, thought: Thought) -> None:
    match, seat, fault = open_game(tx, before.name), before.thinkers[0], thought.fault
    is_same = (match.turn, match.game.state) == (before.turn, before.game.state)
    if match.game.paused or seat not in match.thinkers or not is_same:
        return
    if fault is None:
        try:
            played = play.play(match, seat, match.read_orders(thought.orders), "bot", tx.occasion)
        except Refusal as error:
            fault = f'"{thought.orders}": {error}'
    if fault is not None:
        text = msg(
            "The hard bot failed in {game}, so the quick one played its turn: {cause}",
            game=match.name,
            cause=one_line(fault)[:300],
        )
        alert(tx, f"bot:{match.name}", text)
        played = play.play_for(match, seat, bot_turn(match, seat), "bot", tx.occasion)
    record(tx, played)


def think_in_turn(app: App, only: Collection[str] | None = None) -> Iterator[str]:
    """Play the thinking bots' turns here, a turn a game in rotation. Yields after each."""
    failed: set[str] = set()
    while names := [
        name
        for name in app.store.games.thinking(app.clock())
        if name not in failed and (only is None or name in only)
    ]:
        for name in names:
            match = next_to_think(app, name)
            if match and play_thought(app, match, think(match)):
                yield name
            else:
                failed.add(name)


class Thinker:
    """Thinks in another process, so that the daemon goes on answering mail."""

    def __init__(self, app: App) -> None:
        self._app, self._last = app, ""
        self._job: tuple[Match, subprocess.Popen[bytes], float] | None = None

    @property
    def has_work(self) -> bool:
        if self._job is None:
            return bool(self._app.store.games.thinking(self._app.clock()))
        _, process, began = self._job
        return process.poll() is not None or time.monotonic() > began + _LONGEST_THOUGHT

    def step(self) -> None:
        """Play a turn that is ready, and set the next game's bot to think."""
        if self._job and self.has_work:
            match, thought = self._job[0], self.stop()
            play_thought(self._app, match, thought)
        names = [] if self._job else self._app.store.games.thinking(self._app.clock())
        if names:
            self._last = next((name for name in names if name > self._last), names[0])
            if waiting := next_to_think(self._app, self._last):
                self._job = waiting, _start(waiting), time.monotonic()

    def stop(self) -> Thought:
        """End the thought in hand, finished or not."""
        if self._job is None:
            return Thought("")
        process, self._job = self._job[1], None
        process.kill()
        said = process.communicate()[0].decode(errors="replace").splitlines()
        if process.returncode or len(said) < 2:
            return Thought("", f"its process ended with status {process.returncode}")
        return Thought(said[-2], said[-1] or None)


def _start(match: Match) -> subprocess.Popen[bytes]:
    with tempfile.TemporaryFile() as game:
        game.write(file.encode(match.game))
        game.seek(0)
        command = [sys.executable, "-P", "-m", __name__, match.game.ruleset]
        return subprocess.Popen(command, stdin=game, stdout=subprocess.PIPE, process_group=0)


if __name__ == "__main__":
    os.nice(10)
    answer, sys.stdout = sys.stdout, sys.stderr  # A plug-in may print.
    orders, fault = think(file.decode(sys.stdin.buffer.read(), sys.argv[1])[0])
    print(orders.replace("\n", ", "), one_line(fault or "")[:300], sep="\n", file=answer)
