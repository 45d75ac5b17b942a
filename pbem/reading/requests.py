"""The commands of a mail: which to carry out, which to ask about, and which went wrong."""

import re
from collections.abc import Sequence

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import the_form
from pbem.commands.registry import COMMANDS
from pbem.reading import commands
from pbem.reading.advice import an_example
from pbem.reading.judge import Judge
from pbem.reading.parts import Part
from pbem.reading.scene import Miss, Reading, Scene
from pbem.reading.sentences import Splitter
from pbem.reading.signature import signs_off
from pbem.reading.wishes import wished_for
from pbem.text.messages import joined, msg

_PASSES = re.compile(
    r"(?:(?:i|i'll|i will|ich) )?(?:pass|skip|passe|passen|aussetzen|setze aus)"
    r"(?: (?:my|this) turn| this time| diesmal)?(?:,? (?:please|thanks|bitte|danke))?"
)
_AWAY = re.compile(r"\b(?:on (?:vacation|holiday)|im urlaub|in den urlaub)\b")
_MOST_GUESSED = 12  # Passages, from the top.
_SHORT = 6  # Words.


def read_commands(
    parts: Sequence[Part], judge: Judge | None, split: Splitter, has_turn: bool
) -> tuple[dict[int, Instruction], list[Instruction]]:
    """The sure commands, by the index of their part, and the doubtful ones."""
    sure: dict[int, Instruction] = {}
    doubtful: list[Instruction] = []
    has_chat = any(part.is_prose and not part.is_below_name for part in parts)
    others = sum(part.command is not None and not _is_stop(part) for part in parts)
    ends = (i for i, part in enumerate(parts) if part.is_courtesy and signs_off(part.sentences))
    end = next(ends, len(parts))
    for index, part in enumerate(parts):
        if (found := part.command) is None:
            continue
        name, is_sure = found.command.name, not part.passage.may_continue
        if name == "stop":
            if has_turn or has_chat or (part.is_below_name and others):
                continue
            is_sure &= not (others or index > end or part.is_below_name)
        elif name == "vacation" and (part.is_below_name or index > end):
            if has_turn:  # Signatures announce vacations.
                continue
            is_sure = False
        elif has_turn and _is_remark(found, part):
            part.command, part.sentences = None, split(part.text)
            continue
        elif name in ("queue", "preview") and judge:
            respelled = commands.with_exact_orders(found, judge, split)
            if respelled is None and has_turn and part.text[0].isupper():
                continue
            found, is_plain = respelled or (found, True)
            is_sure &= is_plain
        if is_sure:
            sure[index] = found
        else:
            doubtful.append(found)
    return sure, doubtful


def _is_stop(part: Part) -> bool:
    return part.command is not None and part.command.command.name == "stop"


def _is_remark(found: Instruction, part: Part) -> bool:
    if found.command.name == "say":
        return part.text[0].isupper() and commands.is_greeting_to_pass_on(part.text)
    is_signed = part.is_below_name and part.text[0].isupper() and found.game is not None
    return is_signed or commands.is_figure_of_speech(found, part.text, has_company=True)


def near_commands(
    parts: Sequence[Part], scene: Scene, judge: Judge | None, is_alone: bool
) -> Reading:
    """What the prose may ask for. `is_alone` says that the mail holds nothing to carry out."""
    rules = type(scene.rules) if scene.rules else None
    doubtful: dict[str, Instruction] = {}
    misses: list[Miss] = []
    prose = [part for part in parts if part.is_prose and not (part.is_used or part.is_below_name)]
    for part in prose[:_MOST_GUESSED]:
        found: Instruction | Miss | None = wished_for(part.plain) if is_alone else None
        if found is None and judge and scene.rules and scene.rules.vocabulary:
            found = _passing(part, judge)
        if found is None and part.malformed:
            found = _malformed(part, judge)
        elif found is None and (is_alone or part.text[0].islower()):
            found = commands.mistyped(part.text, rules, scene.is_gm)
        if found is None and is_alone and _AWAY.search(part.plain):
            advice = msg('To hold your deadlines, send "vacation" and a time, as in "vacation 7d".')
            found = Miss(part.text, advice)
        if isinstance(found, Miss):
            misses.append(found)
        elif found:
            part.is_used, doubtful[found.text] = len(part.sentences) == 1, found
    return Reading(doubtful=list(doubtful.values()), misses=misses)


def draw_offers(parts: Sequence[Part]) -> list[Instruction]:
    """The one wish that people put beside a turn, as in "Nf3, and I offer a draw"."""
    wishes = (wished_for(part.plain) for part in parts[:_MOST_GUESSED] if part.is_prose)
    return [wish for wish in wishes if wish and wish.command.name == "offer"][:1]


def _passing(part: Part, judge: Judge) -> Miss | None:
    if not _PASSES.fullmatch(part.plain):
        return None
    advice = joined([msg('This game has no order "pass".'), an_example(judge)])
    return Miss(part.text, advice, is_order=True)


def _malformed(part: Part, judge: Judge | None) -> Instruction | Miss | None:
    """A line that only begins like a command is reported unless it reads as a sentence."""
    assert part.malformed is not None
    command, size = part.malformed.command, len(part.plain.split())
    is_attempt = part.text[0].islower() or "--" in part.text or "=" in part.text
    if command.name == "help":
        return Instruction(command, {"text": ""}, "help")
    # To name the form of "stop" would invite someone who only says "stop it" to end all mail.
    if command.name == "stop" or (size > _SHORT and not is_attempt):
        return None
    if command in (COMMANDS["preview"], COMMANDS["queue"]) and judge:
        return Miss(part.text, joined([the_form(command), an_example(judge)]))
    if command.role is Role.GM and not is_attempt and size > 3:
        return None
    return Miss(part.text, part.malformed.message)
