"""Reading the mail of an umpired game, whose orders and reports are whole texts."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pbem.commands.command import GM_FORMS, UNLISTED, Instruction, Role, turn_command
from pbem.commands.grammar import Malformed, named_command, read_command
from pbem.mail.read.lines import Line, normalise, visible
from pbem.reading import signatures
from pbem.reading.answers import is_an_answer
from pbem.reading.parts import Sorter
from pbem.reading.scene import Miss, Reading, Scene
from pbem.rules.reports import HEADING, without_margins
from pbem.rules.umpired import Umpired
from pbem.text.messages import msg

_REPORT = re.compile(r"(?i)\s*report:? +([\w-]+)\.?\s*")
_ANNOUNCEMENT = re.compile(r"(?is)\s*announce +([\w-]+)\s(.*\n.*)")
_OTHER_NAMES = {
    "würfel": "roll",
    "würfeln": "roll",
    "würfle": "roll",
    "warte": "wait",
    "warten": "wait",
}
_RUN = 4  # Words in a row.
_LONGEST_COURTESY, _LONGEST_SLIP = 200, 80
_NO_ORDER = re.compile(r"(?i)\b(?:roll|w[üu]e?rfe?l\w*|wait|warten?|thanks|thank you|danke)\b")
_NOT_ORDERS = msg(
    "A mail that begins with a command gives no orders. Send them in a mail of their own, or "
    'begin with a line such as "My orders:".'
)


class SentText:
    """Our own text, in which a quoted line can be looked up however it was wrapped."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _pieces(self) -> set[tuple[str, ...]]:
        words = self._text.split()
        runs = (tuple(words[start : start + _RUN]) for start in range(len(words)))
        return {*runs, *(tuple(line.split()) for line in self._text.splitlines())}

    def holds(self, line: str) -> bool:
        words = tuple(line.split())
        return words in self._pieces or {words[:_RUN], words[-_RUN:]} <= self._pieces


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
    if named := _REPORT.fullmatch(first):
        game, text = named[1], without_margins(rest)
    elif not (game and any(HEADING.fullmatch(line[:2500]) for line in text.split("\n"))):
        return None
    arguments = {"name": game, "file": text}
    return Instruction(GM_FORMS["report"], arguments, f"report {game}", is_verbatim=True)


def announcement_in(text: str) -> Instruction | None:
    """An announcement of several lines, with its spacing."""
    if not (found := _ANNOUNCEMENT.fullmatch(text)):
        return None
    arguments = {"name": found[1], "text": found[2]}
    return Instruction(GM_FORMS["announce"], arguments, text, is_verbatim=True)


def read_orders(text: str, scene: Scene, usual: Callable[[], Reading]) -> Reading:
    """What a player's text means. `usual` reads it as any other game's mail would be read."""
    lines = [visible(line) for line in text.split("\n") if line.strip()]
    if not lines or (scene.asked and usual().answer):
        return usual()
    if own := [*_leading_commands(lines)]:
        return Reading(own, misses=_left_over(lines[len(own) :], scene))
    turn = [Instruction(turn_command(), {"text": text}, text, is_verbatim=True)]
    found = None
    with suppress(Malformed):
        found = read_command(lines[0], Umpired, scene.is_gm, scene.players)
    if found and found.command.name != "if" and (not found.game or scene.is_a_game(found.game)):
        return _as_commands(usual(), lines, scene)
    is_hedged = bool(scene.asked and usual().is_hedged)
    if is_hedged or _is_courtesy(lines, scene) or _may_be_a_slip(lines, scene):
        return Reading(doubtful=turn, is_faint=True)
    return Reading(turn)


def _may_be_a_slip(lines: Sequence[str], scene: Scene) -> bool:
    """Whether the text is one short line, within any greetings, that is much like a command."""
    if sum(map(len, lines)) > _LONGEST_SLIP:
        return False
    is_letter = len(lines) > 1 and lines[0].endswith(",")
    own = [line for line in lines[is_letter:] if not _is_courtesy([line], scene)]
    if len(own) != 1 and not (is_letter and own):
        return False
    command, words = named_command(normalise(own[0])), own[0].split()
    if command and command.role is Role.GM:
        return any(map(scene.is_a_game, words[1:2]))
    return bool(command and command.name != "if") or _NO_ORDER.search(own[0]) is not None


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
    chat = [
        each
        for each in found.sure
        if each.command.is_chat and (is_long or each.command.name == "claim")
    ]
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
