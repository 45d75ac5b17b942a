"""The commands with which people find a game."""

from pbem.commands.command import Command
from pbem.commands.registry.columns import ANYONE, FINDING, MAYBE_WORD, NOTHING, ONE_WORD, TOKEN
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("games", ANYONE, NOTHING, FINDING, msg("See open games, running games and your own."),
            "player.info:games", topic=msg("Games")),
    Command("rules", ANYONE, NOTHING, FINDING, msg("Get a ruleset's rules and options."),
            "player.info:rules", topic=msg("Rules"),
            arguments=msg("RULESET"), pattern=MAYBE_WORD),
    Command("create", ANYONE, TOKEN, FINDING,
            msg('Open a game, which starts when it is full. Add addresses to invite, "bot" for '
                "each bot, and options such as players=3 or deadline=2d."),
            "player.lobbies:create", "draft", yes_if="gm_names_a_file",
            arguments=msg("RULESET [NAME] [ADDRESS...] [KEY=VALUE...]"), pattern=".+"),
    Command("join", ANYONE, TOKEN, FINDING, msg("Take a seat in an open game."),
            "player.lobbies:join", "to_join", arguments=msg("NAME"), pattern=ONE_WORD),
    Command("watch", ANYONE, TOKEN, FINDING, msg("Follow a game as a spectator."),
            "player.following:watch", "to_watch", arguments=msg("NAME"), pattern=ONE_WORD),
    Command("leave", ANYONE, TOKEN, FINDING,
            msg("Leave a game that has not started, or stop watching one."),
            "player.lobbies:leave", "to_leave", arguments=msg("NAME"), pattern=ONE_WORD),
    Command("ratings", ANYONE, NOTHING, FINDING, msg("See ratings and on-time records."),
            "player.info:ratings", topic=msg("Ratings"),
            arguments=msg("[RULESET]"), pattern=MAYBE_WORD),
)
# fmt: on
