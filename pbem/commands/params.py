"""The arguments of a GM's commands, and those that several commands share."""

from typing import Literal, NamedTuple


class Param(NamedTuple):
    """An argument, which reaches the handler under its `name`.

    A `text` takes all the words that are left. `options` may be given several times. The argument
    called `name` is the game that the command is about, and arrives as `Context.game`.
    """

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


def word(name: str, help: str) -> Param:
    return Param(name, help, metavar=name.upper(), required=True)


def rest_of_line(name: str, help: str) -> Param:
    return word(name, help)._replace(kind="text")


NAME = word("name", "The game.")
NEW_NAME = word("name", "Letters, digits, - and _.")
RULESET = word("ruleset", "desert, timbuktu, or one of an extra or a plug-in.")
PERSON = rest_of_line("person", "Their name or address.")
JSON = Param("as_json", "Print JSON.", "flag", "--json", by_mail=False)
OPTIONS = Param(
    "options",
    "An option of the ruleset, or rated=no. Repeatable.",
    "options",
    "--option",
    "KEY=VALUE",
)
TIMING = (
    Param("deadline", "Time for each turn, or none.", "option", "--deadline", "DURATION"),
    Param("grace", "Time after a deadline.", "option", "--grace", "DURATION"),
    Param(
        "on_timeout",
        "What happens after the grace period.",
        "option",
        "--on-timeout",
        "auto|bot|forfeit|wait",
    ),
)
