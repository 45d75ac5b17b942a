"""Every command. Mail, the command line and `help` are all made from this table.

It holds only data, and names each handler, so that starting the program loads none of them.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Literal, NamedTuple

# A member is anyone whom a GM has seated or who has answered us; a player has a seat in the game.
Role = Literal["anyone", "member", "player", "gm"]
# What a mail needs before the command runs. Without it, confirmation is asked for.
Proof = Literal["nothing", "token", "confirmation"]


class Param(NamedTuple):
    """An argument of a GM's command. A `text` takes the rest of a mail's line."""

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
    name: str
    role: Role
    group: str
    summary: str
    handler: str
    proof: Proof = "nothing"
    params: tuple[Param, ...] = ()  # For a GM's command.
    arguments: str = ""  # For the others: what help shows after the name,
    pattern: str = ""  # and what the rest of the line must match, so that prose does not.

    @property
    def usage(self) -> str:
        params = [param.usage for param in self.params if param.by_mail]
        return " ".join([self.name, *params, self.arguments]).strip()

    def load(self) -> Callable[..., object]:
        module, _, function = self.handler.partition(":")
        handler: Callable[..., object] = getattr(
            import_module(f".{module}".replace("...", ".."), "pbem.commands"), function
        )
        return handler


def _word(name: str, help: str, kind: Literal["word", "text"] = "word") -> Param:
    return Param(name, help, kind, metavar=name.upper(), required=True)


_NAME = _word("name", "The game.")
_JSON = Param("as_json", "Print JSON.", "flag", "--json", by_mail=False)
_ONE_WORD, _MAYBE_WORD = r"[\w-]+", r"[\w-]*"
_SETTINGS = "name|zone|time ?zone|address|alias|format|pictures|mail"
_GAME, _YOU, _CLUB = "In a game", "You", "Finding a game"
_RUN, _LOOK, _REPAIR, _HEALTH = "Run a game", "Look at games", "Repair a game", "Mail and health"

TURN = Command("orders", "player", _GAME, "Play your turn.", "player.turns:play", "token")

# fmt: off
_ROWS = (
    Command("board", "anyone", _GAME, "Get the position again.", "player.talk:board",
            arguments="[NAME]", pattern=_MAYBE_WORD),
    Command("history", "anyone", _GAME, "Get every turn so far.", "player.talk:history",
            arguments="[NAME]", pattern=_MAYBE_WORD),
    Command("preview", "player", _GAME, "See what a turn would give, without playing it.",
            "player.turns:preview", arguments="ORDERS", pattern=".+"),
    Command("queue", "player", _GAME,
            'Have a turn played as soon as yours comes. Put "or" between alternatives, best '
            'first. Several lines queue several turns; "queue clear" empties the queue.',
            "player.turns:queue", "token", arguments="ORDERS", pattern=".+"),
    Command("say", "player", _GAME, "Send this one line to the other players.", "player.talk:say",
            "token", arguments="TEXT", pattern=".+"),
    Command("undo", "player", _GAME, "Take back your last turn, if the others agree.",
            "player.turns:undo", "token", pattern=r"(?:yes|no)?(?: \d{1,6})?"),
    Command("nudge", "player", _GAME, "Remind the player whose turn it is, once a day.",
            "player.talk:nudge", "token"),
    Command("resign", "player", _GAME, "Give up. You are asked to confirm.", "player.turns:resign",
            "confirmation"),
    Command("rematch", "player", _GAME, "Invite the players of a finished game to another.",
            "player.lobbies:rematch", "token"),

    Command("games", "anyone", _CLUB, "See open games, running games and your own.",
            "player.info:games"),
    Command("rules", "anyone", _CLUB, "Get a ruleset's rules and options.", "player.info:rules",
            arguments="RULESET", pattern=_MAYBE_WORD),
    Command("create", "anyone", _CLUB,
            'Open a game, which starts when it is full. Add addresses to invite, "bot" for each '
            "bot, and options such as players=3 or deadline=2d.", "player.lobbies:create", "token",
            arguments="RULESET [NAME] [ADDRESS...] [KEY=VALUE...]", pattern=".+"),
    Command("join", "anyone", _CLUB, "Take a seat in an open game.", "player.lobbies:join", "token",
            arguments="NAME", pattern=_ONE_WORD),
    Command("watch", "anyone", _CLUB, "Follow a game as a spectator.", "player.talk:watch", "token",
            arguments="NAME", pattern=_ONE_WORD),
    Command("leave", "anyone", _CLUB, "Leave a game that has not started, or stop watching one.",
            "player.lobbies:leave", "token", arguments="NAME", pattern=_ONE_WORD),
    Command("ratings", "anyone", _CLUB, "See ratings and on-time records.", "player.info:ratings",
            arguments="[RULESET]", pattern=_MAYBE_WORD),

    Command("set", "member", _YOU,
            'Change your name, zone, address, alias, format, pictures or mail. "set" alone '
            "shows the choices.", "player.profile:set_", "token",
            arguments="SETTING VALUE", pattern=rf"(?:(?:{_SETTINGS})\b.*)?"),
    Command("vacation", "member", _YOU,
            'Hold your deadlines, as in "vacation 7d". "vacation off" ends it early.',
            "player.vacation:vacation", "token", arguments="DURATION", pattern=r"(?:off|\d.{0,20})?"),
    Command("stop", "anyone", _YOU, "Get no more mail from here.", "player.profile:stop"),
    Command("start", "anyone", _YOU, 'Get mail again after "stop".', "player.profile:start", "token"),
    Command("help", "anyone", _YOU, "Get this list.", "player.info:help_", pattern="(?:please)?"),

    Command("new", "gm", _RUN, "Start a game, with the seats in the order given.", "gm.games:new",
            "confirmation", (
        _word("ruleset", "desert, timbuktu, or an installed plug-in."),
        _word("name", "Letters, digits, - and _."),
        Param("players", "'Ann <ann@example.org>' or bot. Once for each seat.", "options",
              "--player", "PLAYER", required=True),
        Param("options", "An option of the ruleset. Repeatable.", "options", "--option",
              "KEY=VALUE"),
        Param("seed", "Decides the dice. Secret and random by default.", "option", "--seed",
              "TEXT"),
        Param("deadline", "Time for each turn, or none.", "option", "--deadline", "DURATION"),
        Param("grace", "Time after a deadline.", "option", "--grace", "DURATION"),
        Param("on_timeout", "What happens after the grace period.", "option", "--on-timeout",
              "bot|forfeit|wait"),
    )),
    Command("move", "gm", _RUN, "Enter a turn for a player.", "gm.games:move", "confirmation", (
        _NAME,
        Param("player", "Whose turn it is.", "option", "--as", "PLAYER", required=True),
        _word("orders", "Such as 'red f7, blue g8'.", "text"),
    )),
    Command("pause", "gm", _RUN, "Stop a game's turns and its clock.", "gm.games:pause",
            "confirmation", (_NAME,)),
    Command("resume", "gm", _RUN, "Let a paused game go on.", "gm.games:resume", "confirmation",
            (_NAME,)),
    Command("extend", "gm", _RUN, "Add time to the turn now running.", "gm.games:extend",
            "confirmation", (_NAME, _word("duration", "Such as 2d."))),
    Command("end", "gm", _RUN, "End a game with no result.", "gm.games:end", "confirmation",
            (_NAME,)),
    Command("announce", "gm", _RUN, "Send the players a message.", "gm.games:announce",
            "confirmation", (_NAME, _word("text", "The message.", "text"))),
    Command("resend", "gm", _RUN, "Mail every player the position again.", "gm.games:resend",
            "confirmation", (_NAME,)),
    Command("invite", "gm", _RUN, "Let someone create and join games by mail.", "..club.members:invite",
            "confirmation", (_word("person", "'Cy <cy@example.org>'.", "text"),)),

    Command("list", "gm", _LOOK, "List the games and whom they wait for.", "gm.views:list_",
            params=(_JSON,)),
    Command("show", "gm", _LOOK, "Show a game as a spectator, one seat or the GM sees it.",
            "gm.views:show", params=(
        _NAME,
        Param("player", "Show this player's hand.", "option", "--as", "PLAYER"),
        Param("everything", "Show every hand.", "flag", "--all"),
        _JSON,
        Param("png", "Write the board's picture.", "option", "--png", "FILE", by_mail=False),
    )),
    Command("hint", "gm", _LOOK, "Print the bot's turn for the seat to move.", "gm.views:hint",
            params=(_NAME,)),

    Command("rewind", "gm", _REPAIR, "Take back every turn after the given one.",
            "gm.repair:rewind", "confirmation", (
        _NAME,
        Param("to", "The last turn to keep; 0 for the start.", "option", "--to", "TURN",
              required=True),
    )),
    Command("replace", "gm", _REPAIR, "Give a seat to someone else, or to the bot.",
            "gm.repair:replace", "confirmation", (
        _NAME,
        _word("player", "Who leaves."),
        _word("substitute", "'Cy <cy@example.org>' or bot.", "text"),
    )),
    Command("adopt", "gm", _REPAIR, "Accept a game file that was changed or copied in.",
            "gm.repair:adopt", "confirmation", (_NAME,)),
    Command("revert", "gm", _REPAIR, "Put back the server's version of a game file.",
            "gm.repair:revert", "confirmation", (_NAME,)),

    Command("status", "gm", _HEALTH, "Report health. Exits 1 if something needs a person.",
            "gm.health:status"),
    Command("trace", "gm", _HEALTH, "Show what became of someone's mail.", "gm.health:trace",
            params=(_word("address", "Their address."),)),
    Command("outbox", "gm", _HEALTH, "List the mail that waits to go.", "gm.health:outbox",
            params=(Param("retry", "Make it all due now, refused mail too.", "flag", "--retry"),)),
    Command("retry", "gm", _HEALTH, "Work the incoming mail that was set aside again.",
            "gm.health:retry", "confirmation"),
    Command("dismiss", "gm", _HEALTH, "Clear alerts, and give up mail that cannot be handled.",
            "gm.health:dismiss", "confirmation"),
)
# fmt: on

COMMANDS = {command.name: command for command in _ROWS}
