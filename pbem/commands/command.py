"""What a row of the registry holds."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from importlib import import_module
from typing import Literal, NamedTuple

from pbem.text.messages import joined

Arguments = Mapping[str, str | bool | list[str] | None]


class Role(Enum):
    ANYONE = auto()
    MEMBER = auto()  # Seated by a GM, or has answered a mail of ours.
    SEATED = auto()  # Has a seat in the game that the mail is about, even one not yet begun.
    PLAYING = auto()  # The same, while the game runs and they have not resigned.
    GM = auto()


class Need(Enum):
    """What a mail must prove. Without a token or the yes, the registered address is asked."""

    NOTHING = auto()
    TOKEN = auto()  # Any of the sender's; for a command about a seat, one of that game.
    LIVE_TOKEN = auto()  # The seat's latest. With an older one, the command is refused.
    YES = auto()


class Param(NamedTuple):
    """An argument of a GM's command. A `text` takes all the words that are left."""

    name: str
    help: str
    kind: Literal["word", "text", "option", "options", "flag"] = "word"
    flag: str = ""
    metavar: str = ""
    required: bool = False
    by_mail: bool = True

    @property
    def usage(self) -> str:
        text = f"{self.flag} {self.metavar}".strip() + "..." * (self.kind == "options")
        return text if self.required else f"[{text}]"


class Command(NamedTuple):
    """Its functions are named, not imported, so that starting the program loads none of them.

    Each takes a `Context` and the arguments. An argument called `name` is the game that the
    command is about, and arrives as `Context.game`.
    """

    name: str
    role: Role
    need: Need
    group: str
    summary: str
    handler: str  # "module:function", below `pbem`.
    check: str = ""  # In that module: refuses what a yes could not help, from public facts alone.
    yes_if: str = ""  # In that module: whether these arguments need a yes, whatever `need` says.
    effect: str = ""  # In that module: what a yes would do, if `summary` does not say enough.
    free_for_strangers: bool = False  # Someone with no stake here need prove nothing.
    topic: str = ""  # The subject of its answer.
    params: tuple[Param, ...] = ()  # For a GM's command.
    arguments: str = ""  # For the others: what help shows after the name,
    pattern: str = ""  # and what the rest of the line must match, so that prose does not.

    @property
    def usage(self) -> str:
        params = [param.usage for param in self.params if param.by_mail]
        return joined([self.name, *params, self.arguments])

    def run(self, ctx: object, arguments: Arguments) -> object:
        return self._call(self.handler.partition(":")[2], ctx, arguments)

    def check_first(self, ctx: object, arguments: Arguments) -> object:
        return self._call(self.check, ctx, arguments) if self.check else None

    def needs_yes(self, ctx: object, arguments: Arguments) -> bool:
        return bool(self.yes_if and self._call(self.yes_if, ctx, arguments))

    def effect_of(self, ctx: object, arguments: Arguments) -> str:
        effect = self._call(self.effect, ctx, arguments) if self.effect else self.summary
        return effect if isinstance(effect, str) else ""

    def function(self, name: str) -> Callable[..., object]:
        module = import_module(f"pbem.{self.handler.partition(':')[0]}")
        function: Callable[..., object] = getattr(module, name)
        return function

    def _call(self, name: str, ctx: object, arguments: Arguments) -> object:
        return self.function(name)(ctx, **{k: v for k, v in arguments.items() if k != "name"})


class Instruction(NamedTuple):
    """A command with its arguments, and the line that reads as them."""

    command: Command
    arguments: Arguments
    text: str

    @property
    def game(self) -> str | None:
        return str(name) if (name := self.arguments.get("name")) else None
