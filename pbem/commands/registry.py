"""Every command, who may give it, and on what proof. Mail, terminal and `help` all read this."""

from pbem.commands.command import Command, Need, Param, Role
from pbem.text.messages import msg

ANYONE, MEMBER, SEATED, PLAYING, GM = Role
NOTHING, TOKEN, LIVE_TOKEN, YES = Need

_GAME, _YOU, _CLUB = msg("In a game"), msg("You"), msg("Finding a game")
_RUN, _LOOK = msg("Run a game"), msg("Look at games")
_REPAIR, _HEALTH = msg("Repair a game"), msg("Mail and health")
_ONE_WORD, _MAYBE_WORD = r"[\w-]+", r"[\w-]*"
_SETTINGS = "name|zone|time ?zone|address|alias|format|pictures|mail|language"


def _word(name: str, help: str) -> Param:
    return Param(name, help, metavar=name.upper(), required=True)


def _text(name: str, help: str) -> Param:
    return _word(name, help)._replace(kind="text")


_NAME = _word("name", "The game.")
_JSON = Param("as_json", "Print JSON.", "flag", "--json", by_mail=False)

# fmt: off
TURN = Command("orders", PLAYING, LIVE_TOKEN, _GAME, "", "player.turns:play_turn", "check_turn",
               effect="turn_effect")

