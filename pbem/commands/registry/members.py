"""The commands about the club's members."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import (
    FINDING,
    GM,
    JSON,
    MEMBER,
    MEMBERS,
    NOTHING,
    YES,
    text,
    word,
)
from pbem.text.messages import msg

# fmt: off
ROWS = (
    Command("members", MEMBER, NOTHING, FINDING, msg("See who is in the club."),
            "player.roster:members", topic=msg("Members")),
    Command("members", GM, NOTHING, MEMBERS, msg("List the members with their addresses."),
            "player.roster:with_addresses", params=(
        JSON, Param("as_sheet", "Print CSV, for a spreadsheet.", "flag", "--csv", by_mail=False),
    )),
    Command("invite", GM, YES, MEMBERS, msg("Let someone create and join games by mail."),
            "gm.people:invite", "to_invite", params=(text("person", "'Cy <cy@example.org>'."),)),
    Command("answer", GM, YES, MEMBERS, msg("Write to one person, who can answer you."),
            "gm.people:answer", "read_answer", topic=msg("Message sent"),
            params=(word("address", "Their address."), text("text", "The message."))),
)
# fmt: on
