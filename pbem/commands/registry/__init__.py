"""Every command, who may give it, and on what proof. Mail, terminal and `help` all read this."""

from pbem.commands.registry import finding, members, personal, playing, repairs, running, terminal

TURN = playing.TURN
COMMANDS = {
    command.name: command
    for area in (playing, finding, personal, running, members, repairs)
    for command in area.ROWS
}
AT_THE_TERMINAL = COMMANDS | {command.name: command for command in terminal.ROWS}
