"""The commands that concern only their sender."""

from pbem.commands.command import Command
from pbem.commands.registry.columns import ANYONE, MEMBER, NOTHING, TOKEN, YOU
from pbem.text.messages import msg

_SETTINGS = "name|zone|time ?zone|address|alias|tables|format|pictures|mail|language|confirm"

# fmt: off
ROWS = (
    Command("set", MEMBER, TOKEN, YOU,
            msg("Change your name, language, zone, address, alias, format, pictures, mail, "
                'confirm or tables. "set" alone shows the choices.'),
            "members.profile:set_", "read_setting", yes_if="moves_address",
            topic=msg("Your settings"),
            arguments=msg("SETTING VALUE"), pattern=rf"(?:(?:{_SETTINGS})\b.*)?"),
    Command("vacation", MEMBER, TOKEN, YOU,
            msg('Hold your deadlines, as in "vacation 7d", "vacation until DATE" or "vacation '
                'from DATE until DATE". "vacation off" ends it early.'),
            "members.vacation:vacation", "booking", topic=msg("Vacation"),
            arguments=msg("DURATION"),
            pattern=r"(?:off|cancel(?: .{1,30})?|(?:from|until|till|through) .{1,60}|\d.{0,50})?"),
    Command("todo", MEMBER, NOTHING, YOU, msg("See what waits for you, soonest deadline first."),
            "player.todo:todo", topic=msg("What waits for you")),
    Command("stop", ANYONE, TOKEN, YOU, msg("Get no more mail from here."),
            "player.subscription:stop", free_for_strangers=True, topic=msg("Mail stopped")),
    Command("start", ANYONE, TOKEN, YOU, msg('Get mail again after "stop".'),
            "player.subscription:start"),
    Command("gm", ANYONE, NOTHING, YOU, msg("Write to the game master (GM), who is a person."),
            "members.contact:gm", topic=msg("Message sent"), arguments=msg("TEXT"), pattern=".+"),
    Command("help", ANYONE, NOTHING, YOU, msg("Get this list."),
            "player.info:help_", topic=msg("Commands"),
            pattern="(?:please)?"),
)
# fmt: on
