"""How a GM's command annotates its arguments, and the arguments that several commands share."""

from collections.abc import Callable, Iterator, Sequence
from inspect import signature
from typing import Annotated, NamedTuple, TypedDict, get_args, get_origin


class Param(NamedTuple):
    """Annotates a handler's argument. One without a default is required.

    An option of type `bool` is a switch, and one of type `Sequence[str]` can be repeated. The
    argument `name` is the game that the command is about, which is also `Context.game`.
    """

    help: str
    form: str = ""  # Such as "--to TURN" for an option. By default the name, in capitals.
    is_text: bool = False  # It takes all the words that are left, or up to the next flag.
    by_mail: bool = True
    load: Callable[[str], str] | None = None  # Reads the file that it names, before any lock.


Game = Annotated[str, Param("The game.")]
MaybeGame = Annotated[str | None, Param("The game.")]
NewName = Annotated[str, Param("Letters, digits, - and _.")]
Ruleset = Annotated[str, Param("desert, timbuktu, or one of an extra or a plug-in.")]
Someone = Annotated[str, Param("Their name or address.", is_text=True)]
Text = Annotated[str, Param("The message.", is_text=True)]
Json = Annotated[bool, Param("Print JSON.", "--json", by_mail=False)]
Png = Annotated[str | None, Param("Write the board's picture.", "--png FILE", by_mail=False)]
Yes = Annotated[bool, Param("Do not ask.", "--yes", by_mail=False)]
Options = Annotated[
    Sequence[str], Param("An option of the ruleset, or rated=no. Repeatable.", "--option KEY=VALUE")
]
Players = Annotated[
    Sequence[str],
    Param(
        "A member, 'Ann <ann@example.org>' or bot. Repeatable, in order.", "--player PLAYER", True
    ),
]


class TimingOptions(TypedDict, total=False):
    deadline: Annotated[str, Param("Time for each turn, or none.", "--deadline DURATION")]
    bank: Annotated[str, Param("Time for all of a player's turns, or none.", "--bank DURATION")]
    increment: Annotated[str, Param("What each turn adds to the bank.", "--increment DURATION")]
    grace: Annotated[str, Param("Time after a deadline.", "--grace DURATION")]
    on_timeout: Annotated[
        str, Param("What happens after the grace period.", "--on-timeout auto|bot|forfeit|wait")
    ]


class Argument(NamedTuple):
    """An argument, as its handler's signature declares it."""

    name: str
    kind: object
    is_required: bool
    param: Param

    @property
    def flag(self) -> str:
        return self.param.form.partition(" ")[0] if self.param.form.startswith("--") else ""

    @property
    def usage(self) -> str:
        form = (self.param.form or self.name.upper()) + "..." * (self.kind == Sequence[str])
        return form if self.is_required else f"[{form}]"


def arguments_of(handler: Callable[..., object]) -> Iterator[Argument]:
    """The handler's annotated arguments, with those of a `**options: Unpack[...]`."""
    for each in signature(handler).parameters.values():
        hints = {each.name: each.annotation}
        if each.kind is each.VAR_KEYWORD:
            hints = get_args(each.annotation)[0].__annotations__
        for name, hint in hints.items():
            if get_origin(hint) is Annotated:
                kind, param = get_args(hint)
                yield Argument(name, kind, name == each.name and each.default is each.empty, param)
