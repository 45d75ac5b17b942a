"""The commands about the club's members."""

from pbem.commands.command import Command, Param
from pbem.commands.registry.columns import (
    ANYONE,
    FINDING,
    GM,
    JSON,
    MEMBER,
    MEMBERS,
    NOTHING,
    YES,
    YOU,
    text,
    word,
)
from pbem.text.messages import msg

PERSON = text("person", "Their name or address.")

# fmt: off
ROWS = (
    Command("members", MEMBER, NOTHING, FINDING, msg("See who is in the club."),
            "members.roster:members", topic=msg("Members")),
    Command("members", GM, NOTHING, MEMBERS, msg("List the members with their addresses."),
            "members.roster:with_addresses", params=(
        JSON, Param("as_sheet", "Print CSV, for a spreadsheet.", "flag", "--csv", by_mail=False),
    )),
    Command("invite", GM, YES, MEMBERS, msg("Let people create and join games by mail."),
            "members.invitations:invite", "to_invite", params=(
        Param("person", "'Cy <cy@example.org>', or several, or a CSV file.", "text",
              metavar="PERSON..."),
        Param("sheet", "A CSV file of names and addresses.", "option", "--csv", "FILE",
              by_mail=False),
    )),
    Command("answer", GM, YES, MEMBERS, msg("Write to one person, who can answer you."),
            "members.broadcast:answer", "read_answer", topic=msg("Message sent"),
            params=(word("address", "Their name or address."), text("text", "The message."))),
    Command("broadcast", GM, YES, MEMBERS, msg("Write to every member."),
            "members.broadcast:broadcast", "read_broadcast", effect="broadcast_effect",
            topic=msg("Message sent"), params=(text("text", "The message."),)),
    Command("readdress", GM, YES, MEMBERS,
            msg("Move a member to a new address, or merge two members into one."),
            "members.removal:readdress", "read_move",
            params=(word("old", "Their name or address."), text("new", "The address to keep."))),
    Command("ban", GM, YES, MEMBERS, msg("Shut someone out. The bot takes their seats."),
            "members.removal:ban", "to_ban", effect="ban_effect", params=(PERSON,)),
    Command("unban", GM, YES, MEMBERS, msg("Lift a ban."),
            "members.removal:unban", "to_unban", params=(PERSON,)),
    Command("forget", ANYONE, YES, YOU,
            msg("Leave the club, and have your address, name and mail erased."),
            "members.farewell:forget", "to_forget", effect="forget_effect",
            arguments="me", pattern="me"),
    Command("forget", GM, YES, MEMBERS,
            msg("Erase someone's address, name and mail. The bot takes their seats."),
            "members.removal:forget", "to_forget", effect="forget_effect",
            params=(PERSON, Param("yes", "Do not ask.", "flag", "--yes", by_mail=False))),
)
# fmt: on
