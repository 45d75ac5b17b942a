"""Declaring a command on its handler. Mail, `help` and the terminal are all made from that.

The tables are full once `pbem.features` is imported. A name may have two forms, a player's and a
GM's. The terminal has the GM's. A line of a mail is the player's form if it fits that pattern, and
otherwise, from a GM, the GM's form.
"""

from collections import ChainMap
from collections.abc import Callable
from typing import TypedDict, TypeVar, Unpack

from pbem.commands.command import TURN, Command, Group, Handler, Need, Role, Takes
from pbem.text.messages import msg

H = TypeVar("H", bound=Handler)
ONE_WORD, MAYBE_WORD = r"[\w-]+", r"[\w-]*"
PLAYER_FORMS: dict[str, Command] = {}
GM_FORMS: dict[str, Command] = {}
_UNTYPED: dict[str, Command] = {}
COMMANDS = ChainMap(PLAYER_FORMS, GM_FORMS)


class Traits(TypedDict, total=False):
    """`Command` says what each of these means."""

    yes_if: Callable[..., bool]
    about: Callable[..., str | None]
    topic: str
    takes: Takes
    arguments: str
    pattern: str
    is_reversible: bool
    gives_way: bool
    free_for_strangers: bool


def player_command(
    name: str, summary: str, group: Group, role: Role, need: Need, **traits: Unpack[Traits]
) -> Callable[[H], H]:
    """Declare a player's command on its handler.

    The handler returns its answer as a message or a `Notice`, or raises a `Refusal`. To refuse
    before a yes is asked for, it is `Checked`.
    """
    if traits.get("takes") in (Takes.ORDERS, Takes.NAMES, Takes.MESSAGE):
        traits.setdefault("pattern", ".+")
    if traits.get("takes") is Takes.GAME:
        traits.setdefault("arguments", msg("[NAME]"))
        traits.setdefault("pattern", MAYBE_WORD)

    def declare(handler: H) -> H:
        _add(
            _UNTYPED if name == TURN else PLAYER_FORMS,
            Command(name, summary, group, role, need, handler, **traits),
        )
        return handler

    return declare


def gm_command(
    name: str, summary: str, group: Group, need: Need = Need.YES, **traits: Unpack[Traits]
) -> Callable[[H], H]:
    """Declare a GM's command, for the terminal and for mail, where by default it needs a yes.

    Its arguments are those of the handler, each annotated with a `Param`.
    """

    def declare(handler: H) -> H:
        _add(GM_FORMS, Command(name, summary, group, Role.GM, need, handler, **traits))
        return handler

    return declare


def _add(forms: dict[str, Command], command: Command) -> None:
    if forms.setdefault(command.name, command) is not command:
        raise ValueError(f"The command {command.name} is declared twice.")


def turn_command() -> Command:
    return _UNTYPED[TURN]


def all_forms() -> list[Command]:
    """Every command that someone can type, by group and then by name."""
    forms = (*PLAYER_FORMS.values(), *GM_FORMS.values())
    return sorted(forms, key=lambda each: (list(Group).index(each.group), each.name))
