"""The commands about the club's members."""

from pbem.commands.command import Command
from pbem.commands.registry.columns import GM, MEMBERS, YES, text, word
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("invite", GM, YES, MEMBERS, msg("Let someone create and join games by mail."),
            "gm.people:invite", "to_invite", params=(text("person", "'Cy <cy@example.org>'."),)),
    Command("answer", GM, YES, MEMBERS, msg("Write to one person, who can answer you."),
            "gm.people:answer", "read_answer", topic=msg("Message sent"),
            params=(word("address", "Their address."), text("text", "The message."))),
)
# fmt: on
