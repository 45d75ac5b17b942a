"""The commands with which a GM repairs games and watches the mail."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import GM, HEALTH, NAME, NOTHING, REPAIR, YES, text, word
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("rewind", GM, YES, REPAIR, msg("Take back every turn after the given one."),
            "gm.repair:rewind", "turn_to_keep", params=(
        NAME,
        Param("to", "The last turn to keep; 0 for the start.", "option", "--to", "TURN",
              required=True),
    )),
    Command("replace", GM, YES, REPAIR, msg("Give a seat to someone else, or to the bot."),
            "gm.repair:replace", "read_substitute", effect="replace_effect", params=(
        NAME, word("player", "Who leaves."),
        text("substitute", "A member's name, 'Cy <cy@example.org>' or bot."),
    )),
    Command("adopt", GM, YES, REPAIR, msg("Accept a game file that was changed or copied in."),
            "gm.repair:adopt", "to_adopt", params=(NAME,)),
    Command("revert", GM, YES, REPAIR, msg("Put back the server's version of a game file."),
            "gm.repair:revert", "to_revert", params=(NAME,)),
    Command("status", GM, NOTHING, HEALTH,
            msg("Report health. Exits 1 if something needs a person."),
            "gm.health:status"),
    Command("trace", GM, NOTHING, HEALTH, msg("Show what became of someone's mail."),
            "gm.queues:trace", params=(text("address", "Their name or address."),)),
    Command("outbox", GM, NOTHING, HEALTH, msg("List the mail that waits to go."),
            "gm.queues:outbox", yes_if="retries",
            params=(Param("retry", "Make it all due now, refused mail too.", "flag", "--retry"),)),
    Command("retry", GM, YES, HEALTH, msg("Work the incoming mail that was set aside again."),
            "gm.queues:retry"),
    Command("dismiss", GM, YES, HEALTH,
            msg("Clear alerts, and give up mail that cannot be handled."),
            "gm.queues:dismiss"),
)
# fmt: on
