"""Reading the mail of an umpired game, whose orders and reports are whole texts."""

import re
from collections.abc import Callable, Iterator, Sequence

from pbem.commands.command import GM_FORMS, UNLISTED, Instruction, Role, Takes, turn_command
from pbem.commands.grammar import Malformed, read_command
from pbem.mail.read.lines import Line, normalise, visible
from pbem.reading import signatures
from pbem.reading.answers import is_an_answer
from pbem.reading.parts import Sorter
from pbem.reading.scene import Miss, Reading, Scene
from pbem.rules.reports import HEADING, without_margins
from pbem.rules.umpired import Umpired
from pbem.text.messages import msg

REPORT_LINE = re.compile(r"(?i)\s*report:? +([\w-]+)\.?\s*")
_OTHER_NAMES = {"würfel": "roll", "würfeln": "roll", "warte": "wait", "warten": "wait"}
_LONGEST_COURTESY = 200
_NOT_ORDERS = msg(
    "A mail that begins with a command gives no orders. Send them in a mail of their own, or "
    'begin with a line such as "My orders:".'
)


def unsigned(text: str, scene: Scene) -> str:
    """The text less a phone's closing line and the signatures that its writer has confirmed."""
    rows = text.split("\n")
    filled = [index for index, row in enumerate(rows) if row.strip()]
    texts = [visible(rows[index]) for index in filled]
    while (
        texts
        and re.search(r"\w", texts[-1].strip("_"))
        and signatures.is_device_line(Line(texts[-1], ""))
    ):
        texts.pop()
    top, end = signatures.known_blocks(texts, scene.signatures)
    return "\n".join(rows[filled[top] : filled[end - 1] + 1]) if texts else ""


def report_in(text: str, game: str | None) -> Instruction | None:
    """The report that the text is: below "report NAME", or with headings and about this game."""
    first, _, rest = text.partition("\n")
    if named := REPORT_LINE.fullmatch(first):
        game, text = named[1], without_margins(rest)
    elif not (game and any(HEADING.fullmatch(line[:2500]) for line in text.split("\n"))):
        return None
    arguments = {"name": game, "file": text}
    return Instruction(GM_FORMS["report"], arguments, f"report {game}", is_verbatim=True)


def read_orders(text: str, scene: Scene, usual: Callable[[], Reading]) -> Reading:
    """What a player's text means. `usual` reads it as any other game's mail would be read."""
    lines = [visible(line) for line in text.split("\n") if line.strip()]
    if not lines or (scene.asked and usual().answer):
        return usual()
    if own := [*_leading_commands(lines)]:
        return Reading(own, misses=_left_over(lines[len(own) :], scene))
    turn = [Instruction(turn_command(), {"text": text}, text, is_verbatim=True)]
    try:
        found = read_command(lines[0], Umpired, scene.is_gm, scene.players)
    except Malformed as error:  # On a line alone, it may well be a slip.
        is_slip = not lines[1:] and error.command.role is not Role.GM
        return Reading(doubtful=turn, is_faint=True) if is_slip else Reading(turn)
    if (
        found
        and found.command.takes is Takes.GAME
        and found.game
        and not scene.is_a_game(found.game)
    ):
        return Reading(turn) if lines[1:] else Reading(doubtful=turn, is_faint=True)
    if found and found.command.name != "if":
        return _as_commands(usual(), lines, scene)
    is_doubtful = _is_courtesy(lines, scene) or bool(scene.asked and usual().is_hedged)
    return Reading(doubtful=turn, is_faint=True) if is_doubtful else Reading(turn)


def _leading_commands(lines: Sequence[str]) -> Iterator[Instruction]:
    for line in lines:
        word, _, rest = line.rstrip(".!").partition(" ")
        name = _OTHER_NAMES.get(word.lower(), word.lower())
        command = UNLISTED.get(name)
        if not (command and command.is_umpired and re.fullmatch(command.pattern, rest)):
            return
        yield Instruction(command, {"text": rest}, f"{name} {rest}".strip(), is_verbatim=True)


def _left_over(lines: Sequence[str], scene: Scene) -> list[Miss]:
    return [] if _is_courtesy(lines, scene) else [Miss(lines[0], _NOT_ORDERS)]


def _as_commands(found: Reading, lines: Sequence[str], scene: Scene) -> Reading:
    """The mail's commands. A message of several lines is asked about, as it may hold orders."""
    is_long = not _is_courtesy(lines[1:], scene)
    chat = [each for each in found.sure if is_long and each.command.name in ("say", "tell")]
    return found._replace(
        sure=[each for each in found.sure if each not in chat],
        doubtful=[*chat, *found.doubtful],
        shows_orders=bool(chat),
        misses=[*found.misses, *_left_over(found.unknown.splitlines(), scene)],
    )


def _is_courtesy(lines: Sequence[str], scene: Scene) -> bool:
    """Whether the lines only greet, thank or agree, which should replace nobody's orders."""
    if sum(map(len, lines)) > _LONGEST_COURTESY:
        return False
    parts = Sorter(scene).parts([Line(text, normalise(text)) for text in lines], ())
    return all(part.is_courtesy or (part.clauses and is_an_answer(part)) for part in parts)
