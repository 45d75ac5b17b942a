"""What a mail asks for: its commands, its turn, its answer, and its near misses."""

from collections.abc import Iterable

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import ANSWER, Near, read_line, read_stored, turn_of
from pbem.commands.registry import TURN
from pbem.intake.reading.result import Miss, Reading, Scene
from pbem.mail.read.incoming import Incoming
from pbem.mail.read.lines import Line, is_echo
from pbem.text.messages import msg


def read(mail: Incoming, scene: Scene) -> Reading:
    first = Reading()
    for lines in mail.readings():
        reading = read_lines(lines, scene)
        if reading.sure or reading.answer:
            return reading
        first = first if first.misses else reading
    # A new mail may hold its one command in the subject, as unsubscribe links do.
    subject = [] if mail.replies_to else read_stored([mail.subject], None, scene.is_gm)
    is_usable = subject and subject[0].command.role not in (Role.SEATED, Role.PLAYING)
    if is_usable and subject[0].command is not ANSWER and not first.misses:
        return Reading(subject)
    return first


def read_lines(lines: Iterable[Line], scene: Scene) -> Reading:
    """The commands in order, with all of a turn's orders as one."""
    sure: list[Instruction] = []
    misses: list[Miss] = []
    previous = blocked = False
    for line in lines:
        found = read_line(line.text, line.plain, scene.ruleset, scene.is_gm)
        follows_command, previous = previous, False
        if found is None or ((line.before or line.after) and is_echo(line, scene.sent())):
            continue
        if isinstance(found, Instruction) and not follows_command and _is_tail(line, found):
            found = Near(msg("It reads as the end of a sentence. Put it on its own."))
        if isinstance(found, Near):
            misses.append(Miss(line.text, found.advice, found.is_order))
            blocked |= found.blocks
        else:
            previous = found.command.name != "say"
            sure.append(found)
    answers = {found.text for found in sure if found.command is ANSWER}
    turns = [found for found in sure if found.command is TURN]
    whole = turn_of([found.text for found in turns])
    sure = [
        whole if found.command is TURN else found
        for found in sure
        if found.command is not ANSWER
        and (found.command is not TURN or (found is turns[0] and not blocked))
    ]
    if len(answers) > 1:
        misses.append(Miss("no and yes", msg("You gave both answers.")))
    answer = None if len(answers) != 1 else "yes" if "yes" in answers else "no"
    return Reading(sure, answer=answer, misses=misses)  # type: ignore[arg-type]


def _is_tail(line: Line, found: Instruction) -> bool:
    """Whether wrapping put a sentence's last words on this line, as in "... will be a / draw."."""
    one_closing_word = " " not in line.plain and line.text.endswith(".")
    return line.continues and (found.command is not TURN or one_closing_word)
