"""Bringing a stored game, as plain data, to today's format and its ruleset's version."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import msgspec

from pbem.errors import Refusal
from pbem.match.record import FORMAT
from pbem.rules.api import AnyRules, Rules

Data = dict[str, Any]
_SUBSTITUTION = re.compile(r"The GM gave seat (\d+) from (.+?) to .+\.")


class NotUpgraded(Refusal):
    """The data is too new, or is not what its version says."""


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except NotUpgraded:
        raise
    except Exception as error:  # A plug-in's step, or an edited file, can fail in any way.
        raise NotUpgraded(f"It cannot be upgraded ({error!r}).") from None


def is_current(format: int, rules_version: int, rules: type[AnyRules]) -> bool:
    return (format, rules_version) == (FORMAT, rules.version)


def upgraded(game: Data, rules: type[AnyRules]) -> Data:
    """A copy of the game in the current format and rules version. Raises `NotUpgraded`."""
    with _naming_failures():
        for version in range(int(game["format"]), FORMAT):
            game = _STEPS[version](game) | {"format": version + 1}
        version = int(game["rules_version"])
        setup = _setup(game["setup"], version, rules)
        if version == rules.version:
            return game
        acts = [
            act | {"state": _state(act["state"], version, rules)} if "state" in act else act
            for act in game["acts"] or ()
        ]
        state = _state(game["state"], version, rules)
        if rules.apply_earlier is not Rules.apply_earlier:
            earlier = {"version": version, "until": len(game["log"] or ())}
            game = game | {"earlier_rules": [*game.get("earlier_rules", ()), earlier]}
    return game | {"rules_version": rules.version, "setup": setup, "state": state, "acts": acts}


def read_setup(stored: bytes, version: int, rules: type[AnyRules]) -> object:
    """A set-up from its JSON, as that version of the rules stored it."""
    with _naming_failures():
        data = _setup(msgspec.json.decode(stored), version, rules)
        return msgspec.json.decode(msgspec.json.encode(data), type=rules.setup_type)


def _setup(setup: Data, version: int, rules: type[AnyRules]) -> Data:
    if version > rules.version:
        raise NotUpgraded(f"It needs version {version} of its rules; upgrade the ruleset.")
    return _stepwise(rules.upgrade_setup, setup, range(version, rules.version))


def _state(state: Data, version: int, rules: type[AnyRules]) -> Data:
    return _stepwise(rules.upgrade_state, state, range(version, rules.version))


def _stepwise(step: Callable[[int, Data], Data], data: Data, versions: range) -> Data:
    for version in versions:
        data = step(version, deepcopy(data))
    return data


def _from_format_1(game: Data) -> Data:
    """Upgrade format 1, which held one request to undo and named substitutes only in its acts."""
    game = dict(game)
    if undo := game.pop("undo", None):
        game["undos"] = [undo]
    for act in game.get("acts") or ():
        found = isinstance(act, dict) and _SUBSTITUTION.fullmatch(str(act.get("text")))
        if found and 0 < int(found[1]) <= len(seats := list(game["seats"])):
            seat, held = seats[int(found[1]) - 1], {"name": found[2], "until": act["turn"]}
            if re.fullmatch(r"Bot\d*", found[2]):
                held["bot"] = True
            seats[int(found[1]) - 1] = seat | {"former": [*seat.get("former", ()), held]}
            game["seats"] = seats
    return game


# Never change a released step: raise FORMAT, and add one.
_STEPS: dict[int, Callable[[Data], Data]] = {
    1: _from_format_1,
    2: dict,  # Format 3 only adds keys and values.
}
