"""The turns of hard bots, and of quick ones that have many to play. They think between passes.

Thinking changes nothing until its turn is committed, so after a crash the bot simply thinks again.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pbem.crashes import BOT, CrashMark
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.changes import record
from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match import file, play
from pbem.match.bots import EngineFailed, bot_turn
from pbem.match.match import Match
from pbem.server.work import MOST_CRASHES, work_game
from pbem.text.messages import joined, msg
from pbem.text.names import one_line
from pbem.text.times import HOUR

THINKING_TIME = 5  # Seconds, after which a pass leaves the bots' other turns to the next.
_LONGEST_THOUGHT = 600  # Seconds. Budgets are in positions, so this only ends a bot that hangs.


class Thought(NamedTuple):
    orders: str
    fault: str | None = None
    is_engines: bool = False  # The fault is an outside program's.


def think(match: Match) -> Thought:
    """The turn of the game's first thinking bot."""
    seat = match.thinkers[0]
    try:
        return Thought(bot_turn(match, seat, match.seats[seat].level))
    except Exception as error:
        fault = str(error) if isinstance(error, Refusal) else repr(error)
        return Thought("", fault, isinstance(error, EngineFailed))


def _is_resting(app: App, match: Match) -> bool:
    """An engine that has just failed rests for an hour, or each move would wait for it again."""
    key, is_hard = _key(match), bool(match.seats[match.thinkers[0]].level)
    failed = app.store.meta.get(key, float) if is_hard and app.store.alerts.get(key) else None
    return failed is not None and 0 <= app.clock() - failed < HOUR


def _key(match: Match) -> str:
    return f"engine:{match.game.ruleset}"


def next_to_think(app: App, name: str) -> Match | None:
    opened: list[Match] = []
    work_game(app, name, lambda tx: opened.append(open_game(tx, name)), is_step=False)
    return next((match for match in opened if match.thinkers and not match.game.paused), None)


def play_thought(app: App, before: Match, thought: Thought | None) -> bool:
    """Play the turn, unless the game has changed meanwhile. False if that failed.

    Without a thought, or with one that is of no use, the quick bot plays.
    """
    return work_game(app, before.name, partial(_play, before=before, thought=thought))


def _play(tx: Transaction, before: Match, thought: Thought | None) -> None:
    match, seat = open_game(tx, before.name), before.thinkers[0]
    is_same = (match.turn, match.game.state) == (before.turn, before.game.state)
    if match.game.paused or seat not in match.thinkers or not is_same:
        return
    tx.occasion = tx.occasion._replace(salt=match.game.salt)
    played = thought and _as_thought(tx, match, seat, thought)
    played = played or play.play_for(match, seat, bot_turn(match, seat), "bot", tx.occasion)
    record(tx, played)
    tx.store.games.think_later(match.name, tx.now)  # Other games come first.


def _as_thought(tx: Transaction, match: Match, seat: int, thought: Thought) -> Match | None:
    """The game after the thought's turn. If that cannot be played, the GM is told."""
    if thought.fault is not None:
        _tell_of(tx, match, thought.fault, thought.is_engines)
        return None
    try:
        played = play.play(match, seat, match.read_orders(thought.orders), "bot", tx.occasion)
    except Refusal as error:
        _tell_of(tx, match, f'"{thought.orders}": {error}', thought.is_engines)
        return None
    if match.seats[seat].level:
        tx.store.alerts.clear(_key(match))
    return played


def _tell_of(tx: Transaction, match: Match, fault: str, is_engines: bool) -> None:
    played = msg("The quick bot played the hard one's turn in {game}.", game=match.name)
    rest = msg("It does so in all games of this kind, and the engine is tried again each hour.")
    text = joined([played, rest if is_engines else None, one_line(fault)[:300]])
    alert(tx, _key(match) if is_engines else f"bot:{match.name}", text)
    if is_engines:
        tx.store.meta.put(_key(match), tx.now)


def think_in_turn(
    app: App, is_wanted: Callable[[str], bool] = bool, seconds: float = THINKING_TIME
) -> Iterator[str]:
    """Play the thinking bots' turns here, in rotation and for about that long. Yields each game."""
    failed: set[str] = set()
    stop = time.monotonic() + seconds

    def is_due(name: str) -> bool:
        return is_wanted(name) and name not in failed

    while names := [*filter(is_due, app.store.games.thinking(app.clock()))]:
        for name in names:
            match = next_to_think(app, name)
            if match and play_thought(app, match, _think_here(app, match)):
                yield name
            else:
                failed.add(name)
            if time.monotonic() >= stop:
                return


def _think_here(app: App, match: Match) -> Thought | None:
    if _is_resting(app, match):
        return None
    mark = CrashMark(app.store.folder, BOT + match.name)
    if mark.crashes >= MOST_CRASHES:
        return Thought("", 'It killed the process that it ran in. "pbem dismiss" tries it again.')
    with mark:
        return think(match)


class Thinker:
    """Thinks in another process, so that the daemon goes on answering mail."""

    def __init__(self, app: App) -> None:
        self._app = app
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
        if names and (waiting := next_to_think(self._app, names[0])):
            if _is_resting(self._app, waiting):
                play_thought(self._app, waiting, None)
            else:
                self._job = waiting, _start(waiting), time.monotonic()

    def stop(self) -> Thought:
        """End the thought in hand, finished or not."""
        if self._job is None:
            return Thought("")
        process, self._job = self._job[1], None
        process.kill()
        said = process.communicate()[0].decode(errors="replace").splitlines()
        if process.returncode or len(said) < 3:
            return Thought("", f"Its process ended with status {process.returncode}.")
        return Thought(said[-3], said[-2] or None, said[-1] == "True")


def _start(match: Match) -> subprocess.Popen[bytes]:
    with tempfile.TemporaryFile() as game:
        game.write(file.encode(match.game))
        game.seek(0)
        command = [sys.executable, "-P", "-m", __name__, match.game.ruleset]
        return subprocess.Popen(command, stdin=game, stdout=subprocess.PIPE, process_group=0)


if __name__ == "__main__":
    os.nice(10)
    answer, sys.stdout = sys.stdout, sys.stderr  # A plug-in may print.
    orders, fault, is_engines = think(file.decode(sys.stdin.buffer.read(), sys.argv[1])[0])
    print(
        orders.replace("\n", ", "), one_line(fault or "")[:300], is_engines, sep="\n", file=answer
    )
