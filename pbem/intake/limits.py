"""Caps on answers, which end the loops of robots that do not say what they are."""

from typing import NamedTuple

from pbem.commands.context import Context
from pbem.text.times import DAY, HOUR

_STRANGER_ANSWERS = 4  # To one stranger in a day.
_ALL_STRANGER_ANSWERS = 100
_EMPTY_ANSWERS = 5  # In a day, to one person's mails that hold no command.


class Cap(NamedTuple):
    key: str
    used: int
    most: int

    @property
    def is_reached(self) -> bool:
        return self.used >= self.most


def cap_for(ctx: Context, has_command: bool) -> Cap:
    """Mail without a token has a count of its own, so a forger cannot use up a player's."""
    tx, who = ctx.tx, f"{ctx.address}:{ctx.caller.proof.has_token}"

    def cap(key: str, most: int, window: float) -> Cap:
        return Cap(key, tx.store.tallies.count(key, tx.now, window), most)

    if ctx.caller.is_stranger:
        shared = cap("strangers", _ALL_STRANGER_ANSWERS, DAY)
        own = cap(f"stranger:{ctx.address}", _STRANGER_ANSWERS, DAY)
        return shared if shared.is_reached else own
    if has_command:
        return cap(f"answers:{who}", tx.settings.limits.answers_per_hour, HOUR)
    return cap(f"empty:{who}", _EMPTY_ANSWERS, DAY)


def count_answer(ctx: Context, cap: Cap) -> None:
    for key in (cap.key, "strangers") if ctx.caller.is_stranger else (cap.key,):
        ctx.tx.store.tallies.add(key, ctx.tx.now)
