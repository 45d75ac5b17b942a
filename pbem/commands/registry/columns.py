"""The values that the registry's rows are written with."""

from pbem.commands.command import Need, Param, Role
from pbem.text.messages import msg

ANYONE, MEMBER, SEATED, PLAYING, GM = Role
NOTHING, TOKEN, LIVE_TOKEN, YES = Need

IN_A_GAME, YOU, FINDING = msg("In a game"), msg("You"), msg("Finding a game")
RUN, LOOK, MEMBERS = msg("Run a game"), msg("Look at games"), msg("The club")
REPAIR, HEALTH = msg("Repair a game"), msg("Mail and health")
ONE_WORD, MAYBE_WORD = r"[\w-]+", r"[\w-]*"


def word(name: str, help: str) -> Param:
    return Param(name, help, metavar=name.upper(), required=True)


def text(name: str, help: str) -> Param:
    return word(name, help)._replace(kind="text")


NAME = word("name", "The game.")
JSON = Param("as_json", "Print JSON.", "flag", "--json", by_mail=False)
