"""Reading the files that a game's options name."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from pbem.commands.context import Context
from pbem.errors import Refusal
from pbem.match.options import configure
from pbem.text.messages import msg
from pbem.text.yaml_read import read_file

T = TypeVar("T")
_read_shipped = lru_cache(maxsize=32)(read_file)
_YAML = re.compile(r"\.ya?ml\b", re.IGNORECASE)


class _NotYet(Exception):
    """The file may be read, but only after the yes."""


def names_a_file(text: str) -> bool:
    return _YAML.search(text) is not None


def setup_for(ctx: Context, ruleset: str, players: int, options: dict[str, str]) -> object:
    """The set-up that these options give, or None if it needs a file and no yes has come."""

    def read(path: str | Path, kind: type[T], /) -> T:
        if isinstance(path, Path):
            return cast(T, _read_shipped(path, cast(type, kind)))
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
