"""Reading what a new game is to be: its name, options, files and timing."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from pbem.commands.context import Context
from pbem.engine.games import name_is_taken
from pbem.errors import BadInput, Refusal
from pbem.match.options import configure, read_timing
from pbem.match.play import Terms
from pbem.match.record import Timing
from pbem.rules import umpired
from pbem.rules.api import AnyRules, UnknownBoard
from pbem.rules.registry import Unavailable, ruleset
from pbem.settings import USUAL_DEADLINE, Settings
from pbem.text import names
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of
from pbem.text.times import time_limit
from pbem.text.yaml_read import read_file

_ANSWERS = dict.fromkeys(("yes", "true", "on", "ja"), True)
_ANSWERS |= dict.fromkeys(("no", "false", "off", "nein"), False)


def take_switch(name: str, chosen: dict[str, str], key: str, default: bool) -> bool:
    """Remove a yes or no of ours from the options, unless the ruleset has one of that name."""
    if key not in chosen or any(option.name == key for option in ruleset_given(name).options):
        return default
    if (value := chosen.pop(key).lower()) not in _ANSWERS:
        raise BadInput(joined([key, not_one_of("value", value, ("yes", "no"))], ": "))
    return _ANSWERS[value]


def read_terms(ctx: Context, name: str, size: int, chosen: dict[str, str], timing: Timing) -> Terms:
    ruleset_given(name)
    rated = take_switch(name, own := dict(chosen), "rated", name.lower() != umpired.NAME)
    return Terms(name, own, setup_for(ctx, name, size, own), timing, rated)


def read_size(text: str, key: str, least: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) < least:
        raise BadInput(msg("{option} must be a number, and at least {n}.", option=key, n=least))
    return int(text)


def unused_name(ctx: Context) -> str:
    if name_is_taken(ctx.tx, name := names.game_name(ctx.game or "")):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    return name


def timing_of(usual: Settings | Timing, given: Mapping[str, object]) -> Timing:
    """The timing that was given, with the usual value for whatever was not.

    A new bank stands in place of the time for each turn, unless that is given too.
    """
    own = {key: str(value) for key, value in given.items() if value}
    bank = own.get("bank", usual.bank or "none")
    has_bank = time_limit(bank) is not None
    deadline = None if has_bank and "bank" in own else usual.deadline
    return read_timing(
        own.get("deadline") or deadline or ("none" if has_bank else USUAL_DEADLINE),
        own.get("grace", usual.grace),
        own.get("on_timeout", usual.on_timeout),
        bank if has_bank else None,
        own.get("increment", usual.increment if has_bank else None),
    )


def ruleset_given(name: str) -> type[AnyRules]:
    """The ruleset that a new game is to have. A wrong name is wrong usage."""
    try:
        return ruleset(name)
    except Unavailable as error:
        raise BadInput(error.message) from None


T = TypeVar("T")
_read_shipped = lru_cache(maxsize=32)(read_file)
_YAML = re.compile(r"\.ya?ml\b", re.IGNORECASE)


class _NotYet(Exception):
    """An option names a file that may be read only after the GM's yes."""


def names_a_file(text: str) -> bool:
    return _YAML.search(text) is not None


def setup_for(ctx: Context, ruleset: str, players: int, options: dict[str, str]) -> object:
    """The set-up that these options give, or None if it needs a file and no yes has come."""

    def read(path: str | Path, kind: type[T], /) -> T:
        if isinstance(path, Path):
            return cast(T, _read_shipped(path, cast(type, kind)))
        is_name = names.GAME_NAME.fullmatch(path)
        if is_name and not (ctx.caller.is_console and Path(path).is_file()):
            return _read_board(ctx, path, kind)
        if ctx.caller.is_console:
            return read_file(Path(path).expanduser(), kind)
        if not ctx.caller.is_gm or not (file := _open_to_mail(ctx, path)):
            raise Refusal(
                msg(
                    "By mail, only a GM can name a file. It must be a YAML file below the "
                    "settings' folder, and neither the settings nor in the data or games folder."
                )
            )
        if not ctx.caller.proof.confirmed:
            raise _NotYet
        return read_file(file, kind)

    try:
        return configure(ruleset, players, options, read)
    except _NotYet:
        return None


def _read_board(ctx: Context, name: str, kind: type[T]) -> T:
    """Read a file of `boards_dir`, which any member may choose by its name."""
    folder = Path(ctx.tx.settings.boards_dir)
    files = {
        "-".join(path.stem.lower().split()): path
        for path in sorted(folder.glob("*"))
        if names_a_file(path.suffix)
    }
    if name.lower() not in files:
        raise UnknownBoard(name, [key for key, path in files.items() if _is_a(path, kind)])
    if not (ctx.caller.is_gm or _is_a(files[name.lower()], kind)):
        raise BadInput(msg('"{name}" does not suit that option, or needs mending.', name=name))
    return read_file(files[name.lower()], kind)


def _is_a(path: Path, kind: type) -> bool:
    with suppress(BadInput):
        read_file(path, kind)
        return True
    return False


def _open_to_mail(ctx: Context, name: str) -> Path | None:
    config, settings = ctx.tx.app.config, ctx.tx.settings
    if "\0" in name or not names_a_file(name):
        return None
    path, games = (config.parent / name).resolve(), Path(settings.games_dir).resolve()
    is_ours = (
        path == config.resolve()
        or path.is_relative_to(Path(settings.data_dir).resolve())
        or (path.is_relative_to(games) and not path.is_relative_to(games / "examples"))
    )
    is_below = path.is_relative_to(config.parent.resolve())
    return path if is_below and not is_ours and _YAML.fullmatch(path.suffix) else None
