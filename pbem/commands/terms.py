"""Reading what a game is to be, and who is to play in it, for `create`, `open` and `new`."""

import re

from pbem.commands.context import Context
from pbem.commands.files import setup_for
from pbem.engine.games import name_is_taken
from pbem.errors import BadInput, Refusal
from pbem.match.options import read_timing
from pbem.match.play import Terms
from pbem.match.record import Timing
from pbem.rules.registry import ruleset
from pbem.text import names
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of

_ANSWERS = dict.fromkeys(("yes", "true", "on", "ja"), True)
_ANSWERS |= dict.fromkeys(("no", "false", "off", "nein"), False)


def take_switch(name: str, chosen: dict[str, str], key: str, default: bool) -> bool:
    """Remove a yes or no of ours from the options, unless the ruleset has one of that name."""
    if key not in chosen or any(option.name == key for option in ruleset(name).options):
        return default
    if (value := chosen.pop(key).lower()) not in _ANSWERS:
        raise BadInput(joined([key, not_one_of("value", value, ("yes", "no"))], ": "))
    return _ANSWERS[value]


def read_terms(ctx: Context, name: str, size: int, chosen: dict[str, str], timing: Timing) -> Terms:
    rated = take_switch(name, own := dict(chosen), "rated", True)
    return Terms(name, own, setup_for(ctx, name, size, own), timing, rated)


def read_size(text: str, key: str, least: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) < least:
        raise BadInput(msg("{option} must be a number, and at least {n}.", option=key, n=least))
    return int(text)


def unused_name(ctx: Context) -> str:
    if name_is_taken(ctx.tx, name := names.game_name(ctx.game or "")):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    return name


def timing_of(
    ctx: Context, deadline: str | None, grace: str | None, on_timeout: str | None
) -> Timing:
    usual = ctx.tx.settings
    return read_timing(
        deadline or usual.deadline, grace or usual.grace, on_timeout or usual.on_timeout
    )
