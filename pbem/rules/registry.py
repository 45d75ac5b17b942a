"""Finding rulesets through the entry point group `pbem.rules`."""

import sys
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from inspect import isabstract
from pathlib import Path

from pbem.errors import Refusal
from pbem.installed import extra_command
from pbem.rules import trial
from pbem.rules.api import AnyRules, Rules
from pbem.rules.dice import Dice
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of
from pbem.text.yaml_read import read_file


class Unavailable(Refusal):
    """The ruleset is not installed, or its package is broken."""


class ExtraMissing(Unavailable):
    """A built-in ruleset lacks its engine. That is no fault until a game needs it."""


# Our packages whose engine is optional, each with its extra and the engine's module.
_EXTRAS = {
    "pbem.games.chess": ("chess", "chess"),
    "pbem.games.classics": ("classics", "pyspiel"),
    "pbem.games.classics.go": ("classics", "sgfmill"),
}


@cache
def _entries() -> dict[str, EntryPoint]:
    """The entry points by name.

    A plug-in wins a name over a built-in ruleset, which may be newer than the plug-in's games.
    """
    found = sorted(entry_points(group="pbem.rules"), key=lambda entry: not _is_ours(entry))
    return {entry.name.lower(): entry for entry in found}


def _is_ours(entry: EntryPoint) -> bool:
    return entry.module.startswith("pbem.")


def is_plugin(name: str) -> bool:
    return name in _entries() and not _is_ours(_entries()[name])


def ruleset_names() -> list[str]:
    """The installed rulesets' names, with Desert and Timbuktu first."""
    return sorted(_entries(), key=lambda name: (name not in ("desert", "timbuktu"), name))


def ruleset(name: str) -> type[AnyRules]:
    if name.lower() not in _entries():
        raise Unavailable(not_one_of("ruleset", name, ruleset_names()))
    if extra := _missing_extra(name.lower()):
        raise ExtraMissing(
            msg(
                'The ruleset "{name}" needs an extra that is not installed. On the server, '
                "run: {command}",
                name=name,
                command=extra_command(extra),
            )
        )
    loaded = _load(name.lower(), with_engine=True)
    if isinstance(loaded, str):
        raise Unavailable(_broken(name, loaded))
    return loaded


def _broken(name: str, cause: str) -> str:
    return msg('The ruleset "{name}" is installed but broken: {cause}', name=name, cause=cause)


def working_rulesets() -> dict[str, type[AnyRules]]:
    loaded = {name: _load(name) for name in ruleset_names() if not _missing_extra(name)}
    return {name: rules for name, rules in loaded.items() if not isinstance(rules, str)}


def _needs(name: str) -> list[tuple[str, str]]:
    module = _entries()[name].module
    return [need for package, need in _EXTRAS.items() if f"{module}.".startswith(f"{package}.")]


def _missing_extra(name: str) -> str | None:
    """The extra that this ruleset lacks, if any.

    It imports no engine and is not cached, so that a daemon notices an installation.
    """
    missing = (
        e for e, module in _needs(name) if not (sys.modules.get(module) or find_spec(module))
    )
    return next(missing, None)


def _module(name: str) -> str:
    """The module that is blamed if loading the ruleset kills the process: its engine, if any."""
    return needs[0][1] if (needs := _needs(name)) else _entries()[name].module


def fatal_rulesets() -> dict[str, str]:
    """The rulesets that would kill the process, each with the complaint."""
    faults = {name: trial.fatal_fault(_module(name), name) for name in ruleset_names()}
    return {name: _broken(name, fault) for name, fault in faults.items() if fault}


def first_use(name: str) -> AbstractContextManager[None]:
    """Keep a crash mark during a block in which the ruleset may load more code."""
    return trial.loading(_module(name))


def usual_setup(rules: type[AnyRules]) -> object:
    """The set-up for the fewest players and no options, or None if the game needs some."""
    with suppress(Refusal):
        return rules.configure(rules.players[0], {}, lambda path, kind: read_file(Path(path), kind))
    return None


def try_out(name: str) -> None:
    """Load the ruleset and begin a game, only to see whether the process survives that."""
    with suppress(Exception):
        rules = ruleset(name)(usual_setup(ruleset(name)))
        state = rules.start(Dice("trial")).state
        rules.any_turn(rules.table(state), rules.hand(state, rules.to_move(state) or 1), Dice(""))


@cache
def _load(name: str, with_engine: bool = False) -> type[AnyRules] | str:
    """The ruleset's class, or a sentence that says why it cannot be loaded."""
    if fault := trial.fatal_fault(_module(name), name):
        return fault
    try:
        with first_use(name):
            loaded = _entries()[name].load()
            if with_engine:
                import_module(_module(name))
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    if not (isinstance(loaded, type) and issubclass(loaded, Rules)) or isabstract(loaded):
        return "it is not a complete subclass of pbem.rules.Rules."
    for attribute in ("title", "players", "setup_type", "state_type"):
        if not hasattr(loaded, attribute):
            return f"it has no {attribute}."
    return loaded
