"""Every command, who may give it, and on what proof. Mail, terminal and `help` all read this.

A name may have two rows: a player's form, and a GM's. The terminal has the GM's. A line of a mail
is the player's form if it fits that row's pattern, and otherwise, from a GM, the GM's form.
"""

from pbem.commands.command import Role
from pbem.commands.registry import (
    finding,
    members,
    personal,
    playing,
    repairs,
    running,
    tournaments,
)

TURN = playing.TURN
ALL_FORMS = tuple(
    command
    for area in (playing, finding, personal, running, tournaments, members, repairs)
    for command in area.ROWS
)
GM_FORMS = {command.name: command for command in ALL_FORMS if command.role is Role.GM}
COMMANDS = GM_FORMS | {c.name: c for c in ALL_FORMS if c.role is not Role.GM}
