"""Finding rulesets through the entry point group `pbem.rules`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import isabstract

from pbem.errors import Refusal
from pbem.rules.api import AnyRules, Rules
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of


class Unavailable(Refusal):
    """The ruleset is not installed, or its package is broken."""


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name.lower(): entry for entry in entry_points(group="pbem.rules")}


def ruleset_names() -> list[str]:
    return sorted(_entries())


def ruleset(name: str) -> type[AnyRules]:
    if name.lower() not in _entries():
        raise Unavailable(not_one_of("ruleset", name, ruleset_names()))
    loaded = _load(name.lower())
    if isinstance(loaded, str):
        raise Unavailable(
            msg('The ruleset "{name}" is installed but broken: {cause}', name=name, cause=loaded)
        )
    return loaded


def working_rulesets() -> dict[str, type[AnyRules]]:
    loaded = {name: _load(name) for name in ruleset_names()}
    return {name: rules for name, rules in loaded.items() if not isinstance(rules, str)}


@cache
def _load(name: str) -> type[AnyRules] | str:
    """The class, or why it cannot be had."""
    try:
        loaded = _entries()[name].load()
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    if not (isinstance(loaded, type) and issubclass(loaded, Rules)) or isabstract(loaded):
        return "it is not a complete subclass of pbem.rules.Rules."
    for attribute in ("title", "players", "setup_type", "state_type"):
        if not hasattr(loaded, attribute):
            return f"it has no {attribute}."
    return loaded
