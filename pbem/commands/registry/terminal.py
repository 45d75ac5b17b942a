"""The terminal's form of those commands that members give by mail too."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import GM, JSON, LOOK, NAME, NOTHING, RUN, YES, text
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("add", GM, YES, RUN, msg("Invite people to an open game, or seat a bot."),
            "hosting:add", "to_add", params=(text("text", "'Bob, bot to dunes'."),)),
    Command("uninvite", GM, YES, RUN,
            msg("Free the seat of a bot, or of a guest who has not answered."),
            "hosting:uninvite", "to_uninvite", params=(text("text", "'Bob from dunes'."),)),
    Command("shuffle", GM, YES, RUN, msg("Have an open game's seats drawn by lot."),
            "hosting:shuffle", "hosted", params=(NAME,)),
    Command("begin", GM, YES, RUN, msg("Start an open game with those who are there."),
            "hosting:begin", "to_begin", params=(NAME,)),
    Command("ratings", GM, NOTHING, LOOK, msg("List the ratings."), "gm.ratings:ratings",
            params=(Param("ruleset", "Only this one's.", metavar="RULESET"), JSON)),
)
# fmt: on
