"""The commands of tournaments. `join`, `leave`, `begin` and `end` take a tournament's name too."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import (
    ANYONE,
    FINDING,
    GM,
    JSON,
    MAYBE_WORD,
    NOTHING,
    YES,
    text,
    word,
)
from pbem.text.messages import msg

_GROUP = msg("Tournaments")
_NAME = word("name", "The tournament.")

# fmt: off
ROWS = (
    Command("standings", ANYONE, NOTHING, FINDING, msg("See a tournament's table and games."),
            "tournaments.entering:standings", topic=msg("Standings"),
            arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("tournament", GM, YES, _GROUP,
            msg("Start a tournament with the players given, or else open it for entries."),
            "tournaments.directing:create", "read_tournament", params=(
        word("ruleset", "desert, timbuktu, or one of an extra or a plug-in."),
        word("name", "Letters, digits, - and _. Its games are NAME-1a, NAME-1b and so on."),
        Param("format", "How the players are paired.", "option", "--format",
              "league|swiss|knockout", required=True),
        Param("table", "Players in each game. By default the fewest.", "option", "--table", "N"),
        Param("rounds", "Of a league or Swiss. By default it suits the field.", "option",
              "--rounds", "N"),
        Param("players", "A member, 'Ann <ann@example.org>' or bot. The best seed first.",
              "options", "--player", "PLAYER"),
        Param("stays_open", "Wait for more entries, although players are given.", "flag", "--open"),
        Param("options", "An option of the ruleset. Repeatable.", "options", "--option",
              "KEY=VALUE"),
        Param("deadline", "Time for each turn, or none.", "option", "--deadline", "DURATION"),
        Param("grace", "Time after a deadline.", "option", "--grace", "DURATION"),
        Param("on_timeout", "What happens after the grace period.", "option", "--on-timeout",
              "auto|bot|forfeit|wait"),
    )),
    Command("withdraw", GM, YES, _GROUP,
            msg("Take a player out of a tournament. They resign its running game."),
            "tournaments.directing:withdraw", "to_withdraw",
            params=(_NAME, text("player", "An entrant's name or address."))),
    Command("standings", GM, NOTHING, _GROUP, msg("See a tournament's table and games."),
            "tournaments.directing:standings", params=(_NAME._replace(required=False), JSON)),
)
# fmt: on
