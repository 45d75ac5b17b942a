"""Every command, who may give it, and on what proof. Mail, terminal and `help` all read this."""

from pbem.commands.registry import finding, members, personal, playing, repairs, running

TURN = playing.TURN
COMMANDS = {
    command.name: command
    for area in (playing, finding, personal, running, members, repairs)
    for command in area.ROWS
}
