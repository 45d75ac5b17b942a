"""The commands with which people find a game."""

from pbem.commands.command import Command
from pbem.commands.registry.columns import (
    ANYONE,
    FINDING,
    MAYBE_WORD,
    MEMBER,
    NOTHING,
    ONE_WORD,
    TOKEN,
)
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("games", ANYONE, NOTHING, FINDING,
            msg('See open games, running games and your own. "games finished" lists your past.'),
            "player.info:games", topic=msg("Games"),
            arguments="[finished]", pattern="(?:finished|over|played)?"),
    Command("rules", ANYONE, NOTHING, FINDING, msg("Get a ruleset's rules and options."),
            "player.info:rules", topic=msg("Rules"),
            arguments=msg("RULESET"), pattern=MAYBE_WORD),
    Command("create", ANYONE, TOKEN, FINDING,
            msg('Open a game, which starts when it is full. Add names or addresses to invite, '
                '"bot" for each bot, and options such as players=3, deadline=2d or rated=no.'),
            "lobbies.joining:create", "draft", yes_if="gm_names_a_file",
            arguments=msg("RULESET [NAME] [PLAYER...] [KEY=VALUE...]"), pattern=".+"),
    Command("add", MEMBER, TOKEN, FINDING,
            msg("Ask people into a game that you opened, or seat a bot."),
            "lobbies.hosting:add", "to_add", arguments=msg("PLAYER... [to NAME]"), pattern=".+"),
    Command("uninvite", MEMBER, TOKEN, FINDING,
            msg("Free the seat of a bot, or of a guest who has not answered."),
            "lobbies.hosting:uninvite", "to_uninvite", arguments=msg("PLAYER [from NAME]"), pattern=".+"),
    Command("shuffle", MEMBER, TOKEN, FINDING, msg("Have an open game's seats drawn by lot."),
            "lobbies.hosting:shuffle", "hosted", arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("begin", MEMBER, TOKEN, FINDING, msg("Start an open game with those who are there."),
            "lobbies.hosting:begin", "to_begin", yes_if="begins_a_tournament",
            arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("join", ANYONE, TOKEN, FINDING,
            msg("Take a seat in an open game, or enter a tournament."),
            "lobbies.joining:join", "to_join", arguments=msg("NAME"), pattern=ONE_WORD),
    Command("watch", ANYONE, TOKEN, FINDING, msg("Follow a game as a spectator."),
            "player.following:watch", "to_watch", arguments=msg("NAME"), pattern=ONE_WORD),
    Command("leave", ANYONE, TOKEN, FINDING,
            msg("Leave a tournament or a game that has not started, or stop watching one."),
            "lobbies.joining:leave", "to_leave", yes_if="drops_out", effect="cost_of_leaving",
            arguments=msg("NAME"), pattern=ONE_WORD),
    Command("ratings", ANYONE, NOTHING, FINDING, msg("See ratings and on-time records."),
            "player.info:ratings", topic=msg("Ratings"),
            arguments=msg("[RULESET]"), pattern=MAYBE_WORD),
)
# fmt: on
