"""A command, and an instruction to carry one out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pbem.commands.context import Context
from pbem.commands.params import Param
from pbem.text.messages import joined, msg

Arguments = Mapping[str, str | bool | list[str] | None]
Handler = Callable[..., object]  # It takes a `Context`, and the command's arguments by name.
TURN = "orders"  # The name of the command that plays a turn, which nobody types.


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
    """A command, as `registry.player_command` or `gm_command` makes it from its handler.

    `check`, `yes_if`, `effect` and `about` take the same arguments as the handler.
    """

    name: str
    summary: str
    group: Group
    role: Role
    need: Need
    handler: Handler
    check: Handler | None = None  # Refuses what a yes could not help, from public facts alone.
    yes_if: Callable[..., bool] | None = None  # Whether a yes is needed, whatever `need` says.
    effect: Callable[..., str] | None = (
        None  # What a yes would do, where `summary` says too little.
    )
    about: Callable[..., str | None] | None = None  # The game that its text names, for a host.
    topic: str = ""  # The subject of its answer.
    takes: Takes = Takes.KEYWORDS
    arguments: str = ""  # What `help` shows after a player's command.
    pattern: str = ""  # What the rest of its line must match, so that prose does not.
    params: tuple[Param, ...] = ()  # The arguments of a GM's command.
    is_reversible: bool = False  # If so, chat beside it leads to no question.
    gives_way: bool = False  # To a game's order that reads the same, such as "shuffle".
    free_for_strangers: bool = False  # Someone with no stake here need prove nothing.

    @property
    def is_turn(self) -> bool:
        return self.name == TURN and self.role is Role.PLAYING

    @property
    def is_chat(self) -> bool:
        """Whether it passes a player's own words on to someone."""
        return self.takes is Takes.MESSAGE and self.role is not Role.GM

    @property
    def usage(self) -> str:
        params = [param.usage for param in self.params if param.by_mail]
        return joined([self.name, *params, self.arguments])

    def run(self, ctx: Context, arguments: Arguments) -> object:
        return self.handler(ctx, **_without_game(arguments))

    def check_first(self, ctx: Context, arguments: Arguments) -> object:
        return self.check(ctx, **_without_game(arguments)) if self.check else None

    def game_in(self, ctx: Context, arguments: Arguments) -> str | None:
        return self.about(ctx, **_without_game(arguments)) if self.about else ctx.game

    def needs_yes(self, ctx: Context, arguments: Arguments) -> bool:
        return bool(self.yes_if and self.yes_if(ctx, **_without_game(arguments)))

    def effect_of(self, ctx: Context, arguments: Arguments) -> str:
        return (self.effect and self.effect(ctx, **_without_game(arguments))) or self.summary


def _without_game(arguments: Arguments) -> Arguments:
    return {key: value for key, value in arguments.items() if key != "name"}


class Instruction(NamedTuple):
    """A command with its arguments, and the line that reads as them."""

    command: Command
    arguments: Arguments
    text: str

    @property
    def game(self) -> str | None:
        return str(name) if (name := self.arguments.get("name")) else None