_ROWS = (
    Command("board", ANYONE, NOTHING, _GAME, msg("Get the position again."),
            "player.following:board", topic=msg("The board"),
            arguments=msg("[NAME]"), pattern=_MAYBE_WORD),
    Command("history", ANYONE, NOTHING, _GAME, msg("Get every turn so far."),
            "player.following:history", topic=msg("The game so far"),
            arguments=msg("[NAME]"), pattern=_MAYBE_WORD),
    Command("replay", ANYONE, TOKEN, _GAME, msg("Get a web page that steps through the game."),
            "player.following:replay", "to_replay", topic=msg("The replay"),
            arguments=msg("[NAME]"), pattern=_MAYBE_WORD),
    Command("preview", PLAYING, NOTHING, _GAME,
            msg("See what a turn would give, without playing it."),
            "player.turns:preview", arguments=msg("ORDERS"), pattern=".+"),
    Command("queue", PLAYING, LIVE_TOKEN, _GAME,
            msg('Have a turn played as soon as yours comes. Put "or" between alternatives, best '
                'first. Several lines queue several turns; "queue clear" empties the queue.'),
            "player.turns:queue", "read_queue", topic=msg("Your queue"),
            arguments=msg("ORDERS"), pattern=".+"),
    Command("say", SEATED, TOKEN, _GAME, msg("Send a message to the other players."),
            "player.talk:say", "check_say", topic=msg("Message sent"),
            arguments=msg("TEXT"), pattern=".+"),
    Command("tell", SEATED, TOKEN, _GAME, msg("Send a message to one player alone."),
            "player.talk:tell", "read_tell", topic=msg("Message sent"),
            arguments=msg("NAME TEXT"), pattern=r"\S+ .+"),
    Command("undo", PLAYING, TOKEN, _GAME, msg("Take back your last turn, if the others agree."),
            "player.undo:undo", "request_of", yes_if="asks_from_an_old_mail",
            pattern=r"(?:(?:yes|no)(?: \d{1,6}){0,2})?"),
    Command("nudge", PLAYING, TOKEN, _GAME, msg("Remind the player whose turn it is, once a day."),
            "player.talk:nudge", "to_nudge"),
    Command("resign", PLAYING, YES, _GAME, msg("Give up. You are asked to confirm."),
            "player.turns:resign", effect="resign_effect"),
    Command("rematch", SEATED, TOKEN, _GAME,
            msg("Invite the players of a finished game to another."),
            "player.lobbies:rematch", "finished"),

    Command("games", ANYONE, NOTHING, _CLUB, msg("See open games, running games and your own."),
            "player.info:games", topic=msg("Games")),
    Command("rules", ANYONE, NOTHING, _CLUB, msg("Get a ruleset's rules and options."),
            "player.info:rules", topic=msg("Rules"),
            arguments=msg("RULESET"), pattern=_MAYBE_WORD),
    Command("create", ANYONE, TOKEN, _CLUB,
            msg('Open a game, which starts when it is full. Add addresses to invite, "bot" for '
                "each bot, and options such as players=3 or deadline=2d."),
            "player.lobbies:create", "draft", yes_if="gm_names_a_file",
            arguments=msg("RULESET [NAME] [ADDRESS...] [KEY=VALUE...]"), pattern=".+"),
    Command("join", ANYONE, TOKEN, _CLUB, msg("Take a seat in an open game."),
            "player.lobbies:join", "to_join", arguments=msg("NAME"), pattern=_ONE_WORD),
    Command("watch", ANYONE, TOKEN, _CLUB, msg("Follow a game as a spectator."),
            "player.following:watch", "to_watch", arguments=msg("NAME"), pattern=_ONE_WORD),
    Command("leave", ANYONE, TOKEN, _CLUB,
            msg("Leave a game that has not started, or stop watching one."),
            "player.lobbies:leave", "to_leave", arguments=msg("NAME"), pattern=_ONE_WORD),
    Command("ratings", ANYONE, NOTHING, _CLUB, msg("See ratings and on-time records."),
            "player.info:ratings", topic=msg("Ratings"),
            arguments=msg("[RULESET]"), pattern=_MAYBE_WORD),

    Command("set", MEMBER, TOKEN, _YOU,
            msg("Change your name, language, zone, address, alias, format, pictures or mail. "
                '"set" alone shows the choices.'),
            "player.profile:set_", "read_setting", yes_if="moves_address",
            topic=msg("Your settings"),
            arguments=msg("SETTING VALUE"), pattern=rf"(?:(?:{_SETTINGS})\b.*)?"),
    Command("vacation", MEMBER, TOKEN, _YOU,
            msg('Hold your deadlines, as in "vacation 7d". "vacation off" ends it early.'),
            "player.vacation:vacation", "booking", topic=msg("Vacation"),
            arguments=msg("DURATION"), pattern=r"(?:off|\d.{0,20})?"),
    Command("stop", ANYONE, NOTHING, _YOU, msg("Get no more mail from here."),
            "player.subscription:stop", topic=msg("Mail stopped")),
    Command("start", ANYONE, TOKEN, _YOU, msg('Get mail again after "stop".'),
            "player.subscription:start"),
    Command("gm", ANYONE, NOTHING, _YOU, msg("Write to the game master (GM), who is a person."),
            "player.contact:gm", topic=msg("Message sent"), arguments=msg("TEXT"), pattern=".+"),
    Command("help", ANYONE, NOTHING, _YOU, msg("Get this list."),
            "player.info:help_", topic=msg("Commands"),
            pattern="(?:please)?"),

    Command("new", GM, YES, _RUN, msg("Start a game, with the seats in the order given."),
            "gm.games:new", "read_new", params=(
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
    Command("move", GM, YES, _RUN, msg("Enter a turn for a player."),
            "gm.games:move", "read_move", params=(
        _NAME,
        Param("player", "Whose turn it is.", "option", "--as", "PLAYER", required=True),
        _text("orders", "Such as 'red f7, blue g8'."),
    )),
    Command("pause", GM, YES, _RUN, msg("Stop a game's turns and its clock."),
            "gm.games:pause", "to_pause", params=(_NAME,)),
    Command("resume", GM, YES, _RUN, msg("Let a paused game go on."),
            "gm.games:resume", "to_resume", params=(_NAME,)),
    Command("extend", GM, YES, _RUN, msg("Add time to the turn now running."),
            "gm.games:extend", "extended", params=(_NAME, _word("duration", "Such as 2d."))),
    Command("end", GM, YES, _RUN, msg("End a game with no result."),
            "gm.games:end", "to_end", params=(_NAME,)),
    Command("announce", GM, YES, _RUN, msg("Send the players a message."),
            "gm.people:announce", "announcement", params=(_NAME, _text("text", "The message."))),
    Command("answer", GM, YES, _RUN, msg("Write to one person, who can answer you."),
            "gm.people:answer", "read_answer", topic=msg("Message sent"),
            params=(_word("address", "Their address."), _text("text", "The message."))),
    Command("resend", GM, YES, _RUN, msg("Mail every player the position again."),
            "gm.people:resend", "to_resend", params=(_NAME,)),
    Command("invite", GM, YES, _RUN, msg("Let someone create and join games by mail."),
            "gm.people:invite", "to_invite", params=(_text("person", "'Cy <cy@example.org>'."),)),

    Command("list", GM, NOTHING, _LOOK, msg("List the games and whom they wait for."),
            "gm.listing:list_", params=(_JSON,)),
    Command("show", GM, NOTHING, _LOOK,
            msg("Show a game as a spectator, one seat or the GM sees it."),
            "gm.views:show", yes_if="shows_a_rivals_hand", params=(
        _NAME,
        Param("player", "Show this player's hand.", "option", "--as", "PLAYER"),
        Param("everything", "Show every hand.", "flag", "--all"),
        _JSON,
        Param("png", "Write the board's picture.", "option", "--png", "FILE", by_mail=False),
    )),
    Command("hint", GM, NOTHING, _LOOK, msg("Print the bot's turn for the seat to move."),
            "gm.views:hint", yes_if="hints_for_a_rival", params=(_NAME,)),

    Command("rewind", GM, YES, _REPAIR, msg("Take back every turn after the given one."),
            "gm.repair:rewind", "turn_to_keep", params=(
        _NAME,
        Param("to", "The last turn to keep; 0 for the start.", "option", "--to", "TURN",
              required=True),
    )),
    Command("replace", GM, YES, _REPAIR, msg("Give a seat to someone else, or to the bot."),
            "gm.repair:replace", "read_substitute", params=(
        _NAME, _word("player", "Who leaves."), _text("substitute", "'Cy <cy@example.org>' or bot."),
    )),
    Command("adopt", GM, YES, _REPAIR, msg("Accept a game file that was changed or copied in."),
            "gm.repair:adopt", "to_adopt", params=(_NAME,)),
    Command("revert", GM, YES, _REPAIR, msg("Put back the server's version of a game file."),
            "gm.repair:revert", "to_revert", params=(_NAME,)),

    Command("status", GM, NOTHING, _HEALTH,
            msg("Report health. Exits 1 if something needs a person."),
            "gm.health:status"),
    Command("trace", GM, NOTHING, _HEALTH, msg("Show what became of someone's mail."),
            "gm.queues:trace", params=(_word("address", "Their address."),)),
    Command("outbox", GM, NOTHING, _HEALTH, msg("List the mail that waits to go."),
            "gm.queues:outbox", yes_if="retries",
            params=(Param("retry", "Make it all due now, refused mail too.", "flag", "--retry"),)),
    Command("retry", GM, YES, _HEALTH, msg("Work the incoming mail that was set aside again."),
            "gm.queues:retry"),
    Command("dismiss", GM, YES, _HEALTH,
            msg("Clear alerts, and give up mail that cannot be handled."),
            "gm.queues:dismiss"),
)
# fmt: on

COMMANDS = {command.name: command for command in _ROWS}
