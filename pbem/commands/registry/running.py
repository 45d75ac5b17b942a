"""The commands with which a GM runs games and looks at them."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import GM, JSON, LOOK, NAME, NOTHING, RUN, YES, text, word
from pbem.text.messages import msg

# fmt: off
_RULESET = word("ruleset", "desert, timbuktu, or one of an extra or a plug-in.")
_NEW_NAME = word("name", "Letters, digits, - and _.")
_OPTIONS = Param("options", "An option of the ruleset, or rated=no. Repeatable.", "options",
                 "--option", "KEY=VALUE")
_TIMING = (
    Param("deadline", "Time for each turn, or none.", "option", "--deadline", "DURATION"),
    Param("grace", "Time after a deadline.", "option", "--grace", "DURATION"),
    Param("on_timeout", "What happens after the grace period.", "option", "--on-timeout",
          "auto|bot|forfeit|wait"),
)
ROWS = (
    Command("new", GM, YES, RUN, msg("Start a game, with the seats in the order given."),
            "gm.games:new", "read_new", params=(
        _RULESET,
        _NEW_NAME,
        Param("players", "A member's name, 'Ann <ann@example.org>' or bot. Once for each seat.",
              "options", "--player", "PLAYER", required=True),
        _OPTIONS,
        Param("seed", "Decides the dice. Secret and random by default.", "option", "--seed",
              "TEXT"),
        *_TIMING,
    )),
    Command("open", GM, YES, RUN, msg("Open a game for members to join, without a seat in it."),
            "lobbies.opening:open_", "read_open", params=(
        _RULESET,
        _NEW_NAME,
        Param("seats", "How many play.", "option", "--seats", "N", required=True),
        Param("players", "Someone to seat at once, or bot. Repeatable.", "options", "--player",
              "PLAYER"),
        _OPTIONS,
        *_TIMING,
    )),
    Command("add", GM, YES, RUN, msg("Ask people into an open game, or seat a bot."),
            "lobbies.hosting:add", "to_add", params=(
        Param("text", "Such as 'Bob, bot to dunes'.", "text", "", "PLAYER... [to NAME]", True),
    )),
    Command("uninvite", GM, YES, RUN,
            msg("Free the seat of a bot, or of a guest who has not answered."),
            "lobbies.hosting:uninvite", "to_uninvite", params=(
        Param("text", "Such as 'Bob from dunes'.", "text", "", "PLAYER [from NAME]", True),
    )),
    Command("shuffle", GM, YES, RUN, msg("Have an open game's seats drawn by lot."),
            "lobbies.hosting:shuffle", "hosted", params=(NAME._replace(required=False),)),
    Command("begin", GM, YES, RUN, msg("Start an open game with those who are there."),
            "lobbies.hosting:begin", "to_begin", params=(NAME._replace(required=False),)),
    Command("move", GM, YES, RUN, msg("Enter a turn for a player."),
            "gm.games:move", "read_move", params=(
        NAME,
        Param("player", "Whose turn it is.", "option", "--as", "PLAYER", required=True),
        text("orders", "Such as 'red f7, blue g8'."),
    )),
    Command("pause", GM, YES, RUN, msg("Stop a game's turns and its clock."),
            "gm.games:pause", "to_pause", params=(NAME,)),
    Command("resume", GM, YES, RUN, msg("Let a paused game go on."),
            "gm.games:resume", "to_resume", params=(NAME,)),
    Command("extend", GM, YES, RUN, msg("Give more time for the turn now running."),
            "gm.games:extend", "extended", params=(NAME, word("duration", "Such as 2d."))),
    Command("timing", GM, YES, RUN, msg("Change a game's deadline, grace or timeout policy."),
            "gm.timing:timing", "read_change", params=(NAME, *_TIMING)),
    Command("end", GM, YES, RUN, msg("End a game with no result, or call off an open one."),
            "gm.games:end", "to_end", params=(NAME,)),
    Command("archive", GM, YES, RUN, msg("Retire a finished game. Its result stands."),
            "gm.archive:archive", "to_archive", params=(NAME,)),
    Command("unarchive", GM, YES, RUN, msg("Bring an archived game back to the list."),
            "gm.archive:unarchive", "to_unarchive", params=(NAME,)),
    Command("announce", GM, YES, RUN, msg("Send the players a message."),
            "members.broadcast:announce", "announcement", params=(NAME, text("text", "The message."))),
    Command("resend", GM, YES, RUN, msg("Mail every player the position again."),
            "members.broadcast:resend", "to_resend", params=(NAME,)),
    Command("list", GM, NOTHING, LOOK, msg("List the games and whom they wait for."),
            "gm.listing:list_",
            params=(Param("everything", "Archived games too.", "flag", "--all"), JSON)),
    Command("ratings", GM, NOTHING, LOOK, msg("List the ratings."), "gm.ratings:ratings",
            params=(Param("ruleset", "Only this one's.", metavar="RULESET"), JSON)),
    Command("show", GM, NOTHING, LOOK,
            msg("Show a game as a spectator, one seat or the GM sees it."),
            "gm.views:show", yes_if="shows_a_rivals_hand", params=(
        NAME,
        Param("player", "Show this player's hand.", "option", "--as", "PLAYER"),
        Param("everything", "Show every hand.", "flag", "--all"),
        JSON,
        Param("png", "Write the board's picture.", "option", "--png", "FILE", by_mail=False),
    )),
    Command("hint", GM, NOTHING, LOOK, msg("Print the bot's turn for the seat to move."),
            "gm.views:hint", yes_if="hints_for_a_player", params=(
        NAME,
        Param("player", "Whose turn, where several are to move.", "option", "--as", "PLAYER"),
        Param("level", "Which bot to ask.", "option", "--level", "quick|hard"),
    )),
)
# fmt: on
