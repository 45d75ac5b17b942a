"""Declaring a command on its handler. Mail, `help` and the terminal are all made from that.

The tables are full once `pbem.features` is imported. A name may have two forms, a player's and a
GM's. The terminal has the GM's. A line of a mail is the player's form if it fits that pattern, and
otherwise, from a GM, the GM's form.
"""

from collections import ChainMap
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from inspect import isgeneratorfunction, signature
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack, cast

from pbem.commands.context import Context
from pbem.commands.params import Argument, arguments_of
from pbem.text.messages import joined, msg

T = TypeVar("T")
Arguments = Mapping[str, str | bool | Sequence[str] | None]
Handler = Callable[..., object]  # It takes a `Context`, and those arguments that it names.
# A handler that checks before it acts. Above its one `yield` it changes nothing, and refuses what a
# yes could not help. It yields what a yes would do, where the command's summary says too little.
Checked = Generator[str | Callable[[], str] | None, None, T]
TURN = "turn"  # The name of the command that plays a turn, which nobody types.


class Role(Enum):
    """Who may give a command."""

    ANYONE = auto()
    MEMBER = auto()  # Seated by a GM, or has answered a mail of ours.
    INSIDER = auto()  # A member for whom someone has vouched. Anyone can ask to watch a game.
    HOST = auto()  # A GM, or the member who opened the game that the command is about.
    SEATED = auto()  # Has a seat in the game that the mail is about, even one not yet begun.
    PLAYING = auto()  # The same, while the game runs and they have not resigned.
    GM = auto()


class Need(Enum):
    """What a mail must prove. Without a token or the yes, the registered address is asked."""

    NOTHING = auto()  # For a command that only shows something.
    TOKEN = auto()  # Any of the sender's; for a command about a seat, one of that game.
    LIVE_TOKEN = auto()  # The seat's latest. With an older one, the command is refused.
    YES = auto()


class Group(Enum):
    """The headings in `help`, in their order."""

    IN_A_GAME = msg("In a game")
    FINDING = msg("Finding a game")
    YOU = msg("You")
    RUN = msg("Run a game")
    LOOK = msg("Look at games")
    UMPIRE = msg("Umpired games")
    TOURNAMENTS = msg("Tournaments")
    CLUB = msg("The club")
    REPAIR = msg("Repair a game")
    HEALTH = msg("Mail and health")


class Takes(Enum):
    """What follows a player's command on its line. Except for GAME, it arrives as `text`."""

    KEYWORDS = auto()  # In lower case. Without a `pattern`, nothing may follow.
    GAME = auto()  # A game's name, by default optional, which arrives as `Context.game`.
    ORDERS = auto()  # As the game's ruleset wants them.
    NAMES = auto()  # As typed, less what keyboards do to quotes and dashes.
    VALUE = auto()  # As typed, less a full stop.
    MESSAGE = auto()  # Letter for letter, with the lines that follow it.


@dataclass(frozen=True, eq=False)
class Command:
    """A command, as `player_command` or `gm_command` makes it from its handler.

    `yes_if` and `about` take their arguments as the handler does.
    """

    name: str
    summary: str
    group: Group
    role: Role
    need: Need
    handler: Handler
    yes_if: Callable[..., bool] | None = None  # Whether a yes is needed, whatever `need` says.
    about: Callable[..., str | None] | None = None  # The game that its text names, for a host.
    topic: str = ""  # The subject of its answer.
    takes: Takes = Takes.KEYWORDS
    arguments: str = ""  # What `help` shows after a player's command.
    pattern: str = ""  # What the rest of its line must match, so that prose does not.
    is_reversible: bool = False  # If so, chat beside it leads to no question.
    gives_way: bool = False  # To a game's order that reads the same, such as "shuffle".
    by_proxy: bool = False  # A GM may give it for a member, with `as`.
    from_page: bool = False  # The token of a seat's web page proves it, as it does a turn.
    by_umpire: bool = False  # A GM's command that an umpire may give about their own game.
    is_umpired: bool = False  # It is read only where umpired games are played.
    free_for_strangers: bool = False  # Someone with no stake here need prove nothing.

    @property
    def is_turn(self) -> bool:
        return self.name == TURN

    @property
    def is_plan(self) -> bool:
        """Whether it prepares later turns. Its lines in a mail are one, and follow the turn."""
        return self.need is Need.LIVE_TOKEN and not self.is_turn

    @property
    def is_chat(self) -> bool:
        """Whether it passes a player's own words on to someone."""
        return self.takes is Takes.MESSAGE and self.role is not Role.GM

    @cached_property
    def params(self) -> list[Argument]:
        return list(arguments_of(self.handler)) if self.role is Role.GM else []

    @property
    def usage(self) -> str:
        params = [each.usage for each in self.params if each.param.by_mail]
        return joined([self.name, *params, self.arguments])


class Instruction(NamedTuple):
    """A command with its arguments, and the line that reads as them."""

    command: Command
    arguments: Arguments
    text: str
    is_verbatim: bool = False  # Its arguments are people's texts, and cannot be read from a line.

    @property
    def game(self) -> str | None:
        return str(name) if (name := self.arguments.get("name")) else None

    def run(self, ctx: Context) -> object:
        """Carry the command out, and return its answer."""
        if not isinstance(steps := self._call(self.command.handler, ctx), Generator):
            return steps
        try:
            while True:
                next(steps)
        except StopIteration as end:
            return end.value

    def check(self, ctx: Context) -> str:
        """Run the handler up to its `yield`, if it has one, and say what the rest would do."""
        handler = self.command.handler
        effect = next(self._call(handler, ctx), None) if isgeneratorfunction(handler) else None
        return (effect() if callable(effect) else effect) or self.command.summary

    def needs_yes(self, ctx: Context) -> bool:
        yes_if = self.command.yes_if
        return self.command.need is Need.YES or bool(yes_if and self._call(yes_if, ctx))

    def game_in(self, ctx: Context) -> str | None:
        return cast(str, self._call(about, ctx)) if (about := self.command.about) else ctx.game

    def _call(self, function: Handler, ctx: Context) -> Any:
        wanted = signature(function).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
        given = {key: value for key, value in self.arguments.items() if takes_all or key in wanted}
        return function(ctx, **given)


H = TypeVar("H", bound=Handler)
ONE_WORD, MAYBE_WORD = r"[\w-]+", r"[\w-]*"
PLAYER_FORMS: dict[str, Command] = {}
GM_FORMS: dict[str, Command] = {}
UNLISTED: dict[str, Command] = {}  # The turn, and the commands that only an umpired game reads.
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
    by_proxy: bool
    from_page: bool
    by_umpire: bool
    is_umpired: bool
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
            UNLISTED if name == TURN or traits.get("is_umpired") else PLAYER_FORMS,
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
    return UNLISTED[TURN]


def all_forms() -> list[Command]:
    """Every command that someone can type, by group and then by name."""
    umpired = (each for each in UNLISTED.values() if not each.is_turn)
    forms = (*PLAYER_FORMS.values(), *GM_FORMS.values(), *umpired)
    return sorted(forms, key=lambda each: (list(Group).index(each.group), each.name))
